// What boardgame.io's server and client check before its reducer sees an action. The details of a
// refusal hold only what the player sent or can see.

import { isActionType, isUndoOrRedo } from "./actions.js";

/** @import { Move, Refuse } from "../game.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Action, Ctx, State } from "./types.js" */

/**
 * @param {Move} move
 * @param {Refuse} refuse
 * @returns {Action}
 */
export function readAction({ type, name, args = [], stateID }, refuse) {
  if (!isActionType(type)) refuse("malformed", "`type` must be move, event, plugin, undo or redo");
  if (stateID !== undefined && !Number.isInteger(stateID)) {
    refuse("malformed", "`stateID` must be a whole number");
  }
  if (isUndoOrRedo(type)) return { type, name: type, args: [] };
  if (typeof name !== "string") refuse("malformed", "`name` must be a string");
  if (!Array.isArray(args)) refuse("malformed", "`args` must be an array");
  return { type, name, args };
}

/**
 * The code and detail with which to refuse an action that is not on offer, or else nothing.
 * @param {Rules} rules
 * @param {Ctx} ctx
 * @param {Action} action
 * @param {string} playerID
 * @returns {[string, string] | undefined}
 */
export function whyUnavailable(rules, ctx, { type, name, args }, playerID) {
  if (type === "move" && !rules.moveNamed(ctx, name, playerID)) {
    return ["unavailable_move", "you have no move of that name in this phase and stage"];
  }
  if (type === "event" && !rules.allowsEvent(name)) {
    return ["unavailable_event", "the game's `events` do not let players send that event"];
  }
  if (type === "event" && name === "setPhase") {
    const [phase] = args;
    const isKnown =
      typeof phase === "string" && Object.hasOwn(rules.definition.phases ?? {}, phase);
    if (phase && !isKnown) return ["invalid_event", "the game has no phase of that name"];
  }
  if (type === "plugin" && !rules.plugins.some((plugin) => plugin.name === name && plugin.action)) {
    return ["unavailable_plugin", "the game has no plugin of that name that takes actions"];
  }
  return undefined;
}

/**
 * Whether the sender had not yet seen the latest action, and that matters.
 * @param {Rules} rules
 * @param {State} state
 * @param {Move} move
 * @param {string} playerID
 */
export function isStale(rules, state, { type, name, stateID }, playerID) {
  if (stateID === undefined || stateID === state.stateID) return false;
  const move = type === "move" && rules.moveNamed(state.position.ctx, name, playerID);
  return !move?.ignoreStaleStateID;
}
