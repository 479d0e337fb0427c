// The games that the page offers, and what each must provide. The views know no more than this.

import { minesweeper } from "./minesweeper/index.js";
import { tictactoe } from "./tictactoe/index.js";

/** @import * as T from "../../clients/js/src/index.js" */

/**
 * @template {T.Kind} K
 * @typedef {object} GameModule
 * @property {K} kind
 * @property {string} title
 * @property {string} blurb
 * @property {boolean} solo
 * @property {() => HTMLElement} poster Decoration, which scales to its container.
 * @property {{ label: string, options: T.Options<K> }[]} quickStarts
 * @property {() => Setup<K>} setup
 * @property {Ranking[]} rankings
 * @property {(game: T.Game<K>) => string} describe The options, in a line.
 * @property {(game: T.Game<K>, seat: number | null) => Status} status For a game that has begun.
 * @property {(hint: T.Hint<K>) => string} explain
 * @property {(game: T.Game<K>, context: BoardContext<K>) => Board<K>} board
 */

/**
 * @template {T.Kind} K
 * @typedef {object} Setup
 * @property {HTMLElement[]} fields
 * @property {(values: Record<string, string>, changed: string) => void} adapt Called when a field
 *   changes, to show and limit the others.
 * @property {(values: Record<string, string>) => T.Options<K>} options
 */

/** @typedef {{ name: T.LeaderboardName, label: string, unit: string, score: (score: number) => string }} Ranking */
/** @typedef {{ headline: string, detail: string, mood?: "good" | "bad" | "active" }} Status */

/**
 * @template {T.Kind} K
 * @typedef {object} BoardContext
 * @property {T.Table<K> | null} table Null in a replay, where nothing ticks or can be played.
 * @property {(move: T.Move<K>) => Promise<void>} play Resolves once the answer has been shown.
 * @property {AbortSignal} signal
 */

/**
 * @template {T.Kind} K
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {HTMLElement} [aside] Statistics, settings and help, shown beside the board.
 * @property {(game: T.Game<K>, hint: T.Hint<K> | null) => void} show
 * @property {() => void} focus
 */

/** @type {{ [K in T.Kind]: GameModule<K> }} */
const MODULES = { tictactoe, minesweeper };

/** Each is only ever given games of its own kind, which the types cannot follow. */
export const GAMES = /** @type {GameModule<T.Kind>[]} */ (Object.values(MODULES));

/** @param {T.Game} game */
export function moduleOf({ kind }) {
  return /** @type {GameModule<T.Kind>} */ (MODULES[kind]);
}
