import { lastMoveOf } from "../../match/last-move.js";
import { createPicker } from "../../match/picker.js";
import { playerAt } from "../../match/seats.js";
import { classes, h } from "../../ui/dom.js";
import { samePoint } from "../../ui/grid.js";
import { cellOf, drawingOf, nameOfCell, partAt } from "./layout.js";

const NAMES = { dot: "dot", right: "line across", down: "line down", box: "box" };

/** @type {NonNullable<import("../module.js").GameModule<"dots">["board"]>} */
export function createBoard(game, { table, seat, play, signal }) {
  const [columns, rows] = [2 * game.options.width + 1, 2 * game.options.height + 1];

  const picker = createPicker({
    label: "Dots and boxes board",
    noun: "line",
    columns,
    rows,
    nameOf: (point) => nameOfCell(point, game.options),
    moveAt: (point) =>
      table?.isMyTurn
        ? game.state.legalMoves?.find((move) => samePoint(cellOf(move), point))
        : null,
    cellOf,
    lookOf(point, { sent }) {
      const latest = sent ?? lastMoveOf(game, "draw");
      const isLatest = samePoint(point, latest && cellOf(latest));
      const { part, owner: stored } = partAt(game.state, point);
      const owner = sent && isLatest ? seat() : stored;
      const drawing = drawingOf(part, owner);
      const whose = owner === null ? "free" : `taken by ${playerAt(game, owner)?.name}`;
      const notes = [NAMES[part], part !== "dot" && whose, isLatest && "last move"];
      return {
        text: drawing.text,
        classes: classes(drawing.classes, isLatest && "latest"),
        label: notes.filter(Boolean).join(", "),
      };
    },
    play,
    signal,
  });
  picker.grid.cursor = { x: 1, y: 0 };

  return {
    element: h(
      "div",
      { class: "board dots", "--columns": columns, "--rows": rows },
      picker.grid.frame,
    ),
    focus: picker.focus,
    show(next, hint) {
      game = next;
      picker.show(game, hint?.move);
    },
  };
}
