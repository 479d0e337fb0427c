// A finger that comes to stop a glide means nothing else. The browser sends no click for it while
// the glide lasts, but does if the glide has just reached an edge.

/** A finger that lands this soon after the last scrolling was already on its way. */
const GLIDE_MS = 300;

let isDragging = false;
/** Scrolling that goes on from this moment without a break is a finger's, and not the page's. */
let drivenAt = -Infinity;
let scrolledAt = -Infinity;
let isStopping = false;

/** Whether the latest touch landed during a finger's scrolling, or just after it. */
export const stopsGlide = () => isStopping;

/** @param {PointerEvent} event */
function land({ pointerType, timeStamp, isPrimary }) {
  if (isPrimary) isDragging = false;
  isStopping = pointerType !== "mouse" && timeStamp - scrolledAt < GLIDE_MS;
}

/**
 * The browser cancels a pointer when it takes it over for scrolling.
 * @param {PointerEvent} event
 */
function startDrag({ pointerType }) {
  isDragging = pointerType !== "mouse";
}

function endDrag() {
  if (isDragging) drivenAt = performance.now();
  isDragging = false;
}

/** @param {Event} event */
function scroll({ timeStamp }) {
  if (isDragging || timeStamp - drivenAt < GLIDE_MS) drivenAt = scrolledAt = timeStamp;
}

/**
 * On the element itself, since a large grid drops it from the document as it scrolls.
 * @param {Event} event
 */
function awaitLift({ target }) {
  for (const type of ["touchend", "touchcancel"]) target?.addEventListener(type, endDrag);
}

const EARLY = { capture: true, passive: true };
addEventListener("pointerdown", land, EARLY);
addEventListener("pointercancel", startDrag, EARLY);
addEventListener("touchstart", awaitLift, EARLY);
addEventListener("scroll", scroll, EARLY);
