import { isOffered, offeringOf } from "../games/catalogue.js";
import { hall, startGame } from "../hall.js";
import { audienceSetup } from "../match/audience.js";
import { matchSetup } from "../match/options.js";
import { isRankedMatch } from "../match/rankings.js";
import { form, valuesOf } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { keepDraft } from "../ui/entry.js";
import { PageError } from "../ui/errors.js";

/** @import { Fields, KindInfo } from "../../clients/js/src/index.js" */
/** @import { Values } from "../games/module.js" */

/** @type {import("../main.js").View} */
export async function setupView({ id: kind, query, entry, signal, setTitle }) {
  if (!isOffered({ kind })) throw new PageError("This hall has no such game.");
  const { info, setup, poster } = offeringOf({ kind });
  setTitle(`New ${info.name} game`);
  const invited = query.get("invite");
  const rival = invited ? await hall.player(invited, { signal }) : null;
  const isPublic = query.has("public");
  const audience = audienceSetup(info, { rival, isPublic });
  const [own, match] = [setup(), matchSetup(info, audience.element, rival !== null || isPublic)];
  /** @param {Values} values */
  const optionsOf = (values) => ({ ...own.options(values), ...match.options(values) });
  const ranking = h("p", { class: "advice", role: "status" });
  const order = form(
    "Start",
    (values) => startGame(kind, optionsOf(values), signal, audience.read(values)),
    ...own.fields,
    ...match.fields,
    ranking,
  );

  function adapt() {
    // Twice, since a group of fields that comes back brings values that others depend on.
    for (const part of [own, own, match, match]) part.adapt?.(valuesOf(order));
    audience.adapt(valuesOf(order));
    try {
      setText(ranking, rankingNote(info, optionsOf(valuesOf(order))));
    } catch (error) {
      // A field that is half typed is complained of when the form is sent.
      if (!(error instanceof PageError)) throw error;
      setText(ranking, "");
    }
  }
  order.addEventListener("input", adapt);
  adapt();
  keepDraft(order, entry);

  return h(
    "div",
    { class: `setup door-${kind}` },
    h("div", { class: "arch", "aria-hidden": "true" }, poster()),
    h("div", { class: "stack" }, h("h1", {}, info.name), h("div", { class: "card" }, order)),
  );
}

/**
 * @param {KindInfo} info
 * @param {Fields} options
 */
function rankingNote(info, options) {
  if (options.opponent !== "anyone") return "";
  return isRankedMatch(info, options)
    ? "Ranked, for up to three games a day against the same player."
    : "These options do not count for a leaderboard.";
}
