// Who sits where, in a game of any kind.

import { listOf, nameOf } from "../ui/format.js";

/** @typedef {import("../../clients/js/src/index.js").Game<string>} Game */
/** @typedef {import("../../clients/js/src/index.js").GameSummary<string>} Summary */

/** @param {Summary} game */
export const seatCount = ({ options }) => options.players ?? 1;

/** @param {Summary} game */
export const isSolo = (game) => seatCount(game) === 1;

/** @param {Summary} game */
export const freeSeatCount = (game) => seatCount(game) - game.players.length;

/**
 * The free seats that are kept for nobody.
 * @param {Summary} game
 */
export const openSeatCount = (game) => freeSeatCount(game) - game.invited.length;

/**
 * Whether no other person can move in this game.
 * @param {Summary} game
 */
export const isPlayedAlone = (game) => isSolo(game) || game.players.some(({ engine }) => engine);

/**
 * A rematch keeps the options of a search, but its seats are reserved.
 * @param {Summary} game
 */
export function isSeeking({ status, options, invited }) {
  return status === "waiting" && options.opponent === "anyone" && invited.length === 0;
}

/**
 * A game that was called off never got going, unless it was its rules that stopped it.
 * @param {Summary} game
 */
export function hasReplay({ result, moveCount }) {
  // In a tournament, resigning before any move is a result.
  if (result?.reason === "resigned" && moveCount === 1) return false;
  return !!result && moveCount > 0 && (result.outcome !== "aborted" || result.reason === "stalled");
}

/**
 * Who has a seat, or is invited to it. Several engines are numbered, since they share a name.
 * @param {Summary} game
 * @param {number} seat
 */
export function playerAt({ players, invited }, seat) {
  const player = [...players, ...invited].find((other) => other.seat === seat);
  const engines = players.filter(({ engine }) => engine);
  if (!player?.engine || engines.length === 1) return player;
  return { ...player, name: `${player.name} ${engines.indexOf(player) + 1}` };
}

/**
 * The players in these seats, for a sentence that starts with them.
 * @param {Summary} game
 * @param {number[]} seats
 * @param {number | null} [viewer] The seat to call "You".
 */
export function namesAt(game, seats, viewer = null) {
  const others = seats.filter((seat) => seat !== viewer);
  const names = others.map((seat) => nameOf(playerAt(game, seat)));
  return listOf(others.length < seats.length ? ["You", ...names] : names);
}

/** @param {Summary} game */
export const filledSeats = ({ players }) => players.map(({ seat }) => seat);

/** @param {Summary} game */
export const keptSeats = ({ invited }) => invited.map(({ seat }) => seat);
