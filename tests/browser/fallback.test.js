// Games for which the page has no module.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { guestAt } from "../../clients/js/test/support/players.js";
import { Server } from "../../clients/js/test/support/server.js";
import {
  answer,
  faultsOf,
  follow,
  go,
  press,
  quickStart,
  SHORT_PHONE,
  sees,
  seesHeading,
  tableOf,
  visit,
} from "./support.js";

const nim = await Server.startWithNim();
after(() => nim.stop());

/** Makes the built-in games stand in for those with options, or with no list of moves. */
const withoutModules = (page) =>
  page.route("**/assets/*.js", async (route) => {
    const script = await (await route.fetch()).text();
    const body = script.replace("Object.values(registered)", "[]");
    assert.ok(body !== script, "the catalogue finds its modules in another way");
    await route.fulfill({ contentType: "text/javascript", body });
  });

const rewriting = (pattern, change) => (page) =>
  page.route(pattern, async (route) => {
    await route.fulfill({ json: change(await (await route.fetch()).json()) });
  });

test("nim is played to its end by hints on a phone, listed, and replayed", async (t) => {
  const page = await visit(t, "/", { at: nim, ...SHORT_PHONE });
  await quickStart(page, "Nim", "Play the engine");
  await seesHeading(page, "Your move");
  const { left } = (await tableOf(page)).game.state;
  assert.equal(await page.locator('dt:text-is("Left") + dd').textContent(), `${left}`);
  assert.deepEqual(await page.locator(".plate .token").allTextContents(), ["1", "2"]);
  assert.deepEqual(await faultsOf(page), []);
  while (!(await tableOf(page)).game.result) {
    await press(page, "Hint");
    await page.locator(".moves .primary").tap();
    await page.getByText(/^Try /).waitFor({ state: "detached" });
  }
  await sees(page, "Last taken.");

  await follow(page, "My games");
  await page.getByRole("link", { name: /^Nim with/ }).waitFor();
  await follow(page, "Replay");
  await press(page, "Next");
  await sees(page, /^Last move: You · Take \d$/);
});

test("a ranked win at nim is on its leaderboard", async (t) => {
  const page = await visit(t, "/leaderboards/nim", { at: nim });
  await press(page, "Play a ranked game");
  await seesHeading(page, "Looking for an opponent");
  const rival = await (await guestAt(nim)).create("nim", { opponent: "anyone" });
  const taken = page.waitForResponse(/moves$/);
  await Promise.all([answer(rival, { type: "take", count: 1 }), press(page, "Take 2"), taken]);
  await rival.resign();
  await seesHeading(page, "You win");
  await follow(page, "Leaders");
  await follow(page, "Nim");
  await page.getByRole("row", { name: /^1 Guest \d+ you 1 win$/ }).waitFor();
});

test("a form is made from the schemas, sends only changes, and a move can be typed", async (t) => {
  const page = await visit(t, "/new/minesweeper", { prepare: withoutModules });
  await page.getByLabel("Expert").check();
  await page.getByLabel("No guess").check();
  assert.deepEqual(await faultsOf(page), []);
  const [request] = await Promise.all([page.waitForRequest(/games$/), press(page, "Start")]);
  assert.deepEqual(request.postDataJSON().options, { preset: "expert", noGuess: true });

  const field = page.getByLabel("Your move, as JSON");
  await field.fill("{flag");
  await field.press("Enter");
  await sees(page, "That move is not valid JSON.");
  await field.fill('{"type":"flag","x":1,"y":0}');
  await field.press("Enter");
  await page.locator("pre", { hasText: /^#F#/ }).waitFor();
  assert.deepEqual(await faultsOf(page), []);
});

test("a kind that the server does not offer is not shown", async (t) => {
  const onlyDots = ({ items }) => ({ items: items.filter(({ kind }) => kind === "dots") });
  const page = await visit(t, "/", { prepare: rewriting("**/kinds", onlyDots) });
  await seesHeading(page, "Dots and boxes");
  assert.equal(await page.locator(".door").count(), 1);
  await go(page, "/new/tictactoe");
  await sees(page, "This hall has no such game.");
});

test("markup in a game's state and moves stays text", async (t) => {
  const markup = "<b>bold</b>";
  const hall = await guestAt(nim);
  const { id } = await hall.create("nim", { opponent: "engine" });
  const state = { [markup]: [{ deep: markup }], legalMoves: [{ type: markup }] };
  const prepare = async (page) => {
    // A notice would bring the game as it really is.
    await page.addInitScript(() => delete globalThis.WebSocket);
    await rewriting(`**/api/v1/games/${id}`, (game) => ({ ...game, state }))(page);
    await page.route(/[?&]after=/, () => {});
  };
  const page = await visit(t, `/games/${id}`, { at: nim, as: hall, prepare });
  await page.getByRole("button", { name: markup }).waitFor();
  assert.equal(await page.locator(".card.state").textContent(), `${markup}Deep${markup}`);
});

test("the form of a game without a module has the match's clocks, and no field for them", async (t) => {
  const page = await visit(t, "/new/nim", { at: nim });
  await page.getByRole("radio", { name: "3+2" }).check();
  assert.equal(await page.getByLabel("as JSON").count(), 0);
  await press(page, "Start");
  await seesHeading(page, "Your move");
  assert.deepEqual((await tableOf(page)).game.options.clock, { seconds: 180, increment: 2 });
});
