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

/** @param {OtherMove} move */
export function moveWords({ type, ...fields }) {
  return Object.keys(fields).length ? `${wordsOf(type)}: ${valueWords(fields)}` : wordsOf(type);
}
