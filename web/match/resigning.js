// Asks before a resignation, and says truly what it will cost.

import { confirmed } from "../ui/notices.js";
import { isEvent } from "./history.js";
import { filledSeats, isPlayedAlone, isSolo } from "./seats.js";

/** @typedef {import("../../clients/js/src/index.js").Table<string>} Table */

/** @param {Table} table */
export const resignLabel = ({ game }) => (isSolo(game) ? "Give up" : "Resign");

/** @param {Table} table */
const seatsLeft = ({ game }) => filledSeats(game).filter((seat) => !game.out.includes(seat));

/**
 * Only the history tells, and nearly always within its first few moves.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function hasEveryoneMoved(table, signal) {
  const unmoved = new Set(seatsLeft(table));
  for await (const entry of table.moves({ signal })) {
    if (!isEvent(entry)) unmoved.delete(entry.seat);
    if (unmoved.size === 0) return true;
  }
  return false;
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 * @returns {Promise<{ consequence: string, mayChange?: boolean }>}
 */
async function stakes(table, signal) {
  const { game } = table;
  if (game.tournamentId) return { consequence: "It counts as a loss. You stay in the tournament." };
  if (game.status === "paused") {
    // A pause hides the history.
    return { consequence: "It counts as a loss, unless you have not made a move yet." };
  }
  if (await hasEveryoneMoved(table, signal)) return { consequence: "It counts as a loss." };
  if (isSolo(game)) return { consequence: "You have not made a move, so it will not count." };
  if (seatsLeft(table).length > 2 && !isPlayedAlone(game)) {
    return {
      consequence: "It counts as a loss if the others can play on, or once all have moved.",
    };
  }
  const consequence = "Not everyone has moved, so the game is called off and counts for nobody.";
  return { consequence, mayChange: true };
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal Aborted when there is nothing left to resign.
 */
export function createResigning(table, signal) {
  /** @type {{ consequence: string, version: number, outdated: AbortController } | null} */
  let asked = null;

  /** Takes back an open question if the game has made its words false. */
  async function review() {
    const [question, { version }] = [asked, table.game];
    if (!question || question.version === version || question.outdated.signal.aborted) return;
    // Words that cannot be checked are not left standing.
    const now = await stakes(table, signal).catch(() => null);
    if (now?.consequence === question.consequence) {
      question.version = Math.max(question.version, version);
    } else {
      question.outdated.abort("The game has moved on, so leaving it may cost something else now.");
    }
  }

  async function ask() {
    const { version } = table.game;
    const { consequence, mayChange } = await stakes(table, signal);
    const action = resignLabel(table);
    const question = { consequence, version, outdated: new AbortController() };
    const words = { question: `${action}?`, consequence, action };
    const answer = confirmed(words, signal, question.outdated.signal);
    asked = question;
    review();
    const isSure = await answer;
    asked = null;
    // A move that the page has yet to hear of could turn a free exit into a loss.
    if (isSure) await table.resign({ version: mayChange ? question.version : undefined });
  }

  return { ask, review };
}
