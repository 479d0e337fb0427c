// Tells a tap and a long press on a grid from a drag, a pinch, or a touch that stops a glide.

import { stopsGlide } from "./glides.js";

/** @import { Grid, Point } from "./grid.js" */

const LONG_PRESS_MS = 350;
/** Less than a browser allows before it scrolls, so that the start of a slow drag is no press. */
const STILL_PX = 8;

/**
 * Nothing acts until the finger lifts, since until then it may yet drag or be joined by another.
 * @typedef {object} TouchHandlers
 * @property {(point: Point) => void} tap
 * @property {(point: Point) => void} longPress
 * @property {(point: Point | null, isLong?: boolean) => void} press A cell is held, or none is.
 * @property {(cellPx: number, spot: Point, place: Point) => void} zoom As `Viewport` takes them.
 */

/** @param {PointerEvent} event */
const spotOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Grid} grid
 * @param {TouchHandlers} handlers
 * @param {AbortSignal} signal
 */
export function watchTouch(grid, { tap, longPress, press, zoom }, signal) {
  /** @type {Map<number, Point>} Every finger on the screen, since one of a pinch may miss the grid. */
  const fingers = new Map();
  /** @type {{ point: Point, landing: PointerEvent, isStill: boolean } | null} A lone finger's. */
  let touch = null;
  /** @type {{ pxPerSpread: number, place: Point } | null} */
  let pinch = null;
  let timer = 0;

  function letGo() {
    clearTimeout(timer);
    if (touch) press(null);
  }

  function ruleOutLongPress() {
    letGo();
    if (touch) touch.isStill = false;
  }

  function pairOfFingers() {
    const [a, b, third] = fingers.values();
    if (!a || !b || third) return null;
    return { spread: distance(a, b) || 1, middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 } };
  }

  /** @param {PointerEvent} event */
  function land(event) {
    const point = grid.pointOf(event);
    const isOnGrid = point !== null || touch !== null;
    letGo();
    [touch, pinch] = [null, null];
    if (event.pointerType === "mouse") return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, spotOf(event));
    // Or the browser would follow a tap with mouse events.
    if (point) event.preventDefault();
    const pair = pairOfFingers();
    if (pair && isOnGrid) {
      const { viewport } = grid;
      pinch = { pxPerSpread: viewport.cellPx / pair.spread, place: viewport.placeAt(pair.middle) };
    } else if (point && event.isPrimary) {
      touch = { point, landing: event, isStill: !stopsGlide() };
      if (!touch.isStill) return;
      press(point);
      timer = setTimeout(() => press(point, true), LONG_PRESS_MS);
    }
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, spotOf(event));
    if (touch && distance(spotOf(event), spotOf(touch.landing)) > STILL_PX) ruleOutLongPress();
    const pair = pairOfFingers();
    if (pinch && pair) zoom(pinch.pxPerSpread * pair.spread, pair.middle, pinch.place);
  }

  /** @param {PointerEvent} event */
  function lift({ type, pointerId, timeStamp }) {
    if (!fingers.delete(pointerId) || !touch) return;
    letGo();
    // By the events' own times, since a busy page may run the timer before it hears of a quick lift.
    const isLong = timeStamp - touch.landing.timeStamp >= LONG_PRESS_MS;
    if (type === "pointerup" && isLong && touch.isStill) longPress(touch.point);
    if (type === "pointercancel" || isLong) touch = null;
  }

  /** No click arrives for a touch that scrolls or stops a glide. */
  function click() {
    if (touch) tap(touch.point);
    touch = null;
  }

  grid.element.classList.add("pinchable");
  grid.element.addEventListener("click", click);
  addEventListener("pointerdown", land, { signal });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", lift, { signal });
  addEventListener("pointercancel", lift, { signal });
  addEventListener("scroll", ruleOutLongPress, { signal, capture: true });
}
