// How gridhall's moves and boardgame.io's actions name the same things.

/** @import { Move } from "../game.js" */

/** @type {Record<string, string>} */
const ACTION_TYPES = {
  move: "MAKE_MOVE",
  event: "GAME_EVENT",
  plugin: "PLUGIN",
  undo: "UNDO",
  redo: "REDO",
};

/** @param {string} type */
export const isActionType = (type) => Object.hasOwn(ACTION_TYPES, type);

/** @param {string} type */
export const isUndoOrRedo = (type) => type === "undo" || type === "redo";

/**
 * @param {{ type: string, name?: string, args?: unknown[] | null }} move
 * @param {string} playerID
 */
export function toRedux({ type, name, args = null }, playerID) {
  return { type: ACTION_TYPES[type], payload: { type: name ?? null, args, playerID } };
}

/**
 * @param {{ type: string, payload?: { type?: string, args?: unknown } }} action
 * @returns {Move}
 */
export function fromRedux({ type: wanted, payload }) {
  const type = Object.keys(ACTION_TYPES).find((type) => ACTION_TYPES[type] === wanted) ?? wanted;
  return isUndoOrRedo(type) ? { type } : { type, name: payload?.type, args: listOf(payload?.args) };
}

/**
 * Reads any of the three forms that `ai.enumerate` may list.
 * @param {any} item
 * @returns {Move}
 */
export function fromEnumerated(item) {
  if ("payload" in item) return fromRedux(item);
  const type = "move" in item ? "move" : "event";
  return { type, name: item[type], args: listOf(item.args) };
}

/**
 * boardgame.io lets a single argument stand for a list of one.
 * @param {unknown} args
 */
function listOf(args) {
  if (args === undefined) return [];
  return Array.isArray(args) ? args : [args];
}
