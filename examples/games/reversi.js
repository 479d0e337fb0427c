// Reversi: trap a line of your opponent's discs between two of your own, and it turns over.
// A game with no secrets, and a `board` for the page to draw.

/** @import { Cell, Game } from "../../clients/js/src/game.js" */

/**
 * @typedef {object} State
 * @property {string[]} rows Top first, with `b` for black, `w` for white and `.` for empty.
 * @property {number} turn Seat 0 is black.
 * @property {number[]} scores Each seat's discs. The page puts `scores` on the name plates.
 * @property {{ x: number, y: number } | null} latest The disc that was placed last.
 */

/** @typedef {{ type: "place", x: number, y: number }} Place */
/** @typedef {Place | { type: "pass" }} Move */

const SIZE = 8;
const DISCS = "bw";
const COLORS = ["black", "white"];

// The engine asks for moves thousands of times a turn, so they are found in one string: the rows,
// with a wall between them. A direction is then a single number, and no line can wrap round.
const WIDTH = SIZE + 1;
const STEPS = [-WIDTH - 1, -WIDTH, -WIDTH + 1, -1, 1, WIDTH - 1, WIDTH, WIDTH + 1];
const WALL = "|";

/**
 * How many discs one placed at `from` would trap in one direction.
 * @param {string} squares
 * @param {number} from
 * @param {number} step
 * @param {number} seat
 */
function trapped(squares, from, step, seat) {
  let count = 0;
  while (squares[from + (count + 1) * step] === DISCS[1 - seat]) count++;
  return squares[from + (count + 1) * step] === DISCS[seat] ? count : 0;
}

/**
 * Where a seat can place a disc.
 * @param {string[]} rows
 * @param {number} seat
 * @param {number} [enough] Stops the search at this many.
 */
function placements(rows, seat, enough = Infinity) {
  const squares = rows.join(WALL);
  const theirs = DISCS[1 - seat];
  /** @type {Place[]} */
  const found = [];
  for (let at = squares.indexOf("."); at >= 0; at = squares.indexOf(".", at + 1)) {
    for (const step of STEPS) {
      if (squares[at + step] !== theirs || !trapped(squares, at, step, seat)) continue;
      found.push({ type: "place", x: at % WIDTH, y: Math.floor(at / WIDTH) });
      break;
    }
    if (found.length === enough) break;
  }
  return found;
}

/** @type {(rows: string[], seat: number) => boolean} */
const canPlace = (rows, seat) => placements(rows, seat, 1).length > 0;

/** @param {number} index */
const isOnBoard = (index) => Number.isInteger(index) && index >= 0 && index < SIZE;

/**
 * The rows after a disc is placed, or null if it may not be.
 * @param {string[]} rows
 * @param {Place} move
 * @param {number} seat
 */
function rowsAfter(rows, { x, y }, seat) {
  const [squares, at] = [rows.join(WALL), y * WIDTH + x];
  const won = [at];
  for (const step of STEPS) {
    for (let far = trapped(squares, at, step, seat); far > 0; far--) won.push(at + far * step);
  }
  if (squares[at] !== "." || won.length === 1) return null;
  let next = squares;
  for (const square of won) next = next.slice(0, square) + DISCS[seat] + next.slice(square + 1);
  return next.split(WALL);
}

/** @type {Game<State, Move>} */
export default {
  kind: "reversi",
  name: "Reversi",
  players: 2,

  setup: () => ({
    rows: [
      "........",
      "........",
      "........",
      "...wb...",
      "...bw...",
      "........",
      "........",
      "........",
    ],
    turn: 0,
    scores: [2, 2],
    latest: null,
  }),

  toMove: ({ turn }) => [turn],

  // A pass is a move, as the published counts of positions have it.
  legalMoves({ rows }, seat) {
    const moves = placements(rows, seat);
    return moves.length > 0 ? moves : [{ type: "pass" }];
  },

  // A player can send anything, so `play` checks every part of a move.
  play(state, { seat, move, refuse }) {
    if (move.type === "place") {
      const { x, y } = move;
      if (!isOnBoard(x) || !isOnBoard(y)) return refuse("off_board", "x and y go from 0 to 7");
      const rows = rowsAfter(state.rows, move, seat);
      if (!rows)
        return refuse("traps_nothing", "a disc must go on an empty square and trap a line");
      const squares = rows.join("");
      state.rows = rows;
      state.scores = [squares.split("b").length - 1, squares.split("w").length - 1];
      state.latest = { x, y };
    } else if (move.type !== "pass") {
      return refuse("malformed", "a move is a place or a pass");
    } else if (canPlace(state.rows, seat)) {
      return refuse("must_place", "you may pass only when you cannot place a disc");
    }
    state.turn = 1 - seat;
  },

  result({ rows, turn, scores: [black = 0, white = 0] }) {
    if (canPlace(rows, turn) || canPlace(rows, 1 - turn)) return null;
    if (black === white) return { draw: true, reason: "equal_discs" };
    return { winner: black > white ? 0 : 1, reason: "most_discs" };
  },

  // The page draws this. A cell with a `color` and no `text` is a disc.
  board({ rows, turn, latest }, seat) {
    const moves = seat === turn ? placements(rows, turn) : [];
    return rows.map((row, y) =>
      [...row].map(
        /** @returns {Cell<Move>} */
        (disc, x) => {
          const isLatest = latest?.x === x && latest.y === y;
          const background = isLatest ? "#7dbb66" : (x + y) % 2 ? "#319060" : "#369966";
          const move = moves.find((move) => move.x === x && move.y === y);
          if (move) return { background, text: "•", color: COLORS[turn], label: "empty", move };
          if (disc === ".") return { background };
          const color = COLORS[DISCS.indexOf(disc)];
          return { background, color, label: isLatest ? `${color}, last move` : color };
        },
      ),
    );
  },
};
