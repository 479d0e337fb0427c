// How a cell of a sea is drawn and spoken.

import { classes } from "../../ui/dom.js";
import { shipAt, stepAlong } from "./fleet.js";

/** @import { Look, Point } from "../../ui/grid.js" */
/** @import { Ship } from "./fleet.js" */

/** @type {Record<string, string>} */
export const SHOTS = { o: "miss", x: "hit", "#": "sunk" };

/**
 * @param {{ ships: Ship[], rows?: string[] }} sea
 * @param {Point} point
 * @param {string} [bare] What to call a cell with no shot and no ship in sight.
 * @returns {Look}
 */
export function lookOfSea({ ships, rows }, point, bare = "water") {
  const shot = SHOTS[rows?.[point.y]?.[point.x] ?? "."];
  const ship = shipAt(ships, point);
  if (!ship) return { classes: classes(shot), label: shot ?? bare };
  const step = stepAlong(ship, point);
  const end = step === 0 ? "stern" : step === ship.length - 1 && "bow";
  return {
    classes: classes("ship", ship.toward, end, shot),
    label: [`ship of ${ship.length}`, shot].filter(Boolean).join(", "),
  };
}
