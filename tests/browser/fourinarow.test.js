import assert from "node:assert/strict";
import { test } from "node:test";
import {
  againstClients,
  answer,
  cell,
  follow,
  isInView,
  press,
  quickStart,
  SHORT_PHONE,
  sees,
  seesCell,
  seesHeading,
  tableOf,
  visit,
} from "./support.js";

const drop = (x) => ({ type: "drop", x });

test("mouse and keyboard win a game, and its replay marks each move", async (t) => {
  const { page, rival } = await againstClients(t, "fourinarow");
  for (const x of [0, 1, 2]) {
    await seesHeading(page, "Your move");
    await cell(page, x, 0).click();
    await answer(rival, drop(x));
    await seesCell(page, x, 4, "yellow, last move");
  }
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await seesHeading(page, "You win");
  await seesCell(page, 0, 5, "red, winning line");

  await follow(page, "Replay");
  await page.getByRole("slider").fill("3");
  await seesCell(page, 1, 5, "red, last move");
});

test("on a phone a tap drops a disc, and a hint shows with its cell", async (t) => {
  const page = await visit(t, "/", SHORT_PHONE);
  await quickStart(page, "Four in a row", "Play the engine");
  await cell(page, 6, 5).tap();
  await seesCell(page, 6, 5, "red");
  await press(page, "Hint");
  await sees(page, /^Try column/);
  assert.ok(await isInView(page.getByText(/^Try column/)));
  assert.ok(await isInView(page.getByLabel(/, hint$/)));
});

test("a slow double click, or a held key, drops one disc", async (t) => {
  const page = await visit(t, "/");
  await quickStart(page, "Four in a row", "Play the engine");
  await cell(page, 0, 0).click();
  await seesCell(page, 0, 5, "red");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.keyboard.press("End");
  await page.keyboard.down("Enter");
  await page.getByLabel(/column 7: red$/).waitFor();
  await page.keyboard.down("Enter");
  // A hint waits for every move before it.
  await press(page, "Hint");
  await sees(page, /^Try column/);
  assert.equal((await tableOf(page)).game.moveCount, 4);
});
