// The cross-table for someone who is choosing a game. Its rows stay where they are until the reader
// sorts them, since a change of rank would otherwise move every cell under a finger.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { createCrossTable } from "./cross-table.js";
import { inOrderOf } from "./order.js";
import { MARKS_EXPLAINED } from "./results.js";

/** @import { Entrant, Tournament } from "../../clients/js/src/index.js" */

/** @param {Entrant} entrant */
const numberOf = ({ number }) => number;

/**
 * @param {Tournament} latest
 * @param {Pick<import("../main.js").Visit, "entry" | "signal">} visit
 */
export function createGamesSheet(latest, { entry, signal }) {
  const table = createCrossTable(latest);
  /** @type {number[]} */
  let order = [];
  const sort = button("Sort by rank", () => {
    order = [];
    show(latest);
  });
  const advice = h("p", { class: "note" }, "Choose a game to see it. Rows move only when sorted.");
  const key = h("p", { class: "note" }, MARKS_EXPLAINED);
  const loading = h("p", { class: "empty card" }, "The games are being read…");

  // Back, from a game, finds the same part of the table. It can scroll once it is on the screen.
  const { sheet } = table;
  requestAnimationFrame(() => sheet.scrollTo(entry.recall("sheet") ?? {}));
  const keepPlace = () => entry.remember("sheet", { left: sheet.scrollLeft, top: sheet.scrollTop });
  signal.addEventListener("abort", keepPlace);

  /** @param {Tournament} tournament */
  function show(tournament) {
    latest = tournament;
    if (tournament.pairings) {
      const entrants = inOrderOf(tournament.standings, numberOf, order);
      order = entrants.map(numberOf);
      table.show(tournament, entrants);
    }
    table.element.hidden = order.length === 0;
    loading.hidden = order.length > 0;
  }

  return {
    element: h(
      "div",
      { class: "stack" },
      h("div", { class: "key" }, advice, sort),
      table.element,
      loading,
      key,
    ),
    show,
    /** Hides what was drawn, which goes out of date while the standings are shown instead. */
    forget() {
      order = [];
    },
  };
}
