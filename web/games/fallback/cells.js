// The grid that a script's `board` describes.

import { createPicker } from "../../match/picker.js";
import { classes, h } from "../../ui/dom.js";
import { clamp } from "../../ui/viewport.js";
import { coloursOf } from "./colours.js";
import { moveKey } from "./words.js";

/** @import { BoardCell, OtherMove } from "../../../clients/js/src/index.js" */
/** @import { Look, Point } from "../../ui/grid.js" */

/** @typedef {{ move: OtherMove, points: Point[] }} Choice A move, and every cell that offers it. */

/** Longer text wraps, and is cut off where the cell ends. */
const MOST_LETTERS_ON_A_LINE = 4;
const letters = new Intl.Segmenter();

/**
 * Counts as a reader would, to whom an emoji is one, and stops once the text is long.
 * @param {string} text
 */
function lengthOf(text) {
  if (text.length < 2) return text.length;
  let count = 0;
  for (const _ of letters.segment(text)) if (++count > MOST_LETTERS_ON_A_LINE) break;
  return count;
}

/**
 * @param {BoardCell} cell
 * @param {{ move: Choice | null, sent: boolean }} choice
 * @returns {Look}
 */
function lookOf(cell, { move, sent }) {
  const { text = "", color, label } = cell;
  const length = lengthOf(text);
  const isLong = length > MOST_LETTERS_ON_A_LINE;
  return {
    classes: classes(text ? "text" : color ? "disc" : "bare", isLong && "long", sent && "sent"),
    label: `${label || text || color || "empty"}${move ? ", playable" : ""}`,
    text,
    tooltip: isLong ? text : undefined,
    variables: { ...coloursOf(cell), "--letters": String(length) },
  };
}

/**
 * @param {BoardCell[][]} rows
 * @returns {Map<string, Choice>} By `moveKey`.
 */
function choicesOn(rows) {
  const choices = new Map();
  for (const [y, row] of rows.entries()) {
    for (const [x, { move }] of row.entries()) {
      if (!move) continue;
      const key = moveKey(move);
      if (!choices.has(key)) choices.set(key, { move, points: [] });
      choices.get(key).points.push({ x, y });
    }
  }
  return choices;
}

/**
 * @param {HTMLElement} board Is told the grid's size, to choose its own width by.
 * @param {{ play: (move: OtherMove) => Promise<void>, signal: AbortSignal }} context
 */
export function createCells(board, { play, signal }) {
  /** @type {BoardCell[][]} */ let rows = [];
  /** @type {Map<string, Choice>} */ let choices = new Map();
  /** @type {ReturnType<typeof createPicker<Choice>> | null} */ let picker = null;
  let size = "";
  let resized = new AbortController();
  const element = h("div", { class: "cells" });

  /** @param {Point} point */
  const cellAt = ({ x, y }) => rows[y]?.[x] ?? {};
  /** @type {(choice: Choice, point: Point) => boolean} */
  const covers = ({ points }, { x, y }) => points.some((at) => at.x === x && at.y === y);

  /**
   * A grid has one size, so another size takes a new grid, which inherits the keyboard's place.
   * @param {number} width
   * @param {number} height
   */
  function resize(width, height) {
    const { x, y } = picker?.grid.cursor ?? { x: 0, y: 0 };
    const hadFocus = element.contains(document.activeElement);
    resized.abort();
    resized = new AbortController();
    picker = null;
    element.hidden = width === 0;
    element.replaceChildren();
    if (element.hidden) return;
    picker = createPicker({
      label: "Board",
      columns: width,
      rows: height,
      moveAt(point) {
        const { move } = cellAt(point);
        return move && choices.get(moveKey(move));
      },
      cellOf: ({ points }) => points[0] ?? { x: 0, y: 0 },
      covers,
      lookOf: (point, { move, sent }) =>
        lookOf(cellAt(point), { move, sent: sent !== null && covers(sent, point) }),
      play: ({ move }) => play(move),
      signal: AbortSignal.any([signal, resized.signal]),
    });
    picker.grid.cursor = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
    board.style.setProperty("--columns", String(width));
    board.style.setProperty("--rows", String(height));
    element.append(picker.grid.frame);
    if (hadFocus) picker.focus();
  }

  return {
    element,
    focus: () => picker?.focus(),
    /** @param {OtherMove} move */
    offers: (move) => choices.has(moveKey(move)),
    /** @param {Point} point */
    reveal: (point) => picker?.grid.reveal(point),
    offersAny: () => choices.size > 0,
    /**
     * @param {{ board?: BoardCell[][], moveCount: number }} game
     * @param {boolean} isMyTurn
     * @param {OtherMove | undefined} hinted
     */
    show(game, isMyTurn, hinted) {
      const next = game.board ?? [];
      // The picker goes to a hint that is a new object, so the choices last as long as the board.
      if (next !== rows || isMyTurn !== choices.size > 0) choices = choicesOn(isMyTurn ? next : []);
      rows = next;
      const [width, height] = [rows[0]?.length ?? 0, rows.length];
      if (size !== `${width} ${height}`) resize(width, height);
      size = `${width} ${height}`;
      const isWordy = rows.some((row) => row.some(({ text = "" }) => lengthOf(text) > 2));
      board.classList.toggle("wordy", isWordy);
      picker?.show(game, hinted && choices.get(moveKey(hinted)));
    },
  };
}
