// What the page keeps for a player who goes away and comes back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, namedAt } from "../../clients/js/test/support/players.js";
import {
  cell,
  choose,
  follow,
  go,
  isInView,
  press,
  retype,
  SHORT_PHONE,
  sees,
  seesHeading,
  server,
  sweeping,
  tableOf,
  visit,
  visitByProxy,
} from "./support.js";

/** They are finished, so that the live list cannot supply them. */
async function guestWithGames(count) {
  const hall = await guestAt(server);
  for (let made = 0; made < count; made++) await (await hall.create("minesweeper")).resign();
  return hall;
}

test("Back returns to the same place in My games, on its second page", async (t) => {
  const page = await visit(t, "/games", { as: await guestWithGames(30) });
  await press(page, "Show more");
  const row = page.getByRole("listitem").nth(25);
  await row.scrollIntoViewIfNeeded();
  const before = await row.boundingBox();
  await row.getByRole("link").press("Enter");
  await seesHeading(page, "Called off");
  await page.goBack();
  assert.deepEqual(await row.boundingBox(), before);
});

test("Show more can be pressed again after it has failed", async (t) => {
  let isBroken = true;
  const fateOf = ({ url }) =>
    isBroken && url.includes("cursor=") ? { status: 200, body: "?" } : undefined;
  const { page } = await visitByProxy(t, "/games", { as: await guestWithGames(22), fateOf });
  await choose(page, "Show more");
  await sees(page, "Please try again.");
  isBroken = false;
  await choose(page, "Show more");
  await page.getByRole("listitem").nth(21).waitFor();
});

test("a form keeps what was typed, through a change of size and through Back", async (t) => {
  const page = await visit(t, "/new/tictactoe");
  const size = page.getByRole("spinbutton", { name: "Board size" });
  await retype(page.getByLabel("In a row to win"), "4");
  await retype(size, "9");
  await page.getByLabel("A friend").check();
  await page.getByLabel("30 s").check();
  const ids = new Set();
  for (const _ of ["at first", "after Back"]) {
    await choose(page, "Start");
    await sees(page, "9×9 · 4 in a row · 30 seconds a move");
    await seesHeading(page, "Waiting for a player");
    ids.add((await tableOf(page)).id);
    await page.goBack();
  }
  assert.equal(ids.size, 2);
});

test("a tournament's form keeps its game, and that game's options, through Back", async (t) => {
  const page = await visit(t, "/tournaments/new", { as: await namedAt(server, "teacher") });
  await page.getByLabel("Dots and boxes").check();
  await retype(page.getByLabel("Boxes across"), "7");
  await follow(page, "Lobby");
  await seesHeading(page, "Lobby");
  await page.goBack();
  assert.equal(await page.getByLabel("Boxes across").inputValue(), "7");
});

test("a form's error goes when it is changed, and a huge number is not sent", async (t) => {
  const page = await visit(t, "/new/minesweeper", { expected: /status of 400/ });
  await page.getByLabel("Custom").check();
  const mines = page.getByLabel("Mines", { exact: true });
  await retype(mines, "9".repeat(20));
  assert.ok(await mines.evaluate((input) => input.validity.rangeOverflow));
  await retype(mines, "400");
  await choose(page, "Start");
  await sees(page, "399");
  await page.getByLabel("Expert").check();
  await page.getByText("399").waitFor({ state: "detached" });
});

test("an empty leaderboard starts a game that counts for it", async (t) => {
  const page = await visit(t, "/leaderboards/minesweeper-expert-noguess");
  await press(page, "Play a ranked game");
  await sees(page, "Expert · 99 mines · no-guess");
});

test("untouched games stay out of Carry on, and are given up at no cost", async (t) => {
  const { page, table, hall } = await sweeping(t, { preset: "expert" });
  await table.move({ type: "reveal", x: 0, y: 0 });
  await table.move({ type: "pause" });
  for (let count = 0; count < 3; count++) await hall.create("minesweeper");
  const { id } = await hall.create("minesweeper");
  await go(page, "/");
  await page.reload();
  await sees(page, "Paused");
  assert.equal(await page.getByRole("listitem").count(), 1);

  await go(page, `/games/${id}`);
  await choose(page, "Give up");
  await sees(page, "it will not count");
  await choose(page.getByRole("alertdialog"), "Give up");
  await seesHeading(page, "Called off");
  assert.equal((await hall.me()).totals.minesweeper?.lost ?? 0, 0);
  assert.equal(await page.getByRole("link", { name: "Replay" }).count(), 0);
});

test("flag mode and zoom last into the next game, and Controls explains both", async (t) => {
  const { page, table } = await sweeping(t, { preset: "expert" }, SHORT_PHONE);
  await choose(page, "Flag mode");
  for (let step = 0; step < 3; step++) await choose(page, "Zoom out");
  await page.locator('[data-more=""]').waitFor();
  await choose(page, "New game");
  await page.waitForURL((url) => !url.hash.includes(table.id));
  await page.reload();
  await page.locator('[data-more=""]').waitFor();
  await page.getByRole("button", { name: "Flag mode", pressed: true }).waitFor();
  await page.getByText("Controls").click();
  await sees(page, "While the flag button is on");
  await sees(page, "Pinch the board");
});

test("a large game reopens at its last move, which a replay marks and follows", async (t) => {
  const options = { width: 60, height: 60, mines: 700 };
  const { page, table } = await sweeping(t, options, SHORT_PHONE);
  await table.move({ type: "flag", x: 3, y: 55 });
  await table.move({ type: "reveal", x: 50, y: 40 });
  await page.reload();
  assert.ok(await isInView(cell(page, 50, 40)));

  await table.move({ type: "pause" });
  await table.resign();
  await follow(page, "Replay");
  for (const [number, x, y] of [
    [1, 3, 55],
    [2, 50, 40],
  ]) {
    await choose(page, "Next");
    await seesHeading(page, `Move ${number} of 2`);
    assert.ok(await isInView(cell(page, x, y).and(page.locator(".latest"))));
  }
  await sees(page, "Given up");
});

test("Back finds a form's values after its address was opened twice", async (t) => {
  const page = await visit(t, "/new/tictactoe");
  const size = page.getByRole("spinbutton", { name: "Board size" });
  await size.waitFor();
  await go(page, "/new/tictactoe");
  await retype(size, "12");
  await choose(page, "Start");
  await cell(page, 0, 0).waitFor();
  await page.goBack();
  assert.equal(await size.inputValue(), "12");
});

test("an unfinished game is in reach on a phone, and moves no door", async (t) => {
  const hall = await guestAt(server);
  const page = await visit(t, "/", { as: hall, ...SHORT_PHONE });
  const door = page.locator(".door").first();
  const before = await door.boundingBox();
  const table = await hall.create("minesweeper", { preset: "expert" });
  await table.move({ type: "reveal", x: 0, y: 0 });
  const link = page.getByRole("link", { name: "Back to your unfinished game" });
  assert.ok(await isInView(link));
  assert.deepEqual(await door.boundingBox(), before);
  await link.press("Enter");
  await seesHeading(page, "Sweeping");
});
