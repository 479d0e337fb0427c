// Any JSON, in a line of words.

import { wordsOf } from "../../ui/format.js";

/** @import { OtherMove } from "../../../clients/js/src/index.js" */

/**
 * @param {unknown} value
 * @returns {value is object}
 */
export const isCompound = (value) => typeof value === "object" && value !== null;

/**
 * @param {unknown} value
 * @returns {string}
 */
export function valueWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!isCompound(value)) return String(value ?? "none");
  /** @param {unknown} part */
  const inner = (part) => (isCompound(part) ? `(${valueWords(part)})` : valueWords(part));
  const parts = Array.isArray(value)
    ? value.map(inner)
    : Object.entries(value).map(([name, part]) => `${wordsOf(name).toLowerCase()} ${inner(part)}`);
  return parts.join(", ") || "none";
}

/**
 * "Pass", "Take 2" or "Place: x 2, y 3".
 * @param {OtherMove} move
 */
export function moveWords({ type, ...fields }) {
  const { name, args } = fields;
  // A boardgame.io move or event is a call. Once made, it has a `stateID` and may hide its `args`.
  const isCall = ["move", "event"].includes(type) && (Array.isArray(args) || "stateID" in fields);
  if (isCall && typeof name === "string") return phrase(name, Array.isArray(args) ? args : []);
  return phrase(type, fields);
}

/**
 * @param {string} verb
 * @param {object} details
 */
function phrase(verb, details) {
  const values = Object.values(details);
  if (values.length === 0) return wordsOf(verb);
  const speaksForItself = values.length === 1 && ["string", "number"].includes(typeof values[0]);
  return `${wordsOf(verb)}${speaksForItself ? ` ${values[0]}` : `: ${valueWords(details)}`}`;
}

/**
 * Equal for equal moves, in whatever order their fields come.
 * @param {OtherMove} move
 */
export function moveKey(move) {
  return JSON.stringify(move, (_, part) =>
    isCompound(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}
