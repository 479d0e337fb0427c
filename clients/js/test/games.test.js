import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Gridhall, GridhallError } from "../src/index.js";
import { collect, duelAt, guestAt, place } from "./support/players.js";
import { startProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());

async function playFirstLegalMoves(table) {
  for await (const game of table.updates()) {
    if (table.isMyTurn) await table.move(game.state.legalMoves[0]);
  }
  return table.game;
}

test("two strangers are matched, finish a game, and the winner is ranked", async () => {
  const halls = [await guestAt(server), await guestAt(server)];
  const tables = await Promise.all(
    halls.map((hall) => hall.create("tictactoe", { opponent: "anyone" })),
  );
  const [game] = await Promise.all(tables.map(playFirstLegalMoves));
  assert.deepEqual(game.result, { outcome: "win", winner: 0, reason: "line" });

  const winner = halls[tables.findIndex((table) => table.seat === 0)];
  const { items, me } = await winner.leaderboard("tictactoe", { limit: 100 });
  assert.deepEqual(items, [me]);
  assert.equal(me.name, winner.session.account.name);
});

test("a spectator sees rising versions until the end, and can replay the game", async () => {
  const players = await duelAt(server);
  const table = await new Gridhall(server.url).open(players[0].id);
  const [seen] = await Promise.all([collect(table.updates()), ...players.map(playFirstLegalMoves)]);
  assert.ok(seen.every((game, index) => index === 0 || game.version > seen[index - 1].version));
  assert.equal(seen.at(-1).status, "finished");
  assert.deepEqual([table.seat, table.isMyTurn, table.is("tictactoe")], [null, false, true]);

  const moves = await collect(table.moves({ limit: 2 }));
  assert.deepEqual(
    moves.map(({ number }) => number),
    [1, 2, 3, 4, 5, 6, 7],
  );
  assert.deepEqual((await table.at(2)).state.rows, ["xo.", "...", "..."]);
});

test("updates can wait for a rematch, in which the seats are swapped", async () => {
  const [x, o] = await duelAt(server);
  await x.resign();
  const [seen, offered] = await Promise.all([
    collect(o.updates({ untilRematch: true })),
    x.rematch(),
  ]);
  assert.equal(seen.at(-1).rematchId, offered.id);
  const accepted = await o.rematch();
  assert.deepEqual([accepted.id, accepted.seat, accepted.isMyTurn], [offered.id, 0, true]);
});

test("the clock is the server's, whatever the device's says", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 0 });
  const [, o] = await duelAt(server, { moveSeconds: 600 });
  const { deadline, now } = o.game;
  t.mock.timers.tick(5000);
  assert.equal(o.msLeft, Date.parse(deadline) - Date.parse(now) - 5000);
});

test("refusals are typed errors with the API's code", async () => {
  const [x, o] = await duelAt(server);
  await assert.rejects(o.move(place(0, 0)), { code: "not_your_turn", status: 409 });
  await assert.rejects(x.move(place(0, 0), { version: 1 }), { code: "stale_version" });
  await assert.rejects(x.join(), GridhallError);
  const hall = new Gridhall(server.url);
  await assert.rejects(hall.open("../me"), { code: "unknown_game" });
  await assert.rejects(hall.refereeReport("short"), { code: "malformed", message: /40 hex/ });
  assert.equal((await hall.refereeReport("a".repeat(40))).cannotLose, false);
});

test("lists are filtered, and fetched only as far as they are read", async (t) => {
  const proxy = await startProxy(t, server);
  const hall = await guestAt(proxy);
  const ids = [];
  for (let count = 0; count < 5; count++) ids.push((await hall.create("minesweeper")).id);
  await (await hall.create("tictactoe")).resign();

  const unfinished = await collect(hall.games({ status: "unfinished", limit: 2 }));
  assert.deepEqual(unfinished.map((game) => game.id).sort(), ids.sort());
  proxy.requests.length = 0;
  for await (const _ of hall.games({ limit: 2 })) break;
  assert.equal(proxy.requests.length, 1);
});

test("moves that pile up go in order, in batches that the server accepts", async (t) => {
  const proxy = await startProxy(t, server);
  const table = await (await guestAt(proxy)).create("minesweeper", { preset: "expert" });
  const flags = Array.from({ length: 70 }, (_, n) => ({
    type: "flag",
    x: n % 30,
    y: Math.floor(n / 30),
  }));
  await Promise.all([...flags.map((flag) => table.move(flag)), table.hint()]);

  const batches = proxy.requests.flatMap(({ body }) => body?.moves?.length ?? []);
  assert.deepEqual(batches, [1, 32, 32, 5]);
  assert.match(proxy.requests.at(-1).url, /hints$/, "a hint waits for the moves before it");
  assert.deepEqual(
    (await collect(table.moves())).map(({ move }) => move),
    flags,
  );
});

test("a refused or aborted move fails alone", async () => {
  const table = await (await guestAt(server)).create("minesweeper");
  const flag = (x, options) => table.move({ type: "flag", x, y: 0 }, options);
  const regret = new AbortController();
  const moves = [flag(0), flag(1), flag(99), flag(2), flag(3, { signal: regret.signal }), flag(4)];
  regret.abort();

  const failures = (await Promise.allSettled(moves)).map(({ reason }) => reason?.name ?? null);
  assert.deepEqual(failures, [null, null, "ApiError", null, "AbortError", null]);
  assert.equal(table.game.state.rows[0], "FFF#F####");
});
