import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import { TOUCH } from "./hand.js";
import {
  againstClients,
  answer,
  cell,
  choose,
  follow,
  PHONE,
  press,
  quickStart,
  retype,
  sees,
  seesCell,
  seesHeading,
  server,
  tableOf,
  visit,
} from "./support.js";

async function move(page, x, y) {
  await seesHeading(page, "Your move");
  await cell(page, x, y).click();
  await page.getByRole("heading", { name: "Your move" }).waitFor({ state: "detached" });
}

test("a first visit is one click from a game, which the keyboard can finish", async (t) => {
  const page = await visit(t, "/");
  await quickStart(page, "Tic-tac-toe", "Play the engine");
  await seesHeading(page, "Your move");
  await page.getByRole("grid").focus();
  for (const key of ["ArrowUp", "Home", "Enter"]) await page.keyboard.press(key);
  await seesCell(page, 0, 0, "x");
  await sees(page, /Engine. played row/);

  for (let table = await tableOf(page); !table.game.result; table = await tableOf(page)) {
    await press(page, "Hint");
    await sees(page, /^Try row/);
    await page.keyboard.press("Enter");
    await page.getByText(/^Try row/).waitFor({ state: "detached" });
  }
  await choose(page, "Rematch");
  await page.locator(".plate", { hasText: "you" }).getByLabel("o").waitFor();
});

test("two browsers finish a game by link while a third watches, then play again", async (t) => {
  const ada = await visit(t, "/");
  await quickStart(ada, "Tic-tac-toe", "Invite a friend");
  const path = (await ada.getByLabel("Send this link").inputValue()).split("#")[1];
  const bo = await visit(t, path, PHONE);
  await seesHeading(bo, "invites you");
  assert.equal((await tableOf(bo)).game.status, "waiting");
  await press(bo, "Take the seat");
  await seesHeading(ada, "Your move");
  const watcher = await visit(t, path);
  await sees(watcher, "Watching");
  await cell(watcher, 2, 2).click();

  for (const x of [0, 1]) {
    await move(ada, x, 0);
    await move(bo, x, 1);
  }
  await move(ada, 2, 0);
  await seesHeading(ada, "You win");
  await seesHeading(bo, /Guest \d+. wins/);
  await seesCell(watcher, 2, 0, "x, winning line");
  await watcher.locator(".strike").waitFor();

  await press(ada, "Rematch");
  await seesHeading(ada, /Waiting for .Guest/);
  await sees(bo, "offers a rematch");
  await choose(ada, "Withdraw");
  await bo.getByText("offers a rematch").waitFor({ state: "hidden" });
  await press(bo, "Rematch");
  await seesHeading(bo, /Waiting for .Guest/);
  await ada.goBack();
  await press(ada, "Accept rematch");
  await seesHeading(bo, "Your move");
  await move(bo, 1, 1);
  await seesHeading(ada, "Your move");
  await seesCell(ada, 1, 1, "x");
});

test("strangers are matched with a clock, and the winner is on the leaderboard", async (t) => {
  const page = await visit(t, "/");
  await quickStart(page, "Tic-tac-toe", "Play anyone");
  await seesHeading(page, "Looking for an opponent");
  const rival = await (await guestAt(server)).create("tictactoe", { opponent: "anyone" });
  await page
    .getByRole("timer")
    .getByText(/^[01]:\d\d$/)
    .waitFor();
  // Either may start. The rival can answer before the page has shown its turn, so `move` would miss it.
  const clicked = seesHeading(page, "Your move").then(() => cell(page, 1, 1).click());
  await Promise.all([answer(rival, place(0, 0)), clicked]);
  for await (const { moveCount } of rival.updates()) if (moveCount === 2) break;
  await rival.resign();
  await seesHeading(page, "You win");
  await follow(page, "Leaders");
  await page.getByRole("row", { name: /^1 Guest \d+ you 1 win$/ }).waitFor();
});

test("walking away ends the search for an opponent", async (t) => {
  const page = await visit(t, "/");
  await quickStart(page, "Tic-tac-toe", "Play anyone");
  await seesHeading(page, "Looking for an opponent");
  await page.goBack();
  await sees(page, "You are no longer looking");
  await page.goForward();
  await seesHeading(page, "Called off");
});

test("the options reach the server", async (t) => {
  const page = await visit(t, "/new/tictactoe");
  await page.getByLabel("A friend").check();
  await retype(page.getByRole("spinbutton", { name: "Board size" }), "12");
  await page.getByLabel("My opponent").check();
  await page.getByLabel("30 s").check();
  await press(page, "Start");
  await sees(page, "12×12 · 5 in a row");
  const { opponent, first, moveSeconds } = (await tableOf(page)).game.options;
  assert.deepEqual([opponent, first, moveSeconds], ["invite", "opponent", 30]);
});

test("a piece slides into the gap, and the replay steps back through it", async (t) => {
  const { page, mine, rival } = await againstClients(t, "tictactoe", { variant: "slide" });
  for (const [turn, index] of [0, 1, 2, 4, 5, 3, 7, 6].entries()) {
    await (turn % 2 ? rival : mine).move(place(index % 3, Math.floor(index / 3)));
  }
  await seesCell(page, 2, 1, "x, can slide");
  await move(page, 2, 1);
  await seesCell(page, 2, 2, "x");
  await press(page, "Resign");
  await press(page.getByRole("alertdialog"), "Resign");
  await sees(page, "You resigned.");

  await follow(page, "Replay");
  await seesHeading(page, "Move 0 of 9");
  await page.getByRole("slider").fill("9");
  await seesCell(page, 2, 2, "x");
  await press(page, "Back");
  await page.waitForURL(/at=8$/);
  await page.reload();
  await seesHeading(page, "Move 8 of 9");
  await seesCell(page, 2, 2, "empty");
  await press(page, "Play");
  await seesHeading(page, "Move 9 of 9");
  await sees(page, "You resigned.");
});

test("19×19 fits a phone, where one tap aims and a second plays", TOUCH, async (t) => {
  const { page } = await againstClients(t, "tictactoe", { size: 19 }, PHONE);
  const { x, width } = await cell(page, 18, 18).boundingBox();
  assert.ok(x + width <= PHONE.viewport.width);
  await cell(page, 17, 18).tap();
  await sees(page, "Tap the same cell again");
  await cell(page, 18, 18).tap();
  await cell(page, 18, 18).tap();
  await seesHeading(page, "to move");
  assert.equal((await tableOf(page)).game.state.rows[18], `${".".repeat(18)}x`);
});
