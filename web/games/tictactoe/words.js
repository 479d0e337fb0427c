import { nameOf, plural } from "../../ui/format.js";
import { placeName } from "../../ui/grid.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Status } from "../index.js" */
/** @typedef {T.Game<"tictactoe">} Game */

/** @param {Game} game */
export function describe({ options: { size, winLength, variant, level } }) {
  const rules = variant === "slide" ? "sliding" : size > 3 && `${winLength} in a row`;
  return [`${size}×${size}`, rules, level && `${level} engine`].filter(Boolean).join(" · ");
}

/**
 * @param {Game} game
 * @param {number | null} seat
 * @returns {Status}
 */
export function status(game, seat) {
  const { result, state, turn, options } = game;
  const name = (/** @type {number | null} */ wanted) =>
    nameOf(game.players.find((player) => player.seat === wanted));
  if (!result) {
    const slides = `A draw in ${plural(state.slidesLeft ?? 0, "slide")}.`;
    const isSliding = state.mode === "slide";
    if (turn !== seat) {
      return { headline: `${name(turn)} to move`, detail: isSliding ? slides : "" };
    }
    const detail = isSliding
      ? `Slide a piece into the gap. ${slides}`
      : `Make a line of ${options.winLength}.`;
    return { headline: "Your move", detail, mood: "active" };
  }
  if (result.winner === null) {
    const isFull = result.reason === "board_full";
    return { headline: "A draw", detail: isFull ? "The board is full." : "The slides ran out." };
  }
  const lost = seat !== null && seat !== result.winner;
  const loser = lost ? "You" : name(1 - result.winner);
  /** @type {Partial<Record<typeof result.reason, string>>} */
  const details = {
    line: `${state.winningLine?.length} in a row.`,
    blocked: `${loser} had no piece to slide.`,
    resigned: `${loser} resigned.`,
    timeout: `${loser} ran out of time.`,
  };
  const headline = seat === result.winner ? "You win" : `${name(result.winner)} wins`;
  return { headline, detail: details[result.reason] ?? "", mood: lost ? "bad" : "good" };
}

/** @param {T.Hint<"tictactoe">} hint */
export function explain({ move, reason }) {
  const why = {
    wins_now: "It wins at once.",
    forced_win: "It wins against any defence.",
    blocks: "Your opponent would win there.",
    holds_draw: "With best play it is a draw.",
    delays_loss: "With best play you lose, but this lasts longest.",
    best_found: "Nothing is proven, but the engine likes it best.",
  };
  return `Try ${placeName(move)}. ${why[reason]}`;
}
