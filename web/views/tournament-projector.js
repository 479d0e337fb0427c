// A tournament for a whole room to read: all on one screen, with nothing to scroll.

import { refreshCatalogue } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { createCrossTable } from "../tournaments/cross-table.js";
import { followTournament } from "../tournaments/following.js";
import { createHoldUp } from "../tournaments/hold-up.js";
import { attend } from "../tournaments/next-game.js";
import { inOrderOf, watchPointer } from "../tournaments/order.js";
import { createProgress } from "../tournaments/progress.js";
import { createRoll } from "../tournaments/roll.js";
import { botCommand, linkTo } from "../tournaments/sharing.js";
import { addressOf, tieBreakOf } from "../tournaments/words.js";
import { classes, h } from "../ui/dom.js";

/** @import { Tournament } from "../../clients/js/src/index.js" */

/** With more, the rows of a cross-table could not be read across a room. */
const MOST_ROWS = 36;
/** With more, a column is too narrow for a name, and has only its number. */
const MOST_NAMED_COLUMNS = 16;

/** @param {Tournament} tournament */
const fitsOneTable = ({ entrantCount }) => entrantCount <= MOST_ROWS;

/** @type {import("../main.js").View} */
export async function projectorView(visit) {
  const { id, signal } = visit;
  const reading = hall.tournaments.get(id, { view: "crosstable", signal });
  const [first] = await Promise.all([reading, refreshCatalogue(signal)]);
  visit.setTitle(first.name);

  const [progress, holdUp, roll] = [createProgress(), createHoldUp(), createRoll()];
  const table = createCrossTable(first, MOST_NAMED_COLUMNS);
  const [how, way] = first.botsOnly ? ["Enter a bot: ", botCommand] : ["Join at ", linkTo];
  const invitation = h(
    "p",
    { class: classes("invitation", first.botsOnly && "command") },
    how,
    h("b", {}, way(first)),
  );
  const tieBreaks = first.tieBreaks.map((key) => tieBreakOf(key).name).join(", ");
  const ties = h("p", { class: "note" }, `Tie-breaks, in turn: ${tieBreaks}.`);
  const marks = h(
    "p",
    { class: "note" },
    "● is in play, + and − are forfeits, and a struck name is withdrawn.",
  );
  let latest = first;
  /** @type {number[]} */
  let order = [];
  const isPointedAt = watchPointer(table.element, () => show(latest));

  /** @param {Tournament} tournament */
  function show(tournament) {
    latest = tournament;
    const { status, standings, gameCount } = tournament;
    const hasGames = status !== "open" && gameCount > 0;
    const isCrossed = hasGames && fitsOneTable(tournament) && !!tournament.pairings;
    progress.show(tournament);
    holdUp.show(tournament);
    invitation.hidden = status !== "open";
    ties.hidden = !hasGames;
    table.element.hidden = marks.hidden = !isCrossed;
    roll.element.hidden = isCrossed;
    if (!isCrossed) return roll.show(standings, hasGames);
    const entrants = inOrderOf(standings, ({ number }) => number, isPointedAt() ? order : []);
    order = entrants.map(({ number }) => number);
    table.show(tournament, entrants);
  }

  // While it is open, pairings cost nothing, and the number of entrants may yet fall.
  const needsPairings = () => latest.status === "open" || fitsOneTable(latest);
  followTournament(first, { needsPairings, show, fail: progress.fail }, visit);
  attend(id, signal);
  show(first);

  return h(
    "div",
    { class: "projector" },
    h("header", {}, h("h1", { dir: "auto" }, first.name), progress.element),
    invitation,
    holdUp.element,
    table.element,
    roll.element,
    h(
      "div",
      { class: "key" },
      ties,
      marks,
      h("a", { href: addressOf(first) }, "Leave projector view"),
    ),
  );
}
