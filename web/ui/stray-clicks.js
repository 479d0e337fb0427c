// The first half of a double click or tap often replaces what it lands on. This keeps the second
// half from whatever has taken its place, on every screen, and drops a tap that stops a glide.

import { stopsGlide } from "./glides.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 24;
/** Whoever is still tapping after this long has seen what is there now, and wants it. */
const LONGEST_GUARD_MS = 1500;
/** A board counts as one control, so that quick moves on neighbouring cells all go through. */
const CONTROLS = "a, button, label, summary, [role=grid]";

/**
 * @typedef {object} Click
 * @property {MouseEvent} event
 * @property {Element | null} control
 * @property {string | null} words
 * @property {MouseEvent} [echo] The latest click that was dropped on its account.
 */

/** @type {Click[]} The last two that went through, newest first. */
let clicks = [];
let pressedAt = 0;

/** @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element ? (target.closest(CONTROLS) ?? target) : null;
  // A button with another label, as when Pause becomes Resume, is another control.
  return { control, words: control instanceof HTMLButtonElement ? control.textContent : null };
}

/**
 * @param {MouseEvent} event
 * @param {MouseEvent} before
 */
function follows({ clientX, clientY }, before) {
  const isNear = Math.hypot(clientX - before.clientX, clientY - before.clientY) < DOUBLE_CLICK_PX;
  return isNear && pressedAt - before.timeStamp < DOUBLE_CLICK_MS;
}

/**
 * @param {MouseEvent} event
 * @param {Click} click
 */
function belongsTo(event, { event: first, echo }) {
  if (pressedAt - first.timeStamp >= LONGEST_GUARD_MS) return false;
  return follows(event, first) || (!!echo && follows(event, echo));
}

/** @param {Click} click */
function isReplaced({ event, control, words }) {
  const now = controlOf(document.elementFromPoint(event.clientX, event.clientY));
  return now.control !== control || now.words !== words;
}

/** @param {MouseEvent} event */
function screen(event) {
  const isClick = event.type === "click";
  // A click that the keyboard makes has no count, and no place.
  if (isClick && event.detail === 0) return;
  if (event.type === "pointerdown") pressedAt = event.timeStamp;
  const [last] = clicks;
  const isEcho = last && belongsTo(event, last) && isReplaced(last);
  if (isEcho && isClick) last.echo = event;
  // The press itself goes through after a glide, since it may begin a drag or a pinch.
  if (isEcho || (stopsGlide() && event.type !== "pointerdown")) {
    event.stopImmediatePropagation();
    if (isClick) event.preventDefault();
  } else if (isClick) {
    clicks = [{ event, ...controlOf(event.target) }, ...clicks.slice(0, 1)];
  }
}

// Each is judged for itself, since the view may change between a press and its click.
for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
  addEventListener(type, screen, { capture: true });
}

/**
 * Whether a click is the second of a double click on a control that is still there. That is meant
 * on a zoom button, but not where it would play the next turn too.
 * @param {MouseEvent} event
 */
export const isRepeat = (event) =>
  event.detail > 1 && !!clicks[1] && follows(event, clicks[1].event);
