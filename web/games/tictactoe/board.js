import { lastMoveOf } from "../../match/last-move.js";
import { createPicker } from "../../match/picker.js";
import { classes, h } from "../../ui/dom.js";
import { samePoint } from "../../ui/grid.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Point } from "../../ui/grid.js" */
/** @typedef {T.Game<"tictactoe">} Game */

/** @type {NonNullable<import("../module.js").GameModule<"tictactoe">["board"]>} */
export function createBoard(game, { table, play, signal }) {
  const { size } = game.options;
  let latest = latestCell(game, game);

  const picker = createPicker({
    label: "Tic-tac-toe board",
    columns: size,
    rows: size,
    moveAt: (point) =>
      table?.isMyTurn ? game.state.legalMoves.find((move) => samePoint(move, point)) : null,
    cellOf: (move) => move,
    lookOf(point, { move, sent }) {
      const mark = markAt(game, point, sent);
      const won = game.state.winningLine?.some((cell) => samePoint(cell, point));
      const isLatest = samePoint(point, sent ?? latest);
      const notes = [mark ?? "empty", won && "winning line", move?.type === "slide" && "can slide"];
      return {
        classes: classes(mark, move?.type, won && "won", isLatest && "latest"),
        label: notes.filter(Boolean).join(", "),
      };
    },
    play,
    signal,
  });
  const { grid } = picker;
  grid.cursor = { x: Math.floor(size / 2), y: Math.floor(size / 2) };
  const strike = h("div", { class: "strike" });
  grid.frame.append(strike);
  const element = h("div", { class: "board tictactoe", "--columns": size }, grid.frame);

  return {
    element,
    focus: picker.focus,
    show(next, hint) {
      if (next.moveCount !== game.moveCount) latest = latestCell(game, next);
      game = next;
      element.dataset.mine = "xo"[table?.seat ?? -1] ?? "";
      strikeThrough(strike, game.state.winningLine);
      picker.show(game, hint?.move);
    },
  };
}

/**
 * What a cell holds, with a move that is still on its way to the server drawn as made.
 * @param {Game} game
 * @param {Point} point
 * @param {T.Hint<"tictactoe">["move"] | null} [sent]
 */
function markAt({ state, turn }, point, sent) {
  const mark = state.rows[point.y]?.[point.x];
  const mover = "xo"[turn ?? 0];
  if (samePoint(point, sent)) return sent?.type === "place" ? mover : undefined;
  if (mark !== ".") return mark;
  return sent?.type === "slide" ? mover : undefined;
}

/**
 * Where the last move put a mark. A slide names only the cell that it left, which has to do unless
 * the version before leaves no doubt where the piece went.
 * @param {Game} before
 * @param {Game} after
 * @returns {Point | null}
 */
function latestCell(before, after) {
  const move = lastMoveOf(after, "place", "slide");
  if (move?.type !== "slide" || after.moveCount <= before.moveCount) return move;
  const mark = "xo"[after.lastMove?.seat ?? 0];
  const appeared = after.state.rows.flatMap((row, y) =>
    [...row].flatMap((now, x) =>
      now === mark && before.state.rows[y]?.[x] !== now ? { x, y } : [],
    ),
  );
  return appeared.length === 1 ? (appeared[0] ?? move) : move;
}

/**
 * @param {HTMLElement} strike
 * @param {Point[] | null} line
 */
function strikeThrough(strike, line) {
  const ordered = line?.toSorted((a, b) => a.y - b.y || a.x - b.x) ?? [];
  const [from, to] = [ordered[0], ordered.at(-1)];
  strike.hidden = !from;
  if (!from || !to) return;
  const [across, down] = [to.x - from.x, to.y - from.y];
  const shape = { ...from, length: Math.hypot(across, down), angle: Math.atan2(down, across) };
  for (const [name, value] of Object.entries(shape)) {
    strike.style.setProperty(`--${name}`, String(value));
  }
}
