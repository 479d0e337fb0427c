// The second half of a double tap or click does nothing to what has taken the first one's place.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import { handOn, middleOf, TOUCH } from "./hand.js";
import {
  againstClients,
  cell,
  choose,
  chromiumOnly,
  movesMade,
  SHORT_PHONE,
  sees,
  seesHeading,
  server,
  sweeping,
  tableOf,
  visit,
} from "./support.js";

const buttonIn = (area, name) => area.getByRole("button", { name, exact: true });

/** Taps a control, and taps again once the page is ready. Gives what the second tap landed on. */
async function doubleTap(control, ready) {
  const page = control.page();
  await control.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const [hand, spot] = [await handOn(page), await middleOf(control)];
  await hand.tap(spot);
  await ready();
  await hand.tap(spot);
  return page.evaluate(({ x, y }) => document.elementFromPoint(x, y).outerHTML, spot);
}

for (const [path, game, start] of [
  ["/", "Minesweeper", "Expert"],
  ["/", "Four in a row", "Play the engine"],
  ["/new/minesweeper", null, "Start"],
]) {
  test(`a double tap on ${start} makes no move on the new board`, TOUCH, async (t) => {
    const page = await visit(t, path, SHORT_PHONE);
    const control = buttonIn(game ? page.getByRole("region", { name: game }) : page, start);
    assert.match(await doubleTap(control, () => cell(page, 0, 0).waitFor()), /gridcell/);
    assert.deepEqual(await movesMade(page), []);
  });
}

test("a double tap on Play anyone makes no move in the ranked game", TOUCH, async (t) => {
  const rival = await (await guestAt(server)).create("tictactoe", { opponent: "anyone" });
  const page = await visit(t, "/", SHORT_PHONE);
  const control = buttonIn(page.getByRole("region", { name: "Tic-tac-toe" }), "Play anyone");
  const landing = await doubleTap(control, async () => {
    await cell(page, 0, 0).waitFor();
    if ((await tableOf(page)).game.players[0].id !== rival.game.players[0].id) return;
    await rival.move(place(0, 0));
    await seesHeading(page, "Your move");
  });
  assert.match(landing, /playable/);
  await page.getByRole("grid").press("End");
  await page.keyboard.press("PageDown");
  await page.keyboard.press("Enter");
  await seesHeading(page, "to move");
  assert.deepEqual((await tableOf(page)).game.lastMove.move, place(2, 2));
});

test("a double click on New game asks for no hint", chromiumOnly("timed clicks"), async (t) => {
  const { page, table } = await sweeping(t, { preset: "expert" });
  await table.move({ type: "reveal", x: 0, y: 0 });
  await table.resign();
  await seesHeading(page, "Given up");
  const { x, y } = await buttonIn(page, "New game").boundingBox();
  const screen = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000;
  async function click(clickCount) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      const event = { type, x: x + 20, y: y + 20, button: "left", clickCount, timestamp };
      await screen.send("Input.dispatchMouseEvent", event);
    }
  }
  await click(1);
  await seesHeading(page, "Pick any cell");
  const hints = [];
  page.on("request", (request) => request.url().endsWith("/hints") && hints.push(request.url()));
  await click(2);
  await page.locator("button:hover", { hasText: "Hint" }).waitFor();
  await page.getByRole("grid").press("Enter");
  await seesHeading(page, "Sweeping");
  assert.deepEqual([hints, (await tableOf(page)).game.ranked], [[], true]);
});

test("Resume takes the place of Pause, and a double tap only pauses", TOUCH, async (t) => {
  const { page } = await sweeping(t, {}, SHORT_PHONE);
  const landing = await doubleTap(buttonIn(page, "Pause"), () => seesHeading(page, "Paused"));
  assert.match(landing, />Resume</);
  await choose(page, "Resume");
  await seesHeading(page, "Pick any cell");
  assert.deepEqual(await movesMade(page), ["pause", "resume"]);
});

test("a double tap on an invitation in the inbox does not answer it", TOUCH, async (t) => {
  const [host, hall] = [await guestAt(server), await guestAt(server)];
  const { id } = await host.create("tictactoe", {}, { invite: [hall.session.account.id] });
  const page = await visit(t, `/games/${id}`, { as: hall, ...SHORT_PHONE });
  const spot = await middleOf(buttonIn(page, "Decline"));
  await page.getByRole("link", { name: "Inbox 1" }).press("Enter");
  // The row is put where Decline will be, whatever the fonts.
  await page.getByRole("listitem").evaluate((row, { y }) => {
    row.style.translate = `0 ${y - row.getBoundingClientRect().y - 20}px`;
  }, spot);
  const hand = await handOn(page);
  await hand.tap(spot);
  await seesHeading(page, "invites you");
  await hand.tap(spot);
  await choose(page, "Accept");
  await seesHeading(page, "to move");
});

test("an offer of a draw cannot be tapped as it arrives, and is above Resign", async (t) => {
  const { page, rival } = await againstClients(t, "tictactoe", {}, SHORT_PHONE);
  await seesHeading(page, "Your move");
  // The moment of arrival is held, however slow the machine is.
  await page.evaluate(() => {
    document.querySelector(".actions.unasked").style.animationPlayState = "paused";
  });
  await rival.offerDraw();
  await sees(page, "offers a draw");
  const [accept, resign] = [buttonIn(page, "Accept draw"), buttonIn(page, "Resign")];
  const spot = await middleOf(accept);
  assert.ok(spot.y < (await middleOf(resign)).y);
  await page.mouse.click(spot.x, spot.y);
  await choose(page, "Decline draw");
  await buttonIn(page, "Offer draw").waitFor();
});

test("quick taps on neighbouring cells are all moves", TOUCH, async (t) => {
  const { page } = await sweeping(t, { preset: "expert" }, SHORT_PHONE);
  await choose(page, "Flag mode");
  const [hand, { x, y }] = [await handOn(page), await middleOf(cell(page, 3, 3))];
  await hand.tap({ x: x + 8, y });
  await hand.tap({ x: x + 24, y });
  assert.deepEqual(await movesMade(page), ["flag 3 3", "flag 4 3"]);
});

for (const [name, taps, moves] of [
  ["a triple tap makes no move on the new board", 3, 0],
  ["someone who keeps tapping a cell of the new board gets through", 6, 1],
]) {
  test(name, TOUCH, async (t) => {
    const page = await visit(t, "/", SHORT_PHONE);
    const door = page.getByRole("region", { name: "Four in a row" });
    const control = buttonIn(door, "Play the engine");
    await control.evaluate((it) => it.scrollIntoView({ block: "center" }));
    const [hand, spot] = [await handOn(page), await middleOf(control)];
    await hand.tap(spot);
    await seesHeading(page, "Your move");
    for (let count = 1; count < taps; count++) {
      await hand.wait(280);
      await hand.tap(spot);
    }
    // The engine answers each move.
    if (moves) await page.locator('[aria-label*="last move"]').waitFor();
    assert.equal(Math.ceil((await movesMade(page)).length / 2), moves);
  });
}
