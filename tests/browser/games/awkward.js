// A board that changes size, with one move on two cells, hostile text and colours, and a fault.

const MARKUP = "<img src=x onerror=alert(1)>";

export default {
  kind: "awk-ward_1",
  name: "<b>Awkward</b>",
  players: 1,
  setup: () => ({ size: 3, isOver: false, message: MARKUP }),
  toMove: () => 0,
  legalMoves: () => [
    { type: "grow", by: 1, why: "room" },
    ...["shrink", "crash", "object", "finish"].map((type) => ({ type })),
  ],
  play(state, { move, refuse }) {
    if (move.type === "grow") state.size++;
    if (move.type === "shrink") state.size = 2;
    if (move.type === "crash") state.nothing.here = 1;
    if (move.type === "object") refuse("constructor", "not now.");
    state.isOver = move.type === "finish";
  },
  result: ({ isOver }) => (isOver ? { winner: 0, reason: "constructor" } : null),
  board({ size }) {
    const cells = [
      { text: "+", move: { why: "room", by: 1, type: "grow" } },
      { text: "+", move: { type: "grow", by: 1, why: "room" } },
      { text: MARKUP },
      { text: "long ".repeat(40) + "W".repeat(60) },
      { text: "url", background: "url(/stolen)", color: "red; background: url(/stolen)" },
      { text: "var", background: "var(--brass)" },
      { text: "dark", background: "navy" },
      { text: "pale", background: "oklch(0.95 0.1 100)" },
      { text: "same", background: "white", color: "white" },
    ];
    const row = (y) => Array.from({ length: size }, (_, x) => cells[y * size + x] ?? null);
    return Array.from({ length: size }, (_, y) => row(y));
  },
};
