// The tournaments that the account organises or has entered.

import { offeringOf } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { isMe } from "../tournaments/entrants.js";
import { arrange } from "../tournaments/order.js";
import { addressOf, describeTournament, progressOf } from "../tournaments/words.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";
import { toastFailure } from "../ui/notices.js";

/** @import { TournamentSummary } from "../../clients/js/src/index.js" */

const A_PAGE = 20;
const REFRESH_MS = 30_000;

/** @type {import("../main.js").View} */
export async function tournamentsView({ signal, setTitle }) {
  setTitle("Tournaments");
  const list = h("ul", { class: "game-list" });
  const nothing = h(
    "p",
    { class: "empty card" },
    "Those that you organise or enter are listed here. To enter one, open the link that its organiser gives you.",
  );
  const more = button("Show more", async () => {
    wanted += A_PAGE;
    await read();
    list.children[wanted - A_PAGE]?.querySelector("a")?.focus();
  });
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  const rows = new Map();
  let wanted = A_PAGE;

  async function read() {
    const [count, found] = [wanted, /** @type {TournamentSummary[]} */ ([])];
    const limit = Math.min(count + 1, 100);
    for await (const one of hall.session ? hall.tournaments.mine({ limit, signal }) : []) {
      if (found.push(one) > count) break;
    }
    if (count < wanted) return;
    const shown = found.slice(0, count).map((tournament) => {
      const row = rows.get(tournament.id) ?? createRow(tournament);
      rows.set(tournament.id, row);
      return row(tournament);
    });
    arrange(list, shown);
    list.hidden = found.length === 0;
    nothing.hidden = found.length > 0;
    more.hidden = found.length <= count;
  }

  await read();
  const readIfSeen = () => document.hidden || signal.aborted || read().catch(toastFailure);
  const timer = setInterval(readIfSeen, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", readIfSeen, { signal });

  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "Tournaments"),
    h("a", { class: "button primary", href: "#/tournaments/new" }, "Make a tournament"),
    list,
    nothing,
    more,
  );
}

/** @param {TournamentSummary} first */
function createRow(first) {
  const [terms, badge] = [h("span"), h("span", { class: "badge" })];
  const role = isMe(first.organiser) && h("span", {}, "You organise it");
  const element = h(
    "li",
    { class: `door-${first.kind}` },
    h("div", { class: "arch", "aria-hidden": "true" }, offeringOf(first).poster()),
    h(
      "div",
      {},
      h("a", { href: addressOf(first) }, h("bdi", {}, first.name)),
      h("p", {}, terms, role, h("time", {}, dateAndTime(first.createdAt))),
    ),
    h("div", { class: "verdict" }, badge),
  );
  return (/** @type {TournamentSummary} */ tournament) => {
    const { headline, mood } = progressOf(tournament);
    setText(terms, describeTournament(tournament));
    setText(badge, headline);
    badge.dataset.mood = mood ?? "";
    return element;
  };
}
