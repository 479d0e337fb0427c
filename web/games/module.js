// What a game's folder provides. The views and the match know no more of a game than this.

/** @import * as T from "../../clients/js/src/index.js" */

/**
 * Whatever a module leaves out comes from `fallback/`, or from the match.
 * @template {string} K
 * @typedef {object} GameModule
 * @property {K} kind
 * @property {string} [blurb]
 * @property {() => HTMLElement} [poster] Decoration, which scales to its container.
 * @property {QuickStart<K>[]} [quickStarts]
 * @property {() => Setup} [setup] The fields for the game's own options.
 * @property {(game: T.Game<K>) => T.Options<K>} [nextOptions] For "New game", if not the same.
 * @property {(game: T.GameSummary<K>) => Words} [describe] The game's own options.
 * @property {(options: T.Fields) => string} [nameRanking] Names a leaderboard by its options.
 * @property {(game: T.Game<K>) => string} [whyUnranked] If its own rules made a solo game so.
 * @property {((seat: number) => HTMLElement) | null} [emblem] What marks a seat's name plate. With
 *   null, the game has no plates.
 * @property {(game: T.Game<K>, seat: number) => number | undefined} [score] For the name plate.
 * @property {(game: T.Game<K>, seat: number | null) => Partial<Status>} [status] Its own words for
 *   a game that is under way, or that its own rules have ended. A solo game words resigning too.
 * @property {(game: T.Game<K>, mover: string) => string} [tell] The last move, for a screen reader.
 * @property {(hint: T.Hint<K>) => string} [explain]
 * @property {(game: T.Game<K>, context: BoardContext<K>) => Board<K>} [board]
 */

/**
 * A kind that the server offers, with every part that the page needs to play it.
 * @typedef {GameModule<string> & Fallback & { info: T.KindInfo }} Offering
 */

/** @typedef {Required<Pick<GameModule<string>, "blurb" | "poster" | "setup" | "describe" | "emblem" | "explain" | "board">>} Fallback */

/**
 * @template {string} K
 * @typedef {{ label: string, options: T.Options<K> }} QuickStart
 */

/** @typedef {Record<string, string>} Values What a form holds. */

/**
 * @typedef {object} Setup
 * @property {HTMLElement[]} fields
 * @property {(values: Values) => void} [adapt] Called when a field changes, to
 *   show and limit the others.
 * @property {(values: Values) => T.Fields} options
 */

/** @typedef {(string | false | null | undefined)[]} Words Phrases, of which empty ones are dropped. */
/** @typedef {{ headline: string, detail: string, mood?: "good" | "bad" | "active" }} Status */

/**
 * @template {string} K
 * @typedef {object} BoardContext
 * @property {T.Table<K> | null} table Null in a replay, where nothing ticks or can be played.
 * @property {() => number | null} seat The viewer's, in a replay too.
 * @property {(move: T.Move<K>) => Promise<void>} play Resolves once the answer has been shown.
 * @property {AbortSignal} signal
 */

/**
 * @template {string} K
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {HTMLElement} [aside] Statistics, settings and help, shown beside the board.
 * @property {(game: T.Game<K>, hint: T.Hint<K> | null) => void} show
 * @property {() => void} focus
 */

export {};
