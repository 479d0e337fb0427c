// A card game that uses as much of boardgame.io as it can. All bid in secret, and then take turns
// to sell cards, draw, and tax the others. Each secret has the word "secret" in it.

import { ActivePlayers, INVALID_MOVE } from "boardgame.io/core";
import { PluginPlayer } from "boardgame.io/plugins";
import { fn, setupFn, takesContext, viewFn } from "./dialect.js";

const isIndex = (index, list) => Number.isInteger(index) && index in list;

const bid = fn(({ G, playerID }, coins) => {
  if (![0, 1, 2].includes(coins)) return INVALID_MOVE;
  G.bids[playerID] = coins;
});

const sell = fn(({ G, playerID, log, player }, index) => {
  if (!isIndex(index, G.hands[playerID])) return INVALID_MOVE;
  const [{ worth }] = G.hands[playerID].splice(index, 1);
  G.coins[playerID] += worth;
  G.lastWorth = worth;
  player.set({ ...player.get(), sales: player.get().sales + 1 });
  log?.setMetadata({ worth });
});

const draw = fn(({ G, playerID, random }) => {
  if (G.deck.length === 0) return INVALID_MOVE;
  G.deck = random.Shuffle(G.deck);
  G.hands[playerID].push(G.deck.pop());
});

const tax = fn(({ events }) => {
  events.setActivePlayers({ others: "pay", moveLimit: 1 });
});

const pay = fn(({ G, playerID }, index) => {
  if (isIndex(index, G.hands[playerID])) G.deck.push(...G.hands[playerID].splice(index, 1));
  else G.coins[playerID] -= 1;
});

const whisper = fn(({ G }) => {
  G.whispers += 1;
});

const tally = {
  name: "tally",
  setup: () => ({ count: 0 }),
  action: ({ count }) => ({ count: count + 1 }),
};

const purses = PluginPlayer({
  setup: (id) => ({ sales: 0, motto: `secret motto of ${id}` }),
  playerView: (players, id) => (id in players ? { [id]: players[id] } : {}),
});

export const bazaar = () => ({
  name: "Bazaar",
  minPlayers: 2,
  maxPlayers: 12,
  plugins: [purses, tally],
  events: { setActivePlayers: false, setPhase: false, endPhase: false, endGame: false },

  validateSetupData: (data) => (data?.goal < 1 ? "the goal must be at least 1" : undefined),
  setup: setupFn(({ ctx, random }, data) => {
    const cards = Array.from({ length: 24 }, (_, n) => ({ id: `secret ${n}`, worth: 1 + (n % 3) }));
    const deck = random.Shuffle(cards);
    const each = (make) => Array.from({ length: ctx.numPlayers }, make);
    const hands = each(() => deck.splice(0, 3));
    // The bids are undefined, which is not JSON.
    const bids = each(() => undefined);
    return { goal: data?.goal ?? 12, deck, hands, bids, coins: each(() => 0), whispers: 0 };
  }),

  playerView: viewFn(({ G, ctx, playerID }) => ({
    ...G,
    deck: G.deck.length,
    hands: G.hands.map((hand, id) => (String(id) === playerID ? hand : hand.length)),
    bids: ctx.phase === "bidding" ? null : G.bids,
  })),

  phases: {
    bidding: {
      start: true,
      next: "trading",
      moves: { bid: { move: bid, redact: true, client: false, ignoreStaleStateID: true } },
      turn: { activePlayers: ActivePlayers.ALL_ONCE },
      endIf: fn(({ G }) => G.bids.every(Number.isInteger)),
    },
    trading: {
      moves: {
        sell: { move: sell, undoable: fn(({ G }) => G.lastWorth < 3) },
        draw: { move: draw, undoable: false, client: false },
        tax,
        whisper: {
          move: whisper,
          redact: takesContext ? ({ G }) => G.whispers % 2 === 1 : true,
          noLimit: true,
        },
      },
      turn: {
        moveLimit: takesContext ? undefined : 4,
        maxMoves: 4,
        order: {
          first: fn(({ G }) => G.bids.indexOf(Math.max(...G.bids))),
          next: fn(({ ctx }) => (ctx.playOrderPos + 1) % ctx.numPlayers),
        },
        onBegin: fn(({ G, random }) => {
          G.weather = [random.D6(), ...random.Die(3, 2), random.Number()];
        }),
        stages: { pay: { moves: { pay: { move: pay, redact: true, client: false } } } },
      },
    },
  },

  endIf: fn(({ G, ctx }) => {
    if (ctx.turn < 14 && G.coins.every((coins) => coins < G.goal)) return undefined;
    return { winner: String(G.coins.indexOf(Math.max(...G.coins))) };
  }),

  ai: {
    // It lists every form of item, and moves of every phase.
    enumerate: (G, _, playerID) => [
      { move: "bid", args: 1 },
      ...G.hands[playerID].map((_, index) => ({ move: "sell", args: [index] })),
      { move: "tax" },
      { type: "MAKE_MOVE", payload: { type: "pay", args: [0], playerID } },
      { event: "pass" },
      { type: "GAME_EVENT", payload: { type: "endStage", playerID } },
      { event: "endPhase" },
      // This would give the deck away, if it could see it.
      ...(Array.isArray(G.deck) ? [{ move: "tax", args: [G.deck] }] : []),
    ],
  },
});
