// Two players take turns to mark a cell. Three in a row wins.

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const MARKS = ["X", "O"];

export default {
  kind: "KIND",
  name: "NAME",
  players: { min: 2, max: 2 },

  // The state is plain JSON. For chance, use random.int(n) and random.shuffle(array).
  setup: ({ random }) => ({ cells: Array(9).fill(null), turn: random.int(2) }),

  // The seats that may move now, numbered from 0.
  toMove: (state) => [state.turn],

  // Optional. It gives the game an engine, hints, buttons and a test by random play.
  legalMoves: (state) =>
    state.cells.flatMap((owner, cell) => (owner === null ? [{ type: "mark", cell }] : [])),

  // Changes the state in place. A player can send anything, so check it.
  play(state, { seat, move, refuse }) {
    if (move.type !== "mark" || !Number.isInteger(move.cell)) {
      refuse("bad_move", 'a move is {"type":"mark","cell":0}');
    }
    if (state.cells[move.cell] !== null) refuse("not_free", "that cell is not free");
    state.cells[move.cell] = seat;
    state.turn = 1 - seat;
  },

  // Null until the game is over.
  result({ cells }) {
    for (const [a, b, c] of LINES) {
      const isLine = cells[a] !== null && cells[a] === cells[b] && cells[a] === cells[c];
      if (isLine) return { winner: cells[a], reason: "line" };
    }
    return cells.includes(null) ? null : { draw: true, reason: "full" };
  },

  // Optional. The rows of cells that the page draws, and the move that a click makes.
  board: ({ cells }) =>
    [0, 3, 6].map((first) =>
      [first, first + 1, first + 2].map((cell) =>
        cells[cell] === null ? { move: { type: "mark", cell } } : { text: MARKS[cells[cell]] },
      ),
    ),

  // Everyone sees the whole state. To keep secrets, add view(state, seat).
};
