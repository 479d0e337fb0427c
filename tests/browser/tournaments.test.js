// Making a tournament, entering it, running it and playing in it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { collect, guestAt, namedAt, place } from "../../clients/js/test/support/players.js";
import { ROOT, Server } from "../../clients/js/test/support/server.js";
import { cupAt, gameOf, lose, startedCupAt } from "../../clients/js/test/support/tournaments.js";
import { handOn, middleOf, TOUCH } from "./hand.js";
import {
  cell,
  choose,
  faultsOf,
  follow,
  go,
  isInView,
  SHORT_PHONE,
  sees,
  seesHeading,
  server,
  submit,
  visit,
} from "./support.js";

const nextGame = (page) => page.getByRole("link", { name: "Go to your game" });
const question = (page) => page.getByRole("alertdialog");

async function confirm(page, button, action = button) {
  await choose(page, button);
  await choose(question(page), action);
}

test("a guest takes a name, comes back, and makes a tournament with a kind's own options", async (t) => {
  const as = await guestAt(server);
  const page = await visit(t, "/", { as, ...SHORT_PHONE });
  for (const name of ["Run a tournament", "Make a tournament", "Take a name or sign in"]) {
    await page.getByRole("link", { name }).press("Enter");
  }
  const secret = "correct horse";
  const credentials = { Name: "Ms Ng", Password: secret, "Type it again": secret };
  await submit(page, "Take a name", "Take this name", credentials);
  await page.getByLabel("Dots and boxes").check();
  assert.equal(await page.getByLabel("Minesweeper").count(), 0);
  await page.getByLabel("Name", { exact: true }).fill("<i>Friday</i> cup");
  await page.getByLabel("Boxes across").fill("3");
  await page.getByRole("radio", { name: "10 seconds each" }).press("Space");
  await page.getByLabel("Games for each pair").fill("20");
  await sees(page, "Up to 28 can enter.");
  assert.deepEqual(await faultsOf(page), []);
  await choose(page, "Make the tournament");

  await seesHeading(page, "<i>Friday</i> cup");
  await sees(page, "Dots and boxes · 3×4 · 10 seconds each · Round robin · 20 games a pair");
  await sees(page, "0 entrants, of at most 28.");
  assert.equal(await page.getByLabel("Anyone with this link").inputValue(), page.url());
  await page.getByText("Enter a bot").press("Enter");
  await sees(page, `python bot.py NAME "${page.url()}"`);
  assert.deepEqual(await faultsOf(page), []);
  await go(page, "/tournaments");
  await sees(page, "You organise it");
  assert.deepEqual(await faultsOf(page), []);
});

test("a Swiss of a script is made, and a double click makes only one", async (t) => {
  const at = await Server.start("--games", join(ROOT, "examples/games"));
  const as = await namedAt(at, "author");
  const page = await visit(t, "/tournaments/new", { as, at });
  t.after(() => at.stop());
  await page.getByLabel("Name", { exact: true }).fill("Scripted");
  await page.getByRole("radio", { name: "Reversi" }).check();
  await page.getByRole("radio", { name: "Swiss" }).check();
  await page.getByLabel("Rounds").fill("3");
  await page.getByRole("button", { name: "Make the tournament" }).dblclick({ delay: 40 });
  await seesHeading(page, "Open to join");
  const made = await collect(as.tournaments.mine());
  assert.deepEqual(
    made.map(({ kind, format, rounds }) => [kind, format, rounds]),
    [["reversi", "swiss", 3]],
  );
});

test("visitors join and leave, and the organiser removes one, starts it and ends it", async (t) => {
  const bot = await namedAt(server, "<b>robbie", true);
  const { id, organiser, halls } = await cupAt(server, [bot, await guestAt(server)]);
  await (await namedAt(server, "stranger")).tournaments.join(id);
  const theirs = await visit(t, `/tournaments/${id}`, SHORT_PHONE);
  const mine = await visit(t, `/tournaments/${id}`, { as: organiser });
  await mine.getByRole("rowheader", { name: "<b>robbie bot" }).waitFor();
  await choose(theirs, "Join");
  await sees(theirs, "You will have 10 minutes for each move.");
  await sees(mine, "4 entrants");
  assert.deepEqual(await theirs.getByRole("button").allTextContents(), ["Leave", "Copy link"]);
  assert.deepEqual(await faultsOf(theirs), []);
  await confirm(theirs, "Leave");
  await sees(mine, "3 entrants");

  await mine.getByRole("button", { name: /Remove .stranger/ }).press("Enter");
  await choose(question(mine), "Remove");
  await sees(theirs, "2 entrants");
  await confirm(mine, "Start");
  await sees(theirs, "It has started, so nobody else can join.");
  await gameOf(bot);
  await choose(mine, "End");
  await sees(mine, "The rounds that have begun are played out");
  await choose(question(mine), "End it");
  await sees(mine, "No more rounds will begin.");
  await go(mine, `/tournaments/${id}/projector`);
  await seesHeading(mine, "Ending early");
  await lose(halls[1], halls);
  for (const page of [mine, theirs])
    await seesHeading(page, /Ended early: .<b>robbie. \(bot\) wins/);
  await go(mine, `/tournaments/${id}`);
  await sees(theirs, "The points scored against the others who have the same points.");
  assert.deepEqual(await faultsOf(theirs), []);

  const [download] = await Promise.all([
    mine.waitForEvent("download"),
    follow(mine, "Download CSV"),
  ]);
  assert.match(await readFile(await download.path(), "utf8"), /\n1,<b>robbie,1,/);
});

test("a tournament for bots shows first how to enter one, and offers a person no Join", async (t) => {
  const mine = await visit(t, "/tournaments/new", { as: await namedAt(server, "Mr Ito") });
  await mine.getByLabel("Name", { exact: true }).fill("Class cup");
  await mine.getByLabel("Only bots may enter").check();
  await choose(mine, "Make the tournament");
  await seesHeading(mine, "Open to bots");
  const [path, command] = [new URL(mine.url()).hash.slice(1), `python bot.py NAME "${mine.url()}"`];
  const theirs = await visit(t, path, SHORT_PHONE);
  await sees(theirs, command);
  assert.equal(
    await theirs.getByRole("heading", { level: 2 }).first().textContent(),
    "Only bots can enter",
  );
  assert.ok(await isInView(theirs.getByText(command)));
  for (const page of [mine, theirs])
    assert.equal(await page.getByRole("button", { name: "Join" }).count(), 0);
  assert.deepEqual(await faultsOf(theirs), []);
  await go(mine, `${path}/projector`);
  await sees(mine, `Enter a bot: ${command}`);
});

test("the page and the projector say whom it is waiting for, until that game is over", async (t) => {
  const bot = await namedAt(server, "busy", true);
  const practice = await bot.create("tictactoe", { opponent: "engine", moveSeconds: 300 });
  const { id } = await startedCupAt(server, [bot, await guestAt(server)]);
  const words = /Waiting for .busy. \(bot\), who has a game to finish elsewhere/;
  const pages = [
    await visit(t, `/tournaments/${id}`, SHORT_PHONE),
    await visit(t, `/tournaments/${id}/projector`),
  ];
  for (const page of pages) await sees(page, words);
  assert.deepEqual(await faultsOf(pages[0]), []);
  await practice.resign();
  for (const page of pages) await page.getByText(words).waitFor({ state: "hidden" });
});

test("a question about leaving is not answered for a tournament that has started", async (t) => {
  const { id, organiser, halls } = await cupAt(server, 2);
  // The page hears nothing of the start until it asks.
  const prepare = (page) => page.route(/after=/, () => {});
  const page = await visit(t, `/tournaments/${id}`, { as: halls[0], prepare });
  await choose(page, "Leave");
  await sees(page, "You can join again until it starts");
  await organiser.tournaments.start(id);
  await choose(question(page), "Leave");
  await sees(page, "The tournament has just started, so nothing was done.");
  assert.ok((await organiser.tournaments.get(id)).standings.every(({ withdrawn }) => !withdrawn));

  await confirm(page, "Withdraw");
  await page.getByRole("rowheader", { name: /withdrawn/ }).waitFor();
});

test("an entrant is told of each game, and resigning before a move is a loss", async (t) => {
  const { id, organiser, halls } = await cupAt(server, 2);
  const page = await visit(t, `/tournaments/${id}`, { as: halls[0], ...SHORT_PHONE });
  await sees(page, "You have joined.");
  await organiser.tournaments.start(id);
  await sees(page, /Your tournament game against .Guest \d+. has begun/);
  assert.ok(await isInView(nextGame(page)));
  assert.deepEqual(await faultsOf(page), []);
  await nextGame(page).press("Enter");
  await choose(page, "Resign");
  assert.equal(await nextGame(page).count(), 0);
  await sees(page, "It counts as a loss. You stay in the tournament.");
  await choose(question(page), "Resign");
  await seesHeading(page, "wins");
  await nextGame(page).waitFor();
  assert.equal(await page.getByRole("button", { name: /Rematch|New game/ }).count(), 0);

  await (await gameOf(halls[1])).resign();
  await nextGame(page).waitFor({ state: "hidden" });
  await page.getByRole("link", { name: "Back to the tournament" }).press("Enter");
  await seesHeading(page, "share first place");
  await page.getByRole("radio", { name: "Cross-table" }).press("Space");
  await page
    .getByRole("link", { name: /by forfeit/ })
    .first()
    .press("Enter");
  await sees(page, "resigned.");
  assert.equal(await page.getByRole("link", { name: "Replay" }).count(), 0);
});

test("a double tap on the way to the next game makes no move in it", TOUCH, async (t) => {
  const { halls } = await startedCupAt(server, 2);
  const table = await gameOf(halls[0]);
  const as = halls[table.seat === 0 ? 0 : 1];
  // So short that the board comes to lie where the link was.
  const viewport = { width: 390, height: 480 };
  const page = await visit(t, "/tournaments", { as, ...SHORT_PHONE, viewport });
  // It takes no tap as it arrives.
  await nextGame(page).click({ trial: true });
  const [hand, spot] = [await handOn(page), await middleOf(nextGame(page))];
  await hand.tap(spot);
  await cell(page, 0, 0).waitFor();
  await hand.tap(spot);
  const landing = await page.evaluate(
    ({ x, y }) => document.elementFromPoint(x, y).className,
    spot,
  );
  assert.match(landing, /playable/);
  await hand.rest();
  await cell(page, 0, 0).click();
  await seesHeading(page, "to move");
  assert.deepEqual((await as.open(table.id)).game.lastMove.move, place(0, 0));
});

test("on a slow clock, only the tournament's own page tells of a move to make", async (t) => {
  const { id, halls } = await startedCupAt(server, 2, { options: { moveSeconds: 86_400 } });
  const page = await visit(t, `/tournaments/${id}`, { as: halls[0] });
  await sees(page, "awaits your move.");
  await go(page, "/lobby");
  await seesHeading(page, "Lobby");
  assert.equal(await nextGame(page).count(), 0);
});

test("a game that both players forfeit is not said to count for nobody", async (t) => {
  const bots = [await namedAt(server, "idle", true), await namedAt(server, "asleep", true)];
  const terms = { kind: "seabattle", options: { clock: { seconds: 1 } }, gamesPerPair: 1 };
  const { id } = await startedCupAt(server, bots, terms);
  const page = await visit(t, `/tournaments/${id}?view=crosstable`);
  await page.getByRole("link", { name: /idle.*lost to.*asleep.*by forfeit/ }).press("Enter");
  await sees(page, "the tournament counts it as a loss for both.");
});
