// The board as a grid in which dots, lines and boxes alternate: the dot (x, y) is the cell (2x, 2y).

import { classes } from "../../ui/dom.js";
import { placeName } from "../../ui/grid.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Point } from "../../ui/grid.js" */
/** @typedef {Pick<T.Game<"dots">["state"], "right" | "down" | "boxes">} Drawing */
/** @typedef {T.Hint<"dots">["move"]} Line */

const PARTS = /** @type {const} */ ([
  ["dot", "right"],
  ["down", "box"],
]);

/** They tell the seats' boxes apart without colour. */
export const LETTERS = "ABCD";

/** @param {Line} line */
export function cellOf({ x, y, toward }) {
  return toward === "right" ? { x: 2 * x + 1, y: 2 * y } : { x: 2 * x, y: 2 * y + 1 };
}

/**
 * What a cell is, and the seat that has drawn or won it.
 * @param {Drawing} drawing
 * @param {Point} cell
 */
export function partAt({ right, down, boxes }, { x, y }) {
  const part = PARTS[y % 2 ? 1 : 0][x % 2 ? 1 : 0];
  const rows = { dot: [], right, down, box: boxes }[part];
  const mark = rows[Math.floor(y / 2)]?.[Math.floor(x / 2)] ?? ".";
  return { part, owner: mark === "." ? null : Number(mark) };
}

/**
 * @param {string} part
 * @param {number | null} owner
 */
export function drawingOf(part, owner) {
  return {
    classes: classes(part, owner !== null && `taken seat-${owner}`),
    text: (part === "box" && LETTERS[owner ?? -1]) || "",
  };
}

/**
 * A cell's place in words. Players count boxes, so lines and dots are named by the box beside them.
 * @param {Point} cell
 * @param {{ width: number, height: number }} size In boxes.
 */
export function nameOfCell({ x, y }, { width, height }) {
  const box = placeName({ x: Math.min(x >> 1, width - 1), y: Math.min(y >> 1, height - 1) });
  const side = classes(
    y % 2 === 0 && (y < 2 * height ? "top" : "bottom"),
    x % 2 === 0 && (x < 2 * width ? "left" : "right"),
  );
  return side ? `${side} of the box in ${box}` : box;
}
