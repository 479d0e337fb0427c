// The benchmark's tic-tac-toe as a plain script. Like boardgame.io's, it does not list its moves.

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

/** @type {import("../../clients/js/src/game.js").Game<{ cells: (number | null)[], turn: number }>} */
export default {
  kind: "plain",
  setup: () => ({ cells: Array(9).fill(null), turn: 0 }),
  toMove: (state) => [state.turn],
  play(state, { seat, move, refuse }) {
    // For the benchmark of stalls.
    while (move.type === "hang");
    const cell = move.x + 3 * move.y;
    if (state.cells[cell] !== null) refuse("cell_taken", "that cell is not free");
    state.cells[cell] = seat;
    state.turn = 1 - seat;
  },
  result({ cells, turn }) {
    const mover = 1 - turn;
    const isWon = LINES.some((line) => line.every((cell) => cells[cell] === mover));
    if (isWon) return { winner: mover, reason: "line" };
    return cells.includes(null) ? null : { draw: true, reason: "full" };
  },
};
