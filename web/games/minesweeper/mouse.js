// Turns mouse buttons into the three things that a player can mean.

/** @import { Grid, Point } from "../../ui/grid.js" */

/** @typedef {"open" | "mark" | "chord"} Intent */

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
const LEFT_AND_RIGHT_HELD = 3;

/**
 * @typedef {object} Handlers
 * @property {(intent: Intent, point: Point) => void} act
 * @property {(point: Point | null) => void} press A cell is held down, or none is any more.
 * @property {(point: Point) => boolean} isOpen
 */

/**
 * Mouse events, because pointer events do not report a second button going down.
 * @param {Grid} grid
 * @param {Handlers} handlers
 * @param {AbortSignal} signal
 */
export function watchMouse(grid, { act, press, isOpen }, signal) {
  /** @type {Intent | null} */
  let held = null;
  /** @type {Point | null} A right click on an open cell, which may yet become half of a chord. */
  let undecided = null;
  grid.element.addEventListener("contextmenu", (event) => event.preventDefault());
  grid.element.addEventListener("mousedown", (event) => {
    const point = grid.pointOf(event);
    if (!point) return;
    if (event.button === MIDDLE || event.buttons === LEFT_AND_RIGHT_HELD) {
      event.preventDefault();
      [held, undecided] = ["chord", null];
    } else if (event.button === RIGHT || event.ctrlKey) {
      if (isOpen(point)) undecided = point;
      else act("mark", point);
    } else if (event.button === LEFT) {
      held = "open";
    }
    if (held) press(point);
  });
  // A press follows the mouse and acts on release, so that a wrong one can be slid off the board.
  addEventListener("mouseover", (event) => held && press(grid.pointOf(event)), { signal });
  const release = (/** @type {MouseEvent} */ event) => {
    if (undecided) act("mark", undecided);
    undecided = null;
    const [intent, point] = [held, grid.pointOf(event)];
    if (!intent) return;
    held = null;
    if (point) act(intent, point);
    press(null);
  };
  addEventListener("mouseup", release, { signal });
}
