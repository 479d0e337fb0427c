// The arguments of `fromBoardgameIo` for each game of the tests, by kind. They are made afresh each
// time, as boardgame.io writes in a game's definition.

import { INVALID_MOVE } from "boardgame.io/core";
import { bazaar } from "./bazaar.js";
import { fn, setupFn } from "./dialect.js";

/** Whoever takes the last of ten sticks wins. */
const sticks = () => ({
  setup: () => ({ left: 10 }),
  moves: {
    take: fn(({ G }, count) => {
      if (![1, 2, 3].includes(count) || count > G.left) return INVALID_MOVE;
      G.left -= count;
    }),
  },
  turn: { moveLimit: 1 },
  endIf: fn(({ G, ctx }) => (G.left === 0 ? { winner: ctx.currentPlayer } : undefined)),
  ai: { enumerate: (G) => [1, 2, 3].slice(0, G.left).map((n) => ({ move: "take", args: [n] })) },
});

/** Does as it is told. */
const sandbox = () => ({
  minPlayers: 3,
  maxPlayers: 3,
  events: { endGame: true, pass: false },
  phases: { night: {} },
  setup: setupFn((_, setupData) => ({ notes: [], setupData })),
  moves: {
    note: fn(({ G }, text) => {
      G.notes.push(text);
    }),
    grow: fn(({ G }, length) => {
      G.filler = "€".repeat(length);
    }),
    roll: fn(({ G, random }, name, ...args) => {
      G.rolled = random[name](...args);
    }),
    toss: fn(({ G }) => {
      G.rolled = Math.random();
    }),
    // The client knows no better than to draw this, and the server refuses it.
    overreach: fn(({ G }) => {
      if (typeof process === "undefined") return INVALID_MOVE;
      G.notes.push("overreached");
    }),
  },
});

export const GAMES = {
  bazaar: () => [bazaar()],
  seeded: () => [{ ...bazaar(), seed: "secret seed" }],
  sticks: () => [sticks(), { board: ({ G }) => [[G.left]] }],
  sandbox: () => [sandbox()],
  "seeded-sandbox": () => [{ ...sandbox(), seed: 7 }],
  custom: () => [
    { ...sandbox(), disableUndo: true },
    {
      name: "Made to measure",
      players: { min: 1, max: 4 },
      result: (gameover, { G }) =>
        gameover === "lost" ? { loss: true, reason: G.notes[0] } : null,
    },
  ],
};
