// boardgame.io's log, made from a game's moves as its viewer is shown them.

import { isActionType, toRedux } from "./actions.js";

/** @import { Table } from "../table.js" */
/** @import { Game, PastMove } from "../types.js" */
/** @import { ShownAction } from "./types.js" */

/** The list of moves can only be read from its start, so a few are cheaper to fetch one by one. */
const MOST_FETCHED_SINGLY = 4;

export class ClientLog {
  /** @type {object[]} */
  #entries = [];
  #moveCount = 0;

  /** A copy, as the client takes a changed log to be a new array. */
  get entries() {
    return [...this.#entries];
  }

  /**
   * Adds the moves that led to `game`.
   * @param {Table<string>} table
   * @param {Game<string>} game
   * @param {AbortSignal} signal
   */
  async catchUp(table, { moveCount, lastMove }, signal) {
    if (moveCount - this.#moveCount > MOST_FETCHED_SINGLY) {
      for await (const past of table.moves({ limit: 100, signal })) {
        if (past.number > moveCount) break;
        this.#add(past);
      }
    }
    for (let number = this.#moveCount + 1; number < moveCount; number++) {
      this.#add((await table.at(number, { signal })).lastMove);
    }
    this.#add(lastMove);
  }

  /** @param {PastMove<string> | null} past */
  #add(past) {
    if (!past || past.number <= this.#moveCount) return;
    this.#moveCount = past.number;
    const move = /** @type {ShownAction | null} */ (past.move);
    // boardgame.io has no entry for a resignation, or for an action sent to a plugin.
    if (!move || !isActionType(move.type) || move.type === "plugin") return;
    const { stateID, turn, phase, metadata } = move;
    const entry = { action: toRedux(move, String(past.seat)), _stateID: stateID, turn, phase };
    this.#entries.push(metadata === undefined ? entry : { ...entry, metadata });
  }
}
