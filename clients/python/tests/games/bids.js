// Everyone bids at once, twice over. With `sealed`, nobody sees another's bid.
export default {
  kind: "bids",
  players: { min: 2, max: 4 },
  options: { sealed: true, padding: 0 },
  setup: ({ players, options }) => ({
    bids: Array.from({ length: players }, () => []),
    sealed: options.sealed,
    padding: "x".repeat(options.padding),
  }),
  toMove({ bids }) {
    const round = Math.min(...bids.map((own) => own.length));
    return bids.flatMap((own, seat) => (own.length === round ? [seat] : []));
  },
  legalMoves: () => [1, 2, 3].map((amount) => ({ type: "bid", amount })),
  play(state, { seat, move }) {
    state.bids[seat].push(move.amount);
  },
  view: ({ bids, sealed, padding }, seat) => ({
    bids: bids.map((own, by) => (sealed && by !== seat ? own.length : own)),
    padding,
  }),
  showMove: (move, by, seat, { sealed }) => (sealed && by !== seat ? null : move),
  result: ({ bids }) => (bids.every((own) => own.length === 2) ? { draw: true } : null),
};
