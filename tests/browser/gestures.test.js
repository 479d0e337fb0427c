// Fingers on a minefield: only a tap and a long press are moves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { handOn, middleOf, TOUCH } from "./hand.js";
import {
  againstClients,
  cell,
  choose,
  movesMade,
  SHORT_PHONE,
  seesCell,
  sweeping,
} from "./support.js";

async function expert(t, options = { preset: "expert" }) {
  const { page } = await sweeping(t, options, SHORT_PHONE);
  const at = (x, y) => middleOf(cell(page, x, y));
  return { page, at, hand: await handOn(page) };
}

const beside = ({ x, y }, across) => ({ x: x + across, y });
const scrolled = (page) => page.getByRole("grid").evaluate((grid) => grid.scrollLeft);
const cellPx = async (page) => (await page.locator(".grid .cell").first().boundingBox()).width;

test("a long press flags and a tap opens, and flag mode swaps them", TOUCH, async (t) => {
  const { page, at, hand } = await expert(t);
  assert.ok((await cellPx(page)) >= 32);
  async function hold(x, y, ms) {
    await hand.down(await at(x, y));
    await hand.wait(ms);
    await hand.up();
  }
  await hand.down(await at(0, 0));
  await seesCell(page, 0, 0, "flag");
  await hand.wait(400);
  await hand.up();
  // Long enough for the browser to make a context menu of it.
  await hold(2, 0, 1200);
  await choose(page, "Flag mode");
  await hand.tap(await at(4, 0));
  await hold(6, 6, 400);
  await choose(page, "Flag mode");
  await hand.rest();
  await hand.tap(await at(0, 0));
  await page.locator("#mines-left", { hasText: "96" }).waitFor();
  // The last tap is on a flag, and so changes nothing.
  assert.deepEqual(await movesMade(page), ["flag 0 0", "flag 2 0", "flag 4 0", "reveal 6 6"]);
});

for (const [name, restMs] of [
  ["touch", 0],
  ["finger that rests", 400],
]) {
  test(`a ${name} to stop a glide makes no move`, TOUCH, async (t) => {
    // So wide that the glide cannot reach the edge before it is stopped.
    const { page, at, hand } = await expert(t, { width: 200, height: 5, mines: 200 });
    const start = await at(10, 2);
    await hand.down(start);
    for (let step = 1; step <= 4; step++) await hand.move(beside(start, -80 * step));
    await hand.up();
    await hand.down(beside(start, -150));
    await hand.wait(restMs);
    await hand.up();
    assert.deepEqual(await movesMade(page), []);
  });
}

test("two fingers that rest and lift make no move, in either mode", TOUCH, async (t) => {
  const { page, at, hand } = await expert(t);
  const [left, right] = [await at(2, 4), await at(7, 4)];
  for (const _ of ["plain", "flag mode"]) {
    for (const [apartMs, restMs] of [
      [0, 0],
      [0, 400],
      [400, 0],
    ]) {
      await hand.down(left);
      await hand.wait(apartMs);
      await hand.down(left, right);
      await hand.wait(restMs);
      await hand.up();
    }
    await choose(page, "Flag mode");
  }
  assert.deepEqual(await movesMade(page), []);
});

test("a slow drag scrolls the board and makes no move", TOUCH, async (t) => {
  const { page, at, hand } = await expert(t);
  const start = await at(8, 4);
  await hand.down(start);
  for (let px = 2; px <= 40; px += 2) {
    await hand.wait(px < 12 ? 100 : 10);
    await hand.move(beside(start, -px));
  }
  await hand.up();
  assert.ok((await scrolled(page)) > 0);
  assert.deepEqual(await movesMade(page), []);
});

for (const [name, options] of [
  ["an expert board", { preset: "expert" }],
  ["a board that is drawn in part", { width: 100, height: 100, mines: 2000 }],
]) {
  test(`a pinch zooms ${name} about the fingers, and not the page`, TOUCH, async (t) => {
    const { page, at, hand } = await expert(t, options);
    const middle = await at(6, 6);
    const fingers = (px) => [beside(middle, -px), beside(middle, px)];
    await hand.down(...fingers(40));
    await hand.wait(400);
    for (let px = 44; px <= 60; px += 4) await hand.move(...fingers(px));
    await hand.up();
    assert.equal(await cellPx(page), 48);
    const now = await at(6, 6);
    assert.ok(Math.hypot(now.x - middle.x, now.y - middle.y) < 3);
    assert.equal(await page.evaluate(() => visualViewport.scale), 1);
    assert.deepEqual(await movesMade(page), []);
  });
}

/** Flicks a board to its left edge, and touches it 100 ms after its last scrolling. */
async function touchAtEndOfGlide(page) {
  const grid = page.getByRole("grid");
  await grid.evaluate((it) => {
    it.scrollLeft = 150;
    it.addEventListener("scroll", ({ timeStamp }) => {
      window.scrolledAt = performance.timeOrigin + timeStamp;
    });
  });
  const [hand, start] = [await handOn(page), beside(await middleOf(grid), -100)];
  await hand.down(start);
  for (let step = 1; step <= 5; step++) await hand.move(beside(start, 40 * step));
  await hand.up();
  await page.waitForFunction(() => document.querySelector(".grid").scrollLeft === 0);
  // The browser's own glide is over by then, so it does send a click.
  await hand.rest();
  hand.setTime((await page.evaluate(() => window.scrolledAt)) + 100);
  await hand.tap(start);
  return { hand, start };
}

test("a touch just after a glide has reached the edge makes no move", TOUCH, async (t) => {
  const { page } = await expert(t);
  const { hand, start } = await touchAtEndOfGlide(page);
  await hand.rest();
  await choose(page, "Flag mode");
  await hand.tap(start);
  assert.match((await movesMade(page)).join(), /^flag \d+ \d+$/);
});

test("a touch just after a glide does not aim on another game's board", TOUCH, async (t) => {
  const { page } = await againstClients(t, "tictactoe", { size: 15 }, SHORT_PHONE);
  await page.getByRole("grid").evaluate((grid) => grid.style.setProperty("--cell", "29px"));
  await page.getByRole("grid").evaluate((grid) => grid.style.setProperty("width", "280px"));
  const { hand, start } = await touchAtEndOfGlide(page);
  assert.equal(await page.locator(".aimed").count(), 0);
  await hand.rest();
  await hand.tap(start);
  await page.locator(".aimed").waitFor();
});

test("a tap just after the page has scrolled the board is a move", TOUCH, async (t) => {
  const { page, at, hand } = await expert(t);
  await page.getByRole("grid").press("End");
  await page.locator('[data-more~="left"]').waitFor();
  await hand.tap(await at(27, 2));
  assert.deepEqual(await movesMade(page), ["reveal 27 2"]);
});
