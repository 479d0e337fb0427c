// An account's scores, each of which can be taken off its leaderboard.

import { offerings } from "../games/catalogue.js";
import { rankingsOf } from "../match/rankings.js";
import { button } from "../ui/controls.js";
import { card, fill, h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { confirmed, toast } from "../ui/notices.js";

/** @type {import("./account.js").Part} */
export function scoresPart({ account, removeScore, signal }) {
  const list = h("ul", { class: "entries" });
  const note = h("p", { class: "note" });
  const element = card("Scores", note, list);
  element.tabIndex = -1;

  /** @param {[leaderboard: string, score: number]} entry */
  function row([leaderboard, score]) {
    const { title, value } = describe(leaderboard, score);
    const control = button("Remove", async () => {
      const question = `Remove this score of ${nameOf(account())}?`;
      const afterwards = leaderboard.startsWith("rating-")
        ? "A rating comes back with their next rated game."
        : "This cannot be undone.";
      const consequence = `${title}: ${value}. ${afterwards}`;
      if (!(await confirmed({ question, consequence, action: "Remove" }, signal))) return;
      await removeScore(leaderboard);
      toast("The score is removed.");
      element.focus();
    });
    control.ariaLabel = `Remove ${title}`;
    return h("li", { class: "spread" }, h("p", {}, `${title}: `, h("b", {}, value)), control);
  }

  function show() {
    const { scores, banned } = account();
    const rows = Object.entries(scores).map(row);
    fill(list, ...rows);
    list.hidden = rows.length === 0;
    note.hidden = !list.hidden && !banned;
    setText(
      note,
      list.hidden ? "It has none." : "They are hidden from players while it is banned.",
    );
  }
  return { element, show };
}

/**
 * @param {string} leaderboard
 * @param {number} score
 */
function describe(leaderboard, score) {
  for (const offering of offerings()) {
    const ranking = rankingsOf(offering).find(({ name }) => name === leaderboard);
    if (ranking)
      return { title: `${offering.info.name}, ${ranking.label}`, value: ranking.score(score) };
  }
  // Its game has been withdrawn.
  return { title: leaderboard, value: `${score}` };
}
