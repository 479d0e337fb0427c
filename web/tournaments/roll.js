// Entrants in columns, for a projector, when there is no cross-table to show or no room for it.

import { fill, h, setText } from "../ui/dom.js";
import { createName } from "./entrants.js";
import { countOf, pointsOf } from "./words.js";

/** @import { Entrant } from "../../clients/js/src/index.js" */

const COLUMNS = 3;
const FEWEST_ROWS = 10;
const MOST_ROWS = 24;

export function createRoll() {
  const [list, rest] = [h("ul"), h("p")];
  return {
    element: h("div", { class: "roll" }, list, rest),
    /**
     * @param {Entrant[]} entrants
     * @param {boolean} hasScores
     */
    show(entrants, hasScores) {
      // Before the start, those who have just joined are the ones who look for their names.
      const most = COLUMNS * MOST_ROWS;
      const shown = hasScores ? entrants.slice(0, most) : entrants.slice(-most);
      const rows = Math.max(FEWEST_ROWS, Math.ceil(shown.length / COLUMNS));
      list.style.setProperty("--rows", `${rows}`);
      fill(list, ...shown.map((entrant) => lineOf(entrant, hasScores)));
      const others = entrants.length - shown.length;
      setText(rest, others > 0 ? `And ${countOf(others)} more.` : "");
    },
  };
}

/**
 * @param {Entrant} entrant
 * @param {boolean} hasScores
 */
function lineOf(entrant, hasScores) {
  const name = createName("plain");
  name.show(entrant);
  if (!hasScores) return h("li", {}, name.element);
  const rank = h("span", { class: "place" }, `${entrant.rank}`);
  return h("li", {}, rank, " ", name.element, " ", h("b", {}, pointsOf(entrant.points)));
}
