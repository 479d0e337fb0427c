// The same actions, sound or not, go to gridhall and to boardgame.io's own server logic.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../src/index.js";
import { event, move, serveDialects } from "./boardgame.io/dialects.js";
import { Reference } from "./boardgame.io/reference.js";
import { collect } from "./support/players.js";

const dialects = await serveDialects("seeded", "sticks");

const UNDO = { type: "undo" };
const REDO = { type: "redo" };
const TRADING = [
  ...[0, 0, 1, 9].map((index) => move("sell", index)),
  ...[move("draw"), move("tax"), move("whisper", "psst"), move("bid", 1), move("pay", 0)],
  ...[event("endTurn"), event("pass"), event("setStage", "pay")],
  ...[UNDO, UNDO, UNDO, REDO, REDO],
];
const PAYING = [move("pay", 0), move("pay"), move("sell", 0), event("endStage"), UNDO];
const BIDDING = [
  ...[0, 1, 2, "3"].map((coins) => move("bid", coins)),
  ...[move("draw"), { type: "plugin", name: "tally" }, UNDO],
];

function bazaarActions({ phase, activePlayers }) {
  if (phase === "bidding") return BIDDING;
  return activePlayers ? PAYING : TRADING;
}

function pickerFrom(seed) {
  let state = seed;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

/** Plays a game to its end on both, and returns the types of action made and the codes met. */
async function compare(dialect, name, { players, setupData, seed, actionsAt }) {
  const reference = new Reference(dialect.node, dialect.node.GAMES[name]()[0], players, setupData);
  const { tables, open } = await dialect.start(name, { players, setupData });
  const seats = [...tables.keys()];
  const pick = pickerFrom(seed);
  const met = new Set();

  const compareViews = async (seat) => {
    const { game } = await open(seat);
    const { G, ctx, plugins, _stateID } = (await reference.seenBy(seat)).state;
    const { random, log, events, ...own } = plugins;
    const { legalMoves, ...view } = game.state;
    assert.deepEqual({ plugins: {}, ...view }, { G, ctx, plugins: own, stateID: _stateID });
    const active = Object.keys(ctx.activePlayers ?? { [ctx.currentPlayer]: null }).map(Number);
    assert.deepEqual(game.toMove, ctx.gameover ? [] : active);
    return game;
  };

  let [game] = await Promise.all([...seats, null].map(compareViews));
  while (!reference.state.ctx.gameover) {
    const seat = pick([...Array(9).fill(pick(game.toMove)), pick(seats)]);
    const action = { ...pick(actionsAt(reference.state.ctx)) };
    action.stateID = reference.state._stateID - pick([...Array(11).fill(0), 1]);
    const refusal = await tables[seat].move(action).then(
      () => undefined,
      (error) => (error instanceof ApiError ? error.code : Promise.reject(error)),
    );
    const story = `seat ${seat} sent ${JSON.stringify(action)}, and the refusal was ${refusal}`;
    assert.equal(refusal === undefined, await reference.play(seat, action), story);
    met.add(refusal ?? action.type);
    [game] = await Promise.all((refusal ? [seat] : [...seats, null]).map(compareViews));
  }
  assert.equal(game.result.winner, Number(reference.state.ctx.gameover.winner));

  for (const viewer of [...seats, null]) {
    const shown = (await collect((await open(viewer)).moves()))
      .filter(({ move }) => move.type === "move")
      .map(({ seat, move: { type, ...facts } }) => ({ seat, metadata: undefined, ...facts }));
    const logged = (await reference.seenBy(viewer)).log
      .filter(({ action }) => action.type === "MAKE_MOVE")
      .map(({ action: { payload }, _stateID: stateID, turn, phase, metadata }) => {
        const { playerID, type: name, args } = payload;
        return { seat: Number(playerID), name, args, stateID, turn, phase, metadata };
      });
    assert.deepEqual(shown, logged);
  }
  return met;
}

for (const dialect of dialects) {
  test(`${dialect.version}: a card game's refusals, views and log match, move for move`, async () => {
    const met = new Set();
    for (const [seed, players, setupData] of [
      [1, 2, undefined],
      [2, 3, { goal: 6 }],
    ]) {
      const settings = { players, setupData, seed, actionsAt: bazaarActions };
      for (const outcome of await compare(dialect, "seeded", settings)) met.add(outcome);
    }
    assert.deepEqual([...met].sort(), [
      ...["cannot_redo", "cannot_undo", "event", "invalid_move", "move", "not_your_turn"],
      ...["plugin", "redo", "stale_state", "unavailable_move", "undo"],
    ]);
  });

  test(`${dialect.version}: so do those of a game with no secrets`, async () => {
    const actions = [0, 1, 1, 2, 4].map((count) => move("take", count));
    const actionsAt = () => [...actions, event("endTurn"), event("pass"), UNDO];
    const met = await compare(dialect, "sticks", { players: 2, seed: 4, actionsAt });
    assert.ok(met.has("invalid_move") && met.has("event"));
  });
}
