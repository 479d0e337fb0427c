// The games in examples/games, under Node and on the real server.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import eights from "../../../examples/games/eights.js";
import reversi from "../../../examples/games/reversi.js";
import { Gridhall } from "../src/index.js";
import { collect, duelAt, guestAt, place } from "./support/players.js";
import { ROOT, Server } from "./support/server.js";

const server = await Server.start("--games", join(ROOT, "examples/games"));
after(() => server.stop());

const refuse = (code) => assert.fail(`refused: ${code}`);

/** Chance that is the same on every run. */
function seeded(seed) {
  let word = seed;
  const int = (n) => {
    word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
    return Math.floor((word / 2 ** 32) * n);
  };
  const shuffle = (items) => {
    for (let at = items.length - 1; at > 0; at--) {
      const other = int(at + 1);
      [items[at], items[other]] = [items[other], items[at]];
    }
    return items;
  };
  return { int, shuffle, pick: (items) => items[int(items.length)] };
}

test("Reversi has the published number of positions after each of eight moves", () => {
  const counts = Array(8).fill(0);
  function explore(state, depth) {
    const moves = reversi.legalMoves(state, state.turn);
    counts[depth] += moves.length;
    if (depth + 1 === counts.length) return;
    for (const move of moves) {
      const next = structuredClone(state);
      reversi.play(next, { seat: state.turn, move, refuse });
      explore(next, depth + 1);
    }
  }
  explore(reversi.setup(), 0);
  assert.deepEqual(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390216]);
});

test("a game of Reversi with a pass goes on the server as it does under Node", async () => {
  const tables = await duelAt(server, {}, "reversi");
  const state = reversi.setup();
  let passes = 0;
  while (!reversi.result(state)) {
    const seat = state.turn;
    const [move] = reversi.legalMoves(state, seat);
    if (move.type === "pass") passes++;
    reversi.play(state, { seat, move, refuse });
    const { legalMoves: _, ...theirs } = (await tables[seat].move(move)).state;
    assert.deepEqual(theirs, state);
  }
  const { result } = tables[1 - state.turn].game;
  const { winner, reason } = reversi.result(state);
  assert.deepEqual([result.winner, result.reason], [winner, reason]);
  assert.ok(passes > 0);
});

test("Reversi refuses what its rules forbid", async () => {
  const [black] = await duelAt(server, {}, "reversi");
  await assert.rejects(black.move(place(0, 0)), { code: "traps_nothing" });
  await assert.rejects(black.move(place(3, 3)), { code: "traps_nothing" });
  await assert.rejects(black.move(place(11, 2)), { code: "off_board" });
  await assert.rejects(black.move(place("2", 3)), { code: "off_board" });
  await assert.rejects(black.move({ type: "pass" }), { code: "must_place" });
  await assert.rejects(black.move({ type: "flip" }), { code: "malformed" });
});

test("random games of Crazy Eights end, for every number of players and size of hand", () => {
  const random = seeded(1);
  for (let round = 0; round < 2400; round++) {
    const [players, handSize] = [2 + (round % 4), 3 + (Math.floor(round / 4) % 6)];
    const state = eights.setup({ players, options: { handSize }, random });
    for (let moves = 0; !eights.result(state); moves++) {
      // Each card is drawn once and played once, with at most a round of passes between.
      assert.ok(moves < 52 * 2 * players);
      const seat = state.turn;
      eights.play(state, { seat, move: random.pick(eights.legalMoves(state, seat)), refuse });
    }
    assert.ok(eights.result(state).places.includes(1));
  }
});

async function eightsFor(players) {
  const halls = await Promise.all(Array.from({ length: players }, () => guestAt(server)));
  const { id } = await halls[0].create("eights", { players, handSize: 4 });
  const replies = [];
  for (const hall of halls.slice(1)) replies.push(await (await hall.open(id)).join());
  const open = () => Promise.all([...halls, new Gridhall(server.url)].map((hall) => hall.open(id)));
  return { halls, open, joinings: replies };
}

const cardsIn = (reply) => JSON.stringify(reply).match(/(10|[2-9AJQK])[♣♦♥♠]/g) ?? [];

test("no reply, history or replay of Crazy Eights shows another's hand", async () => {
  const { halls, open, joinings } = await eightsFor(3);
  // The fourth viewer is a spectator.
  let tables = await open();
  const played = new Set([tables[0].game.state.topCard]);
  /** For each count of moves, the cards that each viewer may know. */
  const known = [];
  const keepsSecrets = (reply, viewer, at) =>
    assert.deepEqual(
      cardsIn(reply).filter((card) => !known[at][viewer].has(card)),
      [],
    );
  const look = () => {
    const hands = tables.map(({ game }) => game.state.yourHand ?? []);
    const { cardsHeld } = tables[0].game.state;
    assert.deepEqual(
      hands.map(({ length }) => length),
      [...cardsHeld, 0],
    );
    assert.equal(new Set([...hands.flat(), ...played]).size, hands.flat().length + played.size);
    known.push(hands.map((hand) => new Set([...hand, ...played])));
    for (const [viewer, { game }] of tables.entries()) keepsSecrets(game, viewer, game.moveCount);
  };

  look();
  for (const [index, reply] of joinings.entries()) keepsSecrets(reply, index + 1, 0);
  while (!tables[0].game.result) {
    const seat = tables[0].game.turn;
    const [move] = tables[seat].game.state.legalMoves;
    const reply = await tables[seat].move(move);
    if (move.card) played.add(move.card);
    tables = await open();
    look();
    keepsSecrets(reply, seat, reply.moveCount);
  }

  for (const [viewer, table] of tables.entries()) {
    const history = await collect(table.moves());
    assert.equal(history.length, known.length - 1);
    for (const [index, past] of history.entries()) {
      keepsSecrets(past, viewer, index + 1);
      assert.equal("card" in past.move, past.move.type === "play" || isOwnDraw(past, viewer));
    }
    for (const at of known.keys()) keepsSecrets(await table.at(at), viewer, at);
    if (halls[viewer]) keepsSecrets(await collect(halls[viewer].games()), viewer, known.length - 1);
  }
  const { result, state } = tables[0].game;
  assert.equal(state.cardsHeld[result.places.indexOf(1)], Math.min(...state.cardsHeld));
});

const isOwnDraw = ({ seat, move }, viewer) => move.type === "draw" && seat === viewer;

test("Crazy Eights goes on without a player who resigns, and places them last", async () => {
  const { open } = await eightsFor(3);
  let tables = await open();
  async function step() {
    const table = tables[tables[0].game.turn];
    await table.move(table.game.state.legalMoves[0]);
    tables = await open();
  }
  // Leaving before everyone has moved would call the game off.
  for (let moves = 0; moves < 3; moves++) await step();
  await tables[0].resign();
  tables = await open();
  assert.deepEqual(tables[0].game.toMove, [1]);
  while (!tables[0].game.result) await step();
  assert.equal(tables[0].game.result.places[0], 3);
});
