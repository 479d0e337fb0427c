// Draw offers, pauses and resignations are in the history, but a board should not notice them: its
// mark stays on the last move that was played, and a move that is being aimed stays aimed.

import { toastFailure } from "../ui/notices.js";
import { isEvent } from "./history.js";

/** @import { Table } from "../../clients/js/src/index.js" */
/** @import { Game } from "./seats.js" */

/**
 * Gives a function that shows a game as if no such event had followed its last move.
 * @param {Table<string>} history
 * @param {() => void} onFound Called when a last move that had to be read is known.
 * @param {AbortSignal} signal
 */
export function createPositions(history, onFound, signal) {
  /** @type {Map<number, Game["lastMove"]>} The last move that was played, by the count of moves. */
  const played = new Map([[0, null]]);
  /** @type {Set<number>} */
  const sought = new Set();

  /** @param {number} count */
  async function lookBackFrom(count) {
    sought.add(count);
    let earlier = count - 1;
    while (!played.has(earlier)) {
      const { lastMove } = await history.at(earlier, { signal });
      if (isEvent(lastMove)) earlier--;
      else played.set(earlier, lastMove);
    }
    played.set(count, played.get(earlier) ?? null);
    onFound();
  }

  /**
   * @param {Game} game
   * @returns {Game}
   */
  return (game) => {
    const count = game.moveCount;
    if (!isEvent(game.lastMove)) {
      played.set(count, game.lastMove);
      return game;
    }
    const lastMove = played.get(played.has(count) ? count : count - 1);
    if (lastMove === undefined) {
      // A pause hides the history.
      if (!sought.has(count) && game.status !== "paused") lookBackFrom(count).catch(toastFailure);
      return { ...game, lastMove: null };
    }
    played.set(count, lastMove);
    return { ...game, lastMove, moveCount: lastMove?.number ?? 0 };
  };
}
