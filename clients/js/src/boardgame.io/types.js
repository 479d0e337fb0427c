// The shapes that the adapter and the transport share. boardgame.io's own types are not used, as
// they differ between its versions and it may not be installed.

/** @import { Cell, Result } from "../game.js" */

/**
 * A game of any version of boardgame.io.
 * @typedef {{ [member: string]: any }} Definition
 */

/**
 * @typedef {{ numPlayers: number, turn: number, phase: string | null, currentPlayer: string,
 *   activePlayers: Record<string, string | null> | null, gameover?: any }} Ctx
 */

/**
 * All that boardgame.io's reducer reads of a game in progress.
 * @typedef {{ G: any, ctx: Ctx, plugins: Record<string, { data?: any }> }} Position
 */

/**
 * @typedef {object} Action
 * @property {string} type `move`, `event`, `plugin`, `undo` or `redo`.
 * @property {string} name
 * @property {unknown[]} args
 */

/**
 * An action as others see it, with what boardgame.io's log would say of it.
 * @typedef {object} ShownAction
 * @property {string} type
 * @property {string} [name]
 * @property {unknown[] | null} [args] Null if they are redacted.
 * @property {number} stateID
 * @property {number} turn
 * @property {string | null} phase
 * @property {unknown} [metadata]
 */

/**
 * A way back or forward: the position that it leads to as JSON, and whose action it crosses.
 * @typedef {{ to: string, playerID: string, move?: string | undefined }} Step
 */

/**
 * What gridhall stores.
 * @typedef {object} State
 * @property {Position} position
 * @property {number} stateID
 * @property {Step[]} undo Oldest first.
 * @property {Step[]} redo Furthest first.
 * @property {Omit<ShownAction, "type" | "name" | "args"> & { redact?: boolean }} [last]
 */

/**
 * What a seat or a spectator sees. `plugins` holds the game's own plugins, if it has any.
 * @typedef {{ G: any, ctx: Ctx, stateID: number, plugins?: Position["plugins"] }} View
 */

/**
 * @typedef {object} Settings
 * @property {string} kind The game's name in the API.
 * @property {string} [name] Its name on the page. By default, the game's own `name`.
 * @property {number | { min: number, max: number }} [players] By default, the game's `minPlayers`
 *   and `maxPlayers`, or else 2.
 * @property {(gameover: any, position: { G: any, ctx: Ctx }) => Result | null | undefined} [result]
 *   Reads `ctx.gameover`. If it returns nothing, the usual reading applies.
 * @property {(view: View, seat: number | null) => readonly (readonly Cell[])[]} [board] The grid
 *   that gridhall's page draws.
 */

export {};
