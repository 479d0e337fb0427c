// What a script says of itself, read once when it is installed.

import { isObject, Misshapen, reject, toJson } from "./shapes.js";

const REQUIRED = ["setup", "toMove", "play", "result"];
const OPTIONAL = ["legalMoves", "view", "showMove", "board", "leave"];
const MEMBERS = [...REQUIRED, ...OPTIONAL, "kind", "name", "players", "options", "secrets"];

/** @param {unknown} game */
export function manifestOf(game) {
  if (!isObject(game)) reject("the default export must be the game, as an object", game);
  checkMembers(game);
  const { kind, name = kind, players = 2, options } = game;
  if (typeof kind !== "string") reject("kind must be a string", kind);
  if (typeof name !== "string" || !/^[^\p{Cc}\p{Cs}]{1,60}$/u.test(name.trim())) {
    reject("name must be one line of 1 to 60 characters", name);
  }
  const { min, max } = isObject(players) ? players : { min: players, max: players };
  if (![min, max].every((count) => Number.isInteger(count) && count >= 0 && count < 256)) {
    reject("players must be {min, max}, or one number", players);
  }
  if (options !== undefined && !isObject(options)) reject("options must be an object", options);
  const manifest = {
    kind,
    name: name.trim(),
    players: { start: min, end: max },
    options: options && Object.fromEntries(Object.entries(options).map(describeOption)),
    hasSecrets: hasSecrets(game),
    listsMoves: Boolean(game.legalMoves),
    canLeave: Boolean(game.leave),
  };
  return toJson(manifest, "the game");
}

/** @param {{ view?: unknown, secrets?: unknown }} game */
export const hasSecrets = (game) => Boolean(game.view) && game.secrets !== false;

/** @param {Record<string, unknown>} game */
function checkMembers(game) {
  if (!game.play && (game.moves || game.phases)) {
    throw new Misshapen("this is a boardgame.io game; export fromBoardgameIo(game, { kind })");
  }
  // A misspelt `view` would give every secret away.
  for (const key of Object.keys(game)) {
    const plain = (/** @type {string} */ name) => name.toLowerCase().replace(/_|s$/g, "");
    const meant = key === "playerView" ? "view" : MEMBERS.find((m) => plain(m) === plain(key));
    if (meant && !(meant in game)) throw new Misshapen(`\`${key}\` should be \`${meant}\``);
  }
  for (const name of [...REQUIRED, ...OPTIONAL.filter((member) => game[member] !== undefined)]) {
    const member = game[name];
    if (typeof member !== "function") reject(`${name} must be a function`, member);
    if (member.constructor !== Function) {
      throw new Misshapen(`${name} cannot be async or a generator`);
    }
  }
  if (game.secrets && !game.view) throw new Misshapen("a game with secrets needs a view");
}

/**
 * An option is its schema, or only its default.
 * @param {[string, unknown]} option
 */
function describeOption([name, given]) {
  const schema = isObject(given) ? given : { default: given };
  const usual = schema.default;
  const type = Number.isInteger(usual) ? "integer" : Array.isArray(usual) ? "array" : typeof usual;
  return [name, usual === undefined || usual === null ? schema : { type, ...schema }];
}
