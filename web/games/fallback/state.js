// Any JSON, laid out to be read.

import { h } from "../../ui/dom.js";
import { wordsOf } from "../../ui/format.js";
import { isCompound, valueWords } from "./words.js";

/** @import { Fields } from "../../../clients/js/src/index.js" */

const BOARD_NAME = /(rows|board|grid|cells|squares)$/i;
const LONGEST_TOKEN = 4;

/**
 * What matters most in a view, and the rest. Of a boardgame.io game, that is `G` and the phase.
 * @param {Fields} view
 * @returns {{ main: object, rest: object }}
 */
export function splitView(view) {
  const { G, ...rest } = view;
  if (!isCompound(G) || !isCompound(view.ctx)) return { main: view, rest: {} };
  const { phase } = /** @type {Fields} */ (view.ctx);
  const isPhased = typeof phase === "string" && !Array.isArray(G);
  return { main: isPhased ? { phase: wordsOf(phase), ...G } : G, rest };
}

/**
 * Something short, such as a card or a mark.
 * @param {unknown} item
 */
const isToken = (item) => !isCompound(item) && [...valueWords(item)].length <= LONGEST_TOKEN;

/**
 * Strings of one length are the rows of a board only by their name, or by the dots and hashes of
 * empty cells. Otherwise they are as likely to be cards.
 * @param {unknown[]} items
 * @param {string} name
 */
function areRows(items, name) {
  const lengths = new Set(items.map((item) => (typeof item === "string" ? [...item].length : 0)));
  const [width = 0] = lengths;
  if (items.length < 2 || lengths.size > 1 || width < 2) return false;
  if (width === 2) return name === "rows";
  return BOARD_NAME.test(name) || /[.#]{2}/.test(items.join(""));
}

/**
 * A board kept as lists of marks, or as one list that makes a square. Empty cells of the second
 * kind show their index, which is what its moves will name.
 * @param {unknown[]} items
 * @param {string} name
 */
function drawSheet(items, name) {
  if (!BOARD_NAME.test(name)) return null;
  const side = Math.sqrt(items.length);
  const isSquare = Number.isInteger(side) && side > 2 && items.every(isToken);
  const rows = isSquare
    ? Array.from({ length: side }, (_, y) => items.slice(y * side, (y + 1) * side))
    : items;
  /** @type {(row: unknown) => row is unknown[]} */
  const isRow = (row) => Array.isArray(row) && row.every(isToken);
  if (rows.length === 0 || !rows.every(isRow)) return null;
  /** @type {(item: unknown, index: number) => HTMLElement} */
  const cell = (item, index) =>
    h("td", {}, item === null ? isSquare && h("small", {}, `${index}`) : valueWords(item));
  const lines = rows.map((row, y) =>
    h("tr", {}, ...row.map((item, x) => cell(item, y * side + x))),
  );
  return h("div", { class: "squares", tabindex: 0 }, h("table", {}, ...lines));
}

/**
 * @param {unknown} value
 * @param {string} [name] The field that holds it.
 * @returns {HTMLElement | string}
 */
export function drawValue(value, name = "") {
  if (!isCompound(value)) return valueWords(value);
  if (!Array.isArray(value)) {
    const entries = Object.entries(value).map(([name, part]) =>
      h("div", {}, h("dt", {}, wordsOf(name)), h("dd", {}, drawValue(part, name))),
    );
    return entries.length ? h("dl", {}, ...entries) : valueWords(value);
  }
  // It takes the focus so that the keyboard can scroll a wide one.
  if (areRows(value, name)) return h("pre", { tabindex: 0 }, value.join("\n"));
  const sheet = drawSheet(value, name);
  if (sheet) return sheet;
  if (value.length > 0 && value.every((item) => typeof item === "string" && isToken(item))) {
    return h("ul", { class: "tiles" }, ...value.map((item) => h("li", {}, item)));
  }
  if (!value.some(isCompound)) return valueWords(value);
  return h("ol", { start: 0 }, ...value.map((item) => h("li", {}, drawValue(item))));
}
