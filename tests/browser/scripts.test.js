// Scripted games, for which the page has no code.

import assert from "node:assert/strict";
import { cp, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Gridhall } from "../../clients/js/src/index.js";
import { duelAt, guestAt, place } from "../../clients/js/test/support/players.js";
import { ROOT, Server } from "../../clients/js/test/support/server.js";
import { TOUCH } from "./hand.js";
import {
  answer,
  cell,
  faultsOf,
  follow,
  go,
  isInView,
  PHONE,
  press,
  quickStart,
  sees,
  seesCell,
  seesHeading,
  tableOf,
  visit,
} from "./support.js";

const folder = await mkdtemp(join(tmpdir(), "gridhall-games-"));
for (const source of ["examples/games", "tests/browser/games"]) {
  await cp(join(ROOT, source), folder, { recursive: true });
}
const at = await Server.start("--games", folder);
after(async () => {
  await at.stop();
  await rm(folder, { recursive: true });
});

const DEVICES = { desktop: {}, "dark phone": { ...PHONE, colorScheme: "dark" } };
const moveButtons = (page) => page.getByRole("group", { name: "Moves" }).getByRole("button");
const styleOf = (locator, name) =>
  locator.evaluate((node, name) => getComputedStyle(node).getPropertyValue(name), name);

/** A new game, with a page in its first seat and a client in the second, if it has one. */
async function start(t, kind, options, device) {
  const host = await guestAt(at);
  const mine = await host.create(kind, options);
  const rival = mine.game.status === "waiting" && (await (await guestAt(at)).open(mine.id));
  if (rival) await rival.join();
  const page = await visit(t, `/games/${mine.id}`, { at, as: host, ...device });
  await seesHeading(page, "Your move");
  return { page, host, mine, rival };
}

/** Waits until the server lists the kind under this name or, with none, does not list it. */
async function listed(kind, name) {
  const hall = new Gridhall(at.url);
  while ((await hall.kinds()).find((info) => info.kind === kind)?.name !== name) await sleep(50);
}

/** A game of two steps. The file appears whole, so that the server never reads half of it. */
async function install(kind, name) {
  const source = `export default {
    kind: "${kind}", name: "${name}", players: 1, options: { steps: 2 },
    setup: ({ options }) => ({ left: options.steps }),
    toMove: () => 0,
    legalMoves: () => [{ type: "step" }],
    play(state) { state.left--; },
    result: ({ left }) => (left ? null : { winner: 0 }),
  };`;
  await writeFile(join(folder, "draft"), source);
  await rename(join(folder, "draft"), join(folder, `${kind}.js`));
  await listed(kind, name);
}

test("Reversi is played by mouse and by keyboard, with its scores on the plates", async (t) => {
  const { page, rival } = await start(t, "reversi");
  await seesCell(page, 3, 3, "white");
  assert.equal(await page.getByLabel(/, playable$/).count(), 4);
  assert.equal(await moveButtons(page).count(), 0);
  assert.deepEqual(await faultsOf(page), []);

  await cell(page, 3, 2).click();
  await seesCell(page, 3, 2, "black, last move");
  assert.equal(await page.getByLabel(/, playable$/).count(), 0);
  assert.deepEqual(await page.locator(".points").allTextContents(), ["4", "1"]);
  await answer(rival, place(2, 2));
  await seesCell(page, 2, 3, "empty, playable");
  for (const key of ["ArrowLeft", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await seesCell(page, 2, 3, "black, last move");

  assert.equal(await page.locator("pre").isVisible(), false);
  await page.getByText("Game details").click();
  await page.locator("pre", { hasText: "..bbb..." }).waitFor();
  assert.deepEqual(await faultsOf(page), []);
});

test(
  "on a phone the whole board fits, and a hint marks a cell that a tap plays",
  TOUCH,
  async (t) => {
    const page = await visit(t, "/", { at, ...DEVICES["dark phone"] });
    await quickStart(page, "Reversi", "Play the engine");
    await seesCell(page, 3, 2, "empty, playable");
    assert.ok((await isInView(cell(page, 0, 0))) && (await isInView(cell(page, 7, 7))));
    await press(page, "Hint");
    const hinted = page.getByLabel(/, hint$/);
    const [, x, y] = (await hinted.getAttribute("id")).split("-").map(Number);
    assert.deepEqual(await faultsOf(page), []);
    await Promise.all([page.waitForResponse(/moves$/), hinted.tap()]);
    assert.deepEqual((await (await tableOf(page)).at(1)).lastMove.move, place(x, y));
  },
);

test("a pass gets a button, which hands the keyboard back to the board", async (t) => {
  const { page, host, mine, rival } = await start(t, "reversi");
  const tables = [await host.open(mine.id), rival];
  // The shortest way for black to have no move.
  const opening = ["32", "22", "12", "11", "54", "02", "00", "20"];
  for (const [index, [x, y]] of opening.entries()) await tables[index % 2].move(place(+x, +y));
  await page.getByRole("button", { name: "Pass" }).press("Enter");
  await sees(page, "Last move: You · Pass");
  assert.equal(await moveButtons(page).count(), 0);
  await page.locator(".grid:focus").waitFor();
});

test("a spectator follows the board and a replay steps through it, with nothing to play", async (t) => {
  const [black, white] = await duelAt(at, {}, "reversi");
  const page = await visit(t, `/games/${black.id}`, { at });
  await seesCell(page, 3, 2, "empty");
  await black.move(place(3, 2));
  await seesCell(page, 3, 2, "black, last move");
  await white.move(place(2, 2));
  await black.resign();
  await follow(page, "Replay");
  await seesHeading(page, "Move 0 of 2");
  await seesCell(page, 3, 3, "white");
  await press(page, "Next");
  await seesCell(page, 3, 3, "black");
  assert.equal(await page.locator(".playable").count(), 0);
  assert.deepEqual(await faultsOf(page), []);
});

for (const [name, device] of Object.entries(DEVICES)) {
  test(`a hand of cards is tiles, and its moves are buttons, on a ${name}`, async (t) => {
    const { page, host, mine } = await start(t, "eights", { handSize: 8 }, device);
    const { yourHand, legalMoves } = (await host.open(mine.id)).game.state;
    assert.deepEqual(await page.locator(".tiles li").allTextContents(), yourHand);
    assert.equal(await moveButtons(page).count(), legalMoves.length);
    assert.deepEqual(await faultsOf(page), []);
    await moveButtons(page).first().click();
    await sees(page, /^Last move: You · (Play|Draw):? .*[♣♦♥♠]$/);
  });

  test(`a script's text stays text, legible and in its cell, on a ${name}`, async (t) => {
    const { page } = await start(t, "awk-ward_1", {}, device);
    await seesHeading(page, "<b>Awkward</b>");
    assert.equal(await cell(page, 2, 0).textContent(), "<img src=x onerror=alert(1)>");
    assert.equal(await page.locator(".message").innerText(), "<img src=x onerror=alert(1)>");
    const [short, long] = [
      await cell(page, 0, 0).boundingBox(),
      await cell(page, 0, 1).boundingBox(),
    ];
    assert.deepEqual([long.width, long.height], [short.width, short.height]);
    assert.equal(await styleOf(cell(page, 0, 1), "overflow"), "hidden");

    const plain = await styleOf(cell(page, 2, 0), "background");
    assert.equal(await styleOf(cell(page, 1, 1), "background"), plain);
    assert.equal(await styleOf(cell(page, 2, 1), "background"), plain);
    assert.equal(await styleOf(cell(page, 0, 2), "background-color"), "rgb(0, 0, 128)");
    assert.equal(await styleOf(cell(page, 0, 2), "color"), "rgb(255, 255, 255)");
    assert.equal(await styleOf(cell(page, 1, 2), "color"), "rgb(0, 0, 0)");
    assert.equal(await styleOf(cell(page, 2, 2), "-webkit-text-stroke-color"), "rgb(0, 0, 0)");
    assert.deepEqual(await faultsOf(page), []);
  });

  test(`boardgame.io's moves read as words, and a long list is searched, on a ${name}`, async (t) => {
    const { page } = await start(t, "calls", {}, device);
    await sees(page, "154 moves");
    assert.deepEqual(await page.locator(".tiles li").allTextContents(), ["7H", "TS", "2C"]);
    assert.equal(await page.getByText("Current player").isVisible(), false);
    assert.deepEqual(await faultsOf(page), []);
    await press(page, "Click cell 4");
    await page.locator("tr:nth-child(2) td:nth-child(2)", { hasText: "X" }).waitFor();
    await page.getByLabel("Find a move").fill("end");
    assert.deepEqual(await moveButtons(page).allTextContents(), ["End turn"]);
    await page.getByLabel("Find a move").fill("build 1 11");
    assert.deepEqual(await moveButtons(page).allTextContents(), ["Build: 1, 11"]);
    await moveButtons(page).press("Enter");
    await sees(page, "Last move: You · Build: 1, 11");
  });
}

test("one move lights all of its cells, and the keyboard outlasts a change of size", async (t) => {
  const { page } = await start(t, "awk-ward_1");
  assert.deepEqual(await moveButtons(page).allTextContents(), [
    "Shrink",
    "Crash",
    "Object",
    "Finish",
  ]);
  await cell(page, 1, 0).hover();
  await page.locator("#cell-0-0.hovered + #cell-1-0.hovered").waitFor();
  await cell(page, 1, 0).click();
  await cell(page, 3, 3).waitFor();
  await page.keyboard.press("Enter");
  await cell(page, 4, 4).waitFor();
  await page.keyboard.press("End");
  await press(page, "Shrink");
  await cell(page, 2, 2).waitFor({ state: "detached" });
  await page.locator("#cell-1-0.cursor").waitFor();
  assert.equal(await page.getByRole("gridcell").count(), 4);
});

test("a script's fault shows its file, line and cause until the next move", async (t) => {
  const { page } = await start(t, "awk-ward_1", {}, { ...PHONE, expected: /409/ });
  await press(page, "Crash");
  const fault = page.getByRole("alert").filter({ hasText: "script failed" });
  assert.match(await fault.textContent(), /awk[\w-]+\.js:18\b/);
  assert.match(await fault.textContent(), /TypeError.*here/);
  assert.ok(await isInView(fault));
  assert.deepEqual(await faultsOf(page), []);
  await press(page, "Shrink");
  await fault.waitFor({ state: "detached" });
});

test("a refusal and a result may be named like members of every object", async (t) => {
  const { page } = await start(t, "awk-ward_1", {}, { expected: /409/ });
  await press(page, "Object");
  await sees(page, /^Not now\.$/);
  await press(page, "Finish");
  await sees(page, /^Constructor\.$/);
});

test("a kind is installed, changed and withdrawn while the page is open", async (t) => {
  const kind = "constructor";
  const page = await visit(t, "/", { at });
  await seesHeading(page, "Reversi");
  await install(kind, "First draft");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await seesHeading(page, "First draft");

  await install(kind, "Second draft");
  await go(page, `/new/${kind}`);
  await seesHeading(page, "Second draft");
  await press(page, "Start");
  await page.getByRole("button", { name: "Step" }).press("Enter");
  await sees(page, "Last move: You · Step");

  await rm(join(folder, `${kind}.js`));
  await listed(kind, undefined);
  await follow(page, "Play");
  await page.getByRole("link", { name: "Second draft", exact: true }).waitFor();
  assert.equal(await page.getByRole("region", { name: "Second draft" }).count(), 0);

  // A fresh page has never heard of the kind.
  await page.reload();
  await follow(page, "Constructor");
  await sees(page, "Steps: 2");
  await page.getByRole("button", { name: "Step" }).press("Enter");
  await seesHeading(page, "You win");
  assert.equal(await page.getByRole("button", { name: "New game" }).count(), 0);
  await follow(page, "My games");
  await seesHeading(page, "My games");
  await follow(page, "Replay");
  await seesHeading(page, "Move 0 of 2");
  await go(page, "/account");
  await page.getByRole("heading", { name: "Constructor", level: 3 }).waitFor();
  await go(page, `/new/${kind}`);
  await sees(page, "This hall has no such game.");
});
