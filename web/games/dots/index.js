import { lastMoveOf } from "../../match/last-move.js";
import { seatToken } from "../../match/plates.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { createBoard } from "./board.js";
import { cellOf, drawingOf, LETTERS, nameOfCell, partAt } from "./layout.js";

function poster() {
  const drawing = { right: ["0.", "11", ".0"], down: ["10.", ".01"], boxes: ["0.", ".1"] };
  const cells = Array.from({ length: 25 }, (_, index) => {
    const { part, owner } = partAt(drawing, { x: index % 5, y: Math.floor(index / 5) });
    const { classes, text } = drawingOf(part, owner);
    return h("div", { class: `cell ${classes}` }, text);
  });
  return h("div", { class: "picture dots", "--columns": 5 }, ...cells);
}

/** @returns {import("../module.js").Setup} */
function setup() {
  const side = { type: "number", min: 2, max: 10, value: 4 };
  const across = field("Boxes across", { ...side, name: "width" }, "2 to 10");
  const down = field("Boxes down", { ...side, name: "height" }, "2 to 10");
  return {
    fields: [h("div", { class: "row" }, across, down)],
    options: ({ width, height }) => ({ width: Number(width), height: Number(height) }),
  };
}

/** @type {import("../module.js").GameModule<"dots">} */
export const dots = {
  kind: "dots",
  blurb: "Draw a line, close a box, and go again. For two to four players.",
  poster,
  setup,
  describe: ({ options: { width, height } }) => [`${width}×${height}`],
  emblem: (seat) => seatToken(seat, LETTERS.charAt(seat), LETTERS.charAt(seat)),
  score: ({ state }, seat) => state.scores[seat],
  status({ result, state, turn, lastMove }, seat) {
    const scores = state.scores.toSorted((a, b) => b - a);
    if (result) return { detail: `The score is ${scores.join("–")}.` };
    if (turn !== seat) return {};
    return {
      detail: lastMove?.seat === seat ? "You closed a box, so draw again." : "Draw a line.",
    };
  },
  tell(game, mover) {
    const move = lastMoveOf(game, "draw");
    return move ? `${mover} drew the ${nameOfCell(cellOf(move), game.options)}.` : "";
  },
  explain: () => "Try the dashed line. The engine would.",
  board: createBoard,
};
