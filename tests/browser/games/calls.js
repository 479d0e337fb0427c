// The state and moves of a boardgame.io game, with a long list of moves.

const call = (name, ...args) => ({ type: "move", name, args });

export default {
  kind: "calls",
  players: 1,
  setup: () => ({
    G: { cells: Array(9).fill(null), hand: ["7H", "TS", "2C"] },
    ctx: { numPlayers: 1, turn: 1, currentPlayer: "0", phase: "opening" },
  }),
  toMove: () => 0,
  legalMoves: ({ G }) => [
    ...G.cells.flatMap((cell, index) => (cell === null ? [call("clickCell", index)] : [])),
    { type: "event", name: "endTurn", args: [] },
    ...Array.from({ length: 144 }, (_, at) => call("build", Math.floor(at / 12), at % 12)),
  ],
  play({ G }, { move }) {
    if (move.name === "clickCell") G.cells[move.args[0]] = "X";
  },
  result: () => null,
  view: (state) => state,
  showMove: (move) => ({ ...move, stateID: 0, turn: 1, phase: "opening" }),
};
