import { lastMoveOf } from "../../match/last-move.js";
import { createPicker } from "../../match/picker.js";
import { classes, h } from "../../ui/dom.js";
import { samePoint } from "../../ui/grid.js";

const [COLUMNS, ROWS] = [7, 6];

/** @type {Record<string, string>} */
export const DISCS = { x: "red", o: "yellow" };

/** @type {NonNullable<import("../module.js").GameModule<"fourinarow">["board"]>} */
export function createBoard(game, { table, seat, play, signal }) {
  const myDisc = () => DISCS[seat() ? "o" : "x"];
  /** @type {(move: { type: "drop", x: number }) => { x: number, y: number }} */
  const landingOf = ({ x }) => ({ x, y: game.state.rows.findLastIndex((row) => row[x] === ".") });

  function latestDisc() {
    const move = lastMoveOf(game, "drop");
    return move && { x: move.x, y: landingOf(move).y + 1 };
  }

  const picker = createPicker({
    label: "Four in a row board",
    noun: "column",
    columns: COLUMNS,
    rows: ROWS,
    moveAt: ({ x }) =>
      table?.isMyTurn ? game.state.legalMoves?.find((move) => move.x === x) : null,
    cellOf: landingOf,
    lookOf(point, { sent }) {
      const isSent = samePoint(point, sent && landingOf(sent));
      const disc = isSent ? myDisc() : DISCS[game.state.rows[point.y]?.[point.x] ?? "."];
      const isLatest = sent ? isSent : samePoint(point, latestDisc());
      const won = game.state.winningLine?.some((cell) => samePoint(cell, point));
      const notes = [disc ?? "empty", won && "winning line", isLatest && "last move"];
      return {
        classes: classes(disc, won && "won", isLatest && "latest"),
        label: notes.filter(Boolean).join(", "),
      };
    },
    play,
    signal,
  });
  picker.grid.cursor = { x: Math.floor(COLUMNS / 2), y: ROWS - 1 };
  const element = h("div", { class: "board fourinarow" }, picker.grid.frame);

  return {
    element,
    focus: picker.focus,
    show(next, hint) {
      game = next;
      element.dataset.disc = myDisc();
      picker.show(game, hint?.move);
    },
  };
}
