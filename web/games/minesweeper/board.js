import { classes, h } from "../../ui/dom.js";
import { Grid, placeName, samePoint } from "../../ui/grid.js";
import { createDashboard } from "./dashboard.js";
import { lookOfChance, lookOfFace } from "./faces.js";
import { watchMouse, watchTouch } from "./gestures.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Point } from "../../ui/grid.js" */
/** @import { Handlers, Intent } from "./gestures.js" */
/** @typedef {T.Hint<"minesweeper">["move"]} CellMove */

/** @type {Partial<Record<CellMove["type"], string>>} */
const FACE_AFTER = { flag: "F", question: "?", clear: "#" };

/** @type {Record<string, Intent | "question">} */
const KEYS = { enter: "open", " ": "open", f: "mark", q: "question" };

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
  /** @type {T.Hint<"minesweeper"> | null} */ let hint = null;

  const canPlay = () => table?.isMyTurn === true;

  /**
   * The server's face for a cell, with the marks that are still on their way.
   * @param {Point} point
   */
  function faceAt(point) {
    let face = game.state.rows[point.y]?.[point.x] ?? "#";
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
    const face = faceAt(point);
    const chance = hint?.chances[point.y]?.[point.x] ?? null;
    const look = chance === null ? lookOfFace(face) : lookOfChance(face, chance);
    const pressed = "#?".includes(face) && isPressed(point);
    const hinted = samePoint(point, hint?.move);
    return { ...look, classes: classes(look.classes, pressed && "pressed", hinted && "hinted") };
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
        return face === "F" && dashboard.usesQuestionMarks() ? "question" : "clear";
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
  const dashboard = createDashboard(table, (factor) => grid.zoom(factor), signal);
  const commentary = h("p", { class: "unseen", role: "status" });

  /** @type {Handlers} Flag mode swaps what a tap and a long press do to a covered cell. */
  const handlers = {
    act(intent, point) {
      const marks = intent === "open" && dashboard.isFlagMode() && !isOpen(faceAt(point));
      act(marks ? "mark" : intent, point);
    },
    longPress: (point) =>
      act(dashboard.isFlagMode() || isOpen(faceAt(point)) ? "open" : "mark", point),
    isOpen: (point) => isOpen(faceAt(point)),
    press(point) {
      held = canPlay() ? point : null;
      grid.repaint();
    },
  };
  watchMouse(grid, handlers, signal);
  watchTouch(grid, handlers);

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
      if (hint && isNewHint) grid.goTo(hint.move);
      else grid.repaint();
    },
  };
}
