// What the page says of a move that failed, and of a game that has ended.

import assert from "node:assert/strict";
import { test } from "node:test";
import { guestAt, place } from "../../clients/js/test/support/players.js";
import {
  cell,
  choose,
  OFFLINE,
  sees,
  seesCell,
  seesHeading,
  server,
  sweeping,
  tableOf,
  visit,
  visitByProxy,
} from "./support.js";

/** Opens what single numbers prove to be safe, and otherwise the first covered cell. */
function nextReveals({ state: { rows } }) {
  const cells = rows.flatMap((row, y) => [...row].map((face, x) => ({ face, x, y })));
  const around = ({ x, y }) =>
    cells.filter((it) => it.face === "#" && Math.abs(it.x - x) < 2 && Math.abs(it.y - y) < 2);
  const numbers = cells.filter(({ face }) => /\d/.test(face));
  const mines = numbers.filter((it) => around(it).length === Number(it.face)).flatMap(around);
  const isNoMine = (it) => it.face === "#" && !mines.includes(it);
  const safe = numbers
    .filter((it) => around(it).filter((other) => !isNoMine(other)).length === Number(it.face))
    .flatMap(around)
    .filter(isNoMine);
  const chosen = safe.length ? [...new Set(safe)].slice(0, 32) : [cells.find(isNoMine)];
  return chosen.map(({ x, y }) => ({ type: "reveal", x, y }));
}

async function rankedWin(hall) {
  while (true) {
    const table = await hall.create("minesweeper", { noGuess: true });
    while (!table.game.result) {
      await Promise.allSettled(nextReveals(table.game).map((move) => table.move(move)));
    }
    if (table.game.ranked && table.game.result.winner === 0) return table;
  }
}

test("a won board has a flag on every mine, and gives the player's rank", async (t) => {
  const hall = await guestAt(server);
  const page = await visit(t, `/games/${(await rankedWin(hall)).id}`, { as: hall });
  await sees(page, /Your best is [\d.]+ s, which is number \d on the leaderboard/);
  assert.equal(await page.locator(".grid .flag").count(), 10);
  assert.equal(await page.locator(".grid .mine").count(), 0);
  assert.equal(await page.locator("#mines-left").textContent(), "0");
});

test("a win on too easy a board says why it is unranked", async (t) => {
  const hall = await guestAt(server);
  const { id, game } = await rankedWin(hall);
  // Such boards are too rare to wait for.
  game.state.statistics.threeBv = 4;
  const body = JSON.stringify({ ...game, ranked: false });
  const fateOf = ({ url }) => (url.endsWith(id) ? { status: 200, body } : undefined);
  const { page } = await visitByProxy(t, `/games/${id}`, { as: hall, fateOf });
  await sees(page, "Its 3BV is 4, and Beginner needs 5.");
});

test("a search that ended by itself says why, and offers no replay", async (t) => {
  const hall = await guestAt(server);
  const search = await hall.create("dots", { opponent: "anyone" });
  const game = await search.resign();
  // The server would take 45 seconds to end it.
  const body = JSON.stringify({ ...game, result: { ...game.result, reason: "abandoned" } });
  const fateOf = ({ url }) => (url.endsWith(game.id) ? { status: 200, body } : undefined);
  const { page } = await visitByProxy(t, `/games/${game.id}`, { as: hall, fateOf });
  await sees(page, "The search ended, because a player in it was out of touch");
  assert.equal(await page.getByRole("link", { name: "Replay" }).count(), 0);
});

test("a lost board is tried again with the same mines, and New game is a fresh one", async (t) => {
  const { page, table } = await sweeping(t, { preset: "expert" });
  await table.move({ type: "reveal", x: 0, y: 0 });
  await table.resign();
  const y = table.game.state.rows.findIndex((row) => row.includes("*"));
  const x = table.game.state.rows[y].indexOf("*");
  await choose(page, "Try this board again");
  await sees(page, "Even the first may be a mine.");
  await sees(page, "99 mines · given layout");
  await sees(page, /^Unranked$/);
  await cell(page, x, y).click();
  await seesHeading(page, "Boom");
  assert.equal(await page.locator(".grid .mine").count(), 99);
  await choose(page, "New game");
  await sees(page, "The first is always safe.");
  const { ranked, options } = (await tableOf(page)).game;
  assert.deepEqual([ranked, options.preset, options.layout], [true, "expert", undefined]);
});

for (const [name, meanwhile] of [
  ["the game has ended", ({ rival }) => rival.resign()],
  [
    "its turn has been played",
    async ({ mine, rival }) => {
      await mine.move(place(2, 2));
      await rival.move(place(1, 1));
    },
  ],
]) {
  test(`a move that waited out an outage is reported when ${name}`, async (t) => {
    const hall = await guestAt(server);
    const mine = await hall.create("tictactoe");
    const rival = await (await guestAt(server)).open(mine.id);
    await rival.join();
    let isOffline = true;
    const isMove = ({ method }) => method === "POST";
    const { page } = await visitByProxy(t, `/games/${mine.id}`, {
      as: hall,
      fateOf: (request) => (isOffline && isMove(request) ? "drop request" : undefined),
      expected: new RegExp(`${OFFLINE.source}|status of 409`),
    });
    await cell(page, 0, 0).click();
    await sees(page, "Connection lost");
    await meanwhile({ mine, rival });
    isOffline = false;
    await sees(page, "Your move was not played");
    await seesCell(page, 0, 0, "empty");
  });
}
