// Makes a gridhall script of a boardgame.io game. Bundle it with the game and its boardgame.io.

import { activeSeats, play } from "./play.js";
import { usualResult } from "./result.js";
import { Rules } from "./rules.js";
import { hasSecrets, legalMovesOf, showMove, viewOf } from "./views.js";

/** @import { Game, Move } from "../game.js" */
/** @import { Definition, Settings, State, View } from "./types.js" */

const MOST_SEATS = 8;

/**
 * @param {Definition} game
 * @param {Settings} settings
 * @returns {Game<State, Move, View>}
 */
export function fromBoardgameIo(game, settings) {
  if (typeof game !== "object" || game === null || typeof settings?.kind !== "string") {
    throw new TypeError('call it as fromBoardgameIo(game, { kind: "my-game" })');
  }
  const { kind, name = game.name ?? kind, players = playersOf(game), result, board } = settings;
  const rules = new Rules(game);

  return {
    kind,
    name,
    players,
    options: { setupData: { description: "What the game's setup is given" } },
    setup({ players, options, random, refuse }) {
      const setupData = options.setupData ?? undefined;
      const fault = game.validateSetupData?.(setupData, players);
      if (fault !== undefined) refuse("invalid_setup_data", String(fault));
      return { position: rules.begin(players, setupData, random), stateID: 0, undo: [], redo: [] };
    },
    toMove: (state) => activeSeats(rules, state.position),
    play: (state, context) => play(rules, state, context),
    result({ position: { G, ctx } }) {
      if (ctx.gameover === undefined) return null;
      return result?.(ctx.gameover, { G, ctx }) ?? usualResult(ctx);
    },
    view: (state, seat) => viewOf(rules, state, seat),
    showMove,
    ...(game.ai?.enumerate && { legalMoves: (state, seat) => legalMovesOf(rules, state, seat) }),
    ...(!hasSecrets(rules) && { secrets: false }),
    ...(board && { board }),
  };
}

/**
 * A game that names no limits gets boardgame.io's default of two, as many are written for no more.
 * @param {Definition} game
 */
function playersOf({ minPlayers, maxPlayers }) {
  if (minPlayers > MOST_SEATS) throw new RangeError(`gridhall seats at most ${MOST_SEATS} players`);
  const max = Math.min(maxPlayers || (minPlayers ? MOST_SEATS : 2), MOST_SEATS);
  return { min: minPlayers || Math.min(2, max), max };
}
