// Any JSON, laid out to be read.

import { h } from "../../ui/dom.js";
import { wordsOf } from "../../ui/format.js";
import { isCompound, valueWords } from "./words.js";

/**
 * Strings of one length are, by the API's custom, the rows of a board.
 * @param {unknown[]} items
 */
function areRows(items) {
  const lengths = new Set(items.map((item) => (typeof item === "string" ? [...item].length : 0)));
  return items.length > 1 && lengths.size === 1 && !lengths.has(0) && !lengths.has(1);
}

/**
 * @param {unknown} value
 * @returns {HTMLElement | string}
 */
export function drawValue(value) {
  if (!isCompound(value)) return valueWords(value);
  if (!Array.isArray(value)) {
    const entries = Object.entries(value).map(([name, part]) =>
      h("div", {}, h("dt", {}, wordsOf(name)), h("dd", {}, drawValue(part))),
    );
    return entries.length ? h("dl", {}, ...entries) : valueWords(value);
  }
  // It takes the focus so that the keyboard can scroll a wide one.
  if (areRows(value)) return h("pre", { tabindex: 0 }, value.join("\n"));
  if (!value.some(isCompound)) return valueWords(value);
  return h("ol", { start: 0 }, ...value.map((item) => h("li", {}, drawValue(item))));
}
