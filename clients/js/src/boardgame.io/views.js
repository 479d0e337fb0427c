// All that leaves the server. Each is built from named parts, so nothing else can slip out.

import { fromEnumerated, isUndoOrRedo } from "./actions.js";
import { whyUnavailable } from "./checks.js";
import { throughJson } from "./json.js";

/** @import { Move } from "../game.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Action, Position, State, View } from "./types.js" */

/**
 * Whether the state holds anything that an engine could cheat by reading.
 * @param {Rules} rules
 */
export function hasSecrets({ definition, plugins, allMoves }) {
  return (
    definition.playerView !== undefined ||
    definition.seed !== undefined ||
    plugins.some((plugin) => plugin.playerView) ||
    allMoves.some((move) => move?.redact)
  );
}

/**
 * @param {Rules} rules
 * @param {State} state
 * @param {number | null} seat
 * @returns {View}
 */
export function viewOf(rules, { position, stateID }, seat) {
  const playerID = seat === null ? null : String(seat);
  const view = { G: visibleG(rules, position, playerID), ctx: position.ctx, stateID };
  if (rules.plugins.length === 0) return view;

  const { G, ctx } = position;
  const plugins = rules.plugins.map(({ name, playerView }) => {
    const { data } = position.plugins[name] ?? { data: {} };
    const context = { G, ctx, game: rules.definition, data, playerID };
    return [name, { data: playerView ? throughJson(playerView(context)) : data }];
  });
  return { ...view, plugins: Object.fromEntries(plugins) };
}

/**
 * The list is shown to the player, so it is made from what the player can see.
 * @param {Rules} rules
 * @param {State} state
 * @param {number} seat
 * @returns {Move[]}
 */
export function legalMovesOf(rules, { position }, seat) {
  const { ai, playerView } = rules.definition;
  const { ctx } = position;
  const playerID = String(seat);
  // A `playerView` may strip its argument in place.
  const G = visibleG(rules, playerView ? throughJson(position) : position, playerID);
  /** @type {Action[]} */
  const listed = (ai.enumerate(G, ctx, playerID) ?? []).map(fromEnumerated);
  return throughJson(listed.filter((action) => !whyUnavailable(rules, ctx, action, playerID)));
}

/**
 * @param {Move} move
 * @param {number} by
 * @param {number | null} seat
 * @param {State} state
 * @returns {Move}
 */
export function showMove({ type, name, args = [] }, by, seat, { last }) {
  const { redact, ...facts } = last ?? {};
  if (isUndoOrRedo(type)) return { type, ...facts };
  // boardgame.io tells nobody what was sent to a plugin.
  const isHidden = (redact || type === "plugin") && seat !== by;
  return { type, name, args: isHidden ? null : args, ...facts };
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {string | null} playerID
 */
function visibleG(rules, { G, ctx }, playerID) {
  const { playerView } = rules.definition;
  return playerView ? throughJson(rules.call(playerView, { G, ctx, playerID })) : G;
}
