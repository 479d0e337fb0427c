// Short names for the types in schema.ts, which is generated from the OpenAPI document.

/** @import { components, operations } from "./schema.js" */

/** @typedef {components["schemas"]} Schemas */
/** @typedef {Schemas["Account"]} Account */
/** @typedef {Schemas["Session"]} Session */
/** @typedef {Schemas["Profile"]} Profile */
/** @typedef {Schemas["Credentials"]} Credentials */
/** @typedef {Schemas["NewCredentials"]} NewCredentials */
/** @typedef {Schemas["Player"]} Player */
/** @typedef {Schemas["Clock"]} Clock */
/** @typedef {Schemas["Rating"]} Rating */
/** @typedef {Schemas["RatingChange"]} RatingChange */
/** @typedef {Schemas["Leaderboard"]} Leaderboard */
/** @typedef {Schemas["Standing"]} Standing */
/** @typedef {Schemas["RefereeReport"]} RefereeReport */
/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {Schemas["Entrant"]} Entrant */
/** @typedef {Schemas["TournamentSummary"]} TournamentSummary */
/** @typedef {Schemas["Pairing"]} Pairing */
/** @typedef {Schemas["Game"]["kind"]} Kind */
/** @typedef {operations["getLeaderboard"]["parameters"]["path"]["name"]} LeaderboardName */
/** @typedef {NonNullable<operations["listGames"]["parameters"]["query"]>} GamesQuery */
/** @typedef {NonNullable<operations["listLobby"]["parameters"]["query"]>} LobbyQuery */
/** @typedef {operations["listMoves"]["responses"][200]["content"]["application/json"]} MovesPage */
/** @typedef {operations["listKinds"]["responses"][200]["content"]["application/json"]} KindsPage */
/** @typedef {KindsPage["items"][number]} KindInfo */

/**
 * A bundled kind, or one that a server has added. The `& {}` keeps an editor's suggestions.
 * @typedef {Kind | (string & {})} AnyKind
 */

/**
 * The options that every kind for several players takes.
 * @typedef {Pick<Game<"tictactoe">["options"], "players" | "opponent" | "level" | "first" | "moveSeconds" | "clock">} MatchOptions
 */

/**
 * Who a new game is for.
 * @typedef {object} Audience
 * @property {string[] | undefined} [invite] The names or ids of those to keep a seat for.
 * @property {boolean | undefined} [public] Whether the lobby lists it.
 */

// What is known of every kind, which is all that is known of one that is not bundled.

/** @typedef {{ [field: string]: unknown }} Fields */
/** @typedef {{ type: string } & Fields} OtherMove */
/** @typedef {Partial<MatchOptions> & Fields} OtherOptions */

/**
 * One cell of the `board` that a scripted game may describe.
 * @typedef {{ text?: string, color?: string, background?: string, label?: string, move?: OtherMove }} BoardCell
 */

/**
 * @template {AnyKind} K
 * @typedef {Omit<Schemas["Game"], "kind" | "options" | "state" | "lastMove" | "board"> & {
 *   kind: K,
 *   options: OtherOptions,
 *   state: { legalMoves?: OtherMove[] } & Fields,
 *   lastMove: PastMove<string> | null,
 *   board?: BoardCell[][],
 * }} OtherGame
 */

/**
 * A game at one version. Checking `kind` narrows `options` and `state`. Only scripts have a `board`.
 * @template {AnyKind} [K=Kind]
 * @typedef {K extends Kind
 *   ? Extract<Schemas["Game"], { kind: K }> & { board?: never }
 *   : OtherGame<K>} Game
 */

/**
 * A game without its `state` and `board`, which is enough for a list.
 * @template {AnyKind} [K=Kind]
 * @typedef {K extends unknown ? Omit<Game<K>, "state" | "board"> : never} GameSummary
 */

/** @typedef {"full" | "summary"} View */

/**
 * @template {AnyKind} K
 * @template {View} V
 * @typedef {V extends "summary" ? GameSummary<K> : Game<K>} Listed
 */

/**
 * @template {AnyKind} [K=Kind]
 * @typedef {K extends Kind
 *   ? NonNullable<Extract<Schemas["NewGame"], { kind: K }>["options"]>
 *   : OtherOptions} Options
 */

/**
 * @template {AnyKind} [K=Kind]
 * @typedef {K extends Kind
 *   ? Extract<Schemas["Hint"], { kind: K }>
 *   : { kind: K, version: number, move: OtherMove } & Fields} Hint
 */

/**
 * @template {AnyKind} [K=Kind]
 * @typedef {Hint<K>["move"] | Schemas["MatchMove"]} Move
 */

/**
 * @template {AnyKind} [K=Kind]
 * @typedef {K extends Kind
 *   ? Schemas["PastMove"]
 *   : Omit<Schemas["PastMove"], "move"> & { move: OtherMove | null }} PastMove
 */

/**
 * @template {AnyKind} [K=Kind]
 * @typedef {Omit<Schemas["NewTournament"], "kind" | "options"> & {
 *   kind: K,
 *   options: Options<K>,
 * }} NewTournament
 */

/** @typedef {{ signal?: AbortSignal | undefined }} Abortable */

export {};
