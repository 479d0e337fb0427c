import { classes, h } from "../../ui/dom.js";
import { Grid, placeName, samePoint } from "../../ui/grid.js";
import { watchTouch } from "../../ui/touch.js";
import { createDashboard } from "./dashboard.js";
import { lookOfChance, lookOfFace } from "./faces.js";
import { watchMouse } from "./mouse.js";
import { createTools } from "./tools.js";
import { isCleared } from "./words.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Point } from "../../ui/grid.js" */
/** @import { Intent } from "./mouse.js" */
/** @typedef {T.Hint<"minesweeper">["move"]} CellMove */

/** @type {Partial<Record<CellMove["type"], string>>} */
const FACE_AFTER = { flag: "F", question: "?", clear: "#" };

/** @type {Record<string, Intent | "question">} */
const KEYS = { enter: "open", " ": "open", f: "mark", q: "question" };

/** @param {T.Game<"minesweeper">} game */
function lastCellOf({ lastMove }) {
  const move = lastMove?.move;
  return move && "x" in move ? /** @type {Point} */ (move) : null;
}

/** @param {string} face */
const isOpen = (face) => /\d/.test(face);

/** @type {(a: Point, b: Point) => boolean} */
const touches = (a, b) => Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;

/** @type {NonNullable<import("../module.js").GameModule<"minesweeper">["board"]>} */
export function createBoard(game, { table, play, signal }) {
  const { width: columns, height: rows } = game.options;
  /** @type {Set<CellMove>} Sent and not yet answered, oldest first. */
  const unanswered = new Set();
  /** @type {Point | null} */ let held = null;
  /** Whether lifting the finger now would mark the held cell, which is then drawn as marked. */
  let willMark = false;
  let hasFoundPlace = false;
  /** @type {T.Hint<"minesweeper"> | null} */ let hint = null;

  const canPlay = () => table?.isMyTurn === true;

  /**
   * The server's face for a cell, with the marks that are still on their way.
   * @param {Point} point
   */
  function faceAt(point) {
    let face = game.state.rows[point.y]?.[point.x] ?? "#";
    if (face === "*" && isCleared(game)) return "F";
    if (isOpen(face) || game.status !== "playing") return face;
    for (const move of unanswered) {
      if (samePoint(move, point)) face = FACE_AFTER[move.type] ?? face;
    }
    return face;
  }

  /** @param {Point} point */
  function isPressed(point) {
    if (held && (isOpen(faceAt(held)) ? touches : samePoint)(held, point)) return true;
    for (const move of unanswered) {
      if (move.type === "reveal" && samePoint(move, point)) return true;
      if (move.type === "chord" && touches(move, point)) return true;
    }
    return false;
  }

  /** @param {Point} point */
  function lookOf(point) {
    const isMarking = willMark && samePoint(held, point);
    const face = (isMarking && FACE_AFTER[moveFor("mark", faceAt(point))]) || faceAt(point);
    const chance = hint?.chances[point.y]?.[point.x] ?? null;
    const look = chance === null ? lookOfFace(face) : lookOfChance(face, chance);
    const pressed = "#?".includes(face) && isPressed(point);
    const hinted = samePoint(point, hint?.move);
    const isLatest = !table && samePoint(point, lastCellOf(game));
    const names = [pressed && "pressed", hinted && "hinted", isLatest && "latest"];
    const label = isLatest ? `${look.label}, last move` : look.label;
    return { ...look, classes: classes(look.classes, ...names, isMarking && "marking"), label };
  }

  /**
   * A click that can have no effect is a move too, since the server counts it in the efficiency.
   * @param {Intent | "question"} intent
   * @param {string} face
   * @returns {CellMove["type"]}
   */
  function moveFor(intent, face) {
    switch (intent) {
      case "open":
        return isOpen(face) ? "chord" : "reveal";
      case "mark":
        if (face === "#" || isOpen(face)) return "flag";
        return face === "F" && tools.usesQuestionMarks() ? "question" : "clear";
      case "question":
        return face === "?" ? "clear" : "question";
      case "chord":
        return "chord";
    }
  }

  /**
   * @param {Intent | "question"} intent
   * @param {Point} point
   */
  async function act(intent, { x, y }) {
    grid.cursor = { x, y };
    if (!canPlay()) return;
    const move = { type: moveFor(intent, faceAt({ x, y })), x, y };
    unanswered.add(move);
    grid.repaint();
    await play(move);
    unanswered.delete(move);
    commentary.textContent = `${placeName(move)}: ${lookOfFace(faceAt(move)).label}`;
    grid.repaint();
  }

  const grid = new Grid({
    label: "Minefield",
    columns,
    rows,
    lookOf,
    onKey(key, point) {
      const intent = KEYS[key.toLowerCase()];
      if (intent) act(intent, point);
      return intent !== undefined;
    },
    signal,
  });
  const tools = createTools(grid.viewport, game.options);
  const dashboard = createDashboard(table, tools, signal);
  const commentary = h("p", { class: "unseen", role: "status" });

  /**
   * Flag mode swaps what a click or tap and a long press do to a covered cell.
   * @type {(point: Point, isLong: boolean) => Intent}
   */
  const intentAt = (point, isLong) =>
    isLong !== tools.isFlagMode() && !isOpen(faceAt(point)) ? "mark" : "open";

  /** @param {Point | null} point */
  function press(point, isLong = false) {
    held = canPlay() ? point : null;
    willMark = held !== null && isLong && intentAt(held, true) === "mark";
    grid.repaint();
  }
  watchMouse(
    grid,
    {
      act: (intent, point) => act(intent === "open" ? intentAt(point, false) : intent, point),
      isOpen: (point) => isOpen(faceAt(point)),
      press,
    },
    signal,
  );
  watchTouch(
    grid,
    {
      tap: (point) => act(intentAt(point, false), point),
      longPress: (point) => act(intentAt(point, true), point),
      press,
      zoom: tools.zoom,
    },
    signal,
  );

  /** A replay follows each move. A game opens where it was left, and then the player scrolls it. */
  function findPlace() {
    const last = lastCellOf(game);
    if (last && !(table && hasFoundPlace)) {
      grid.cursor = { x: last.x, y: last.y };
      grid.reveal(last);
    }
    // The last move of a game that was paused or given up is read later.
    hasFoundPlace ||= last !== null || game.moveCount === 0;
  }

  return {
    element: h(
      "div",
      { class: "board minesweeper", "--columns": columns, "--rows": rows },
      dashboard.bar,
      grid.frame,
      commentary,
    ),
    aside: dashboard.aside,
    focus: () => grid.element.focus({ preventScroll: true }),
    show(next, nextHint) {
      const isNewHint = nextHint !== hint;
      [game, hint] = [next, nextHint];
      grid.frame.classList.toggle("paused", game.status === "paused");
      grid.frame.classList.toggle("live", canPlay());
      dashboard.show(game);
      findPlace();
      if (hint && isNewHint) grid.goTo(hint.move);
      else grid.repaint();
    },
  };
}
