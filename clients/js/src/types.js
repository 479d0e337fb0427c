// Short names for the types in schema.ts, which is generated from the OpenAPI document.

/** @import { components, operations } from "./schema.js" */

/** @typedef {components["schemas"]} Schemas */
/** @typedef {Schemas["Account"]} Account */
/** @typedef {Schemas["Session"]} Session */
/** @typedef {Schemas["Profile"]} Profile */
/** @typedef {Schemas["Credentials"]} Credentials */
/** @typedef {Schemas["NewCredentials"]} NewCredentials */
/** @typedef {Schemas["Player"]} Player */
/** @typedef {Schemas["Leaderboard"]} Leaderboard */
/** @typedef {Schemas["Standing"]} Standing */
/** @typedef {Schemas["RefereeReport"]} RefereeReport */
/** @typedef {Schemas["Game"]["kind"]} Kind */
/** @typedef {operations["getLeaderboard"]["parameters"]["path"]["name"]} LeaderboardName */
/** @typedef {NonNullable<operations["listGames"]["parameters"]["query"]>} GamesQuery */
/** @typedef {operations["listMoves"]["responses"][200]["content"]["application/json"]} MovesPage */
/** @typedef {MovesPage["items"][number]} PastMove */

/**
 * A game at one version. Checking `kind` narrows `options` and `state`.
 * @template {Kind} [K=Kind]
 * @typedef {Extract<Schemas["Game"], { kind: K }>} Game
 */

/**
 * @template {Kind} [K=Kind]
 * @typedef {NonNullable<Extract<Schemas["NewGame"], { kind: K }>["options"]>} Options
 */

/**
 * @template {Kind} [K=Kind]
 * @typedef {Extract<Schemas["Hint"], { kind: K }>} Hint
 */

/**
 * @template {Kind} [K=Kind]
 * @typedef {Hint<K>["move"] | Schemas["MatchMove"]} Move
 */

/** @typedef {{ signal?: AbortSignal | undefined }} Abortable */

export {};
