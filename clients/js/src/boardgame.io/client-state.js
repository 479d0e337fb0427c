// A gridhall game, in the shapes that boardgame.io's Client holds.

import { throughJson } from "./json.js";

/** @import { Game } from "../types.js" */
/** @import { View } from "./types.js" */

/** @param {Game<string>} game */
export function stateOf({ state, result }) {
  // A move that the client tries may change this in place, and the original is needed to roll back.
  const { G, ctx, plugins, stateID } = throughJson(/** @type {View} */ (state));
  const endedOutside = result && ctx.gameover === undefined;
  return {
    G,
    ctx: endedOutside ? { ...ctx, gameover: gameoverOf(result) } : ctx,
    // The client's reducer needs these to try a move. It discards any try that used chance.
    plugins: { random: { data: { seed: "0" } }, log: { data: {} }, ...plugins },
    _stateID: stateID,
    _undo: [],
    _redo: [],
  };
}

/**
 * For an end that the rules know nothing of, such as a resignation or a timeout.
 * @param {NonNullable<Game<string>["result"]>} result
 */
function gameoverOf({ outcome, winner, reason }) {
  if (typeof winner === "number") return { winner: String(winner), reason };
  return { [outcome]: true, reason };
}

/**
 * An entry for each seat, which has no name while the seat is free.
 * @param {Game<string>} game
 */
export function matchDataOf({ state, players, out }) {
  return Array.from({ length: /** @type {View} */ (state).ctx.numPlayers }, (_, id) => {
    const player = players.find(({ seat }) => seat === id);
    return player ? { id, name: player.name, isConnected: !out.includes(id) } : { id };
  });
}
