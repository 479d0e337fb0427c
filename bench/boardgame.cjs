// Tic-tac-toe on boardgame.io's own server, with its default in-memory store.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** @typedef {{ cells: (string | null)[] }} Board */

/** @type {import("boardgame.io").Game<Board>} */
const tictactoe = {
  name: "tictactoe",
  disableUndo: true,
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place({ G, playerID }, cell) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf({ G, ctx }) {
    if (LINES.some((line) => line.every((cell) => G.cells[cell] === ctx.currentPlayer))) {
      return { winner: ctx.currentPlayer };
    }
    return G.cells.includes(null) ? undefined : { draw: true };
  },
};

// `run` would listen on every interface, so the app is bound here.
const { app } = Server({ games: [tictactoe], origins: [] });
const listener = app.server.listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${listener.address().port}/`);
});
