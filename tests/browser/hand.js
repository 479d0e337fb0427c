// Real touches, which the browser turns into taps, scrolling and pinches as it would a finger's.

import { chromiumOnly } from "./support.js";

export const TOUCH = chromiumOnly("a touch screen");

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Each event carries a time, which passes only by `wait` and by a frame for each event. So a slow
 * machine cannot make a tap long, or draw the halves of a double tap apart.
 */
export async function handOn(page) {
  const screen = await page.context().newCDPSession(page);
  let now = Date.now();
  function send(type, ...spots) {
    now += 16;
    const touchPoints = spots.map((spot, id) => ({ ...spot, id }));
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: now / 1000 });
  }
  const hand = {
    /** Each takes every finger that is on the screen, in the order in which they landed. */
    down: (...spots) => send("touchStart", ...spots),
    move: (...spots) => send("touchMove", ...spots),
    up: () => send("touchEnd"),
    async wait(ms) {
      now += ms;
      await page.waitForTimeout(ms);
    },
    /** Lets the hand's time catch up with the page's, between one gesture and the next. */
    async rest() {
      await page.waitForTimeout(600);
      now = Math.max(now + 600, Date.now());
    },
    /** For a touch that is timed from something that the page did. */
    setTime(epochMs) {
      now = epochMs;
    },
    async tap(spot) {
      await hand.down(spot);
      await hand.up();
    },
  };
  return hand;
}
