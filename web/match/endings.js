// How a game ended, in words.

import { ordinal, ratingOf, signed, wordsOf } from "../ui/format.js";
import { filledSeats, freeSeatCount, isSolo, namesAt, seatCount } from "./seats.js";

/** @import { Status } from "../games/module.js" */
/** @import { Game, Summary } from "./seats.js" */
/** @typedef {NonNullable<Game["result"]>} Result */

export const FORFEITS = new Map([
  ["resigned", "resigned"],
  ["timeout", "ran out of time"],
]);

/**
 * @param {Summary} game
 * @param {string} reason
 * @param {number | null} seat
 */
export function whyCalledOff(game, reason, seat) {
  if (game.tournamentId) {
    return reason === "stalled"
      ? "Its rules left nobody to move, so the tournament counts it as a draw."
      : "Both players forfeited, so the tournament counts it as a loss for both.";
  }
  const who = game.lastMove ? namesAt(game, [game.lastMove.seat], seat) : "A player";
  const early = isSolo(game)
    ? "before the first move, so it does not count."
    : "before everyone had moved, so it counts for nobody.";
  switch (reason) {
    case "resigned":
      if (game.invited.length > 0 && game.players.length === 1) {
        return `${who} withdrew the invitation.`;
      }
      if (freeSeatCount(game) > 0) return `${who} left before it began.`;
      return `${who} ${isSolo(game) ? "gave up" : "resigned"} ${early}`;
    case "timeout":
      return `Time ran out ${early}`;
    case "declined":
      return "The invitation was declined.";
    case "expired":
      return "It expired before its seats were filled.";
    case "abandoned":
      return game.options.opponent === "anyone" && game.invited.length === 0
        ? "The search ended, because a player in it was out of touch for too long."
        : "A player went away before it began.";
    case "stalled":
      return "Its rules left nobody to move, so it counts for nobody.";
    case "withdrawn": {
      const isMine = seat !== null && game.players.length === 1;
      return `${isMine ? "You were" : "A player was"} matched in another game, so this search ended.`;
    }
    default:
      return "It counts for nobody.";
  }
}

/**
 * @param {Summary} game
 * @param {Result} result
 * @param {number | null} seat
 * @returns {Omit<Status, "detail">}
 */
export function verdict(game, { places }, seat) {
  const leaders = filledSeats(game).filter((other) => places?.[other] === 1);
  const names = namesAt(game, leaders, seat);
  const mood = seat === null || leaders.includes(seat) ? "good" : "bad";
  if (leaders.length === 0) {
    return { headline: isSolo(game) && seat !== null ? "You lose" : "Nobody wins", mood: "bad" };
  }
  if (leaders.length === 1)
    return { headline: leaders[0] === seat ? "You win" : `${names} wins`, mood };
  if (leaders.length === seatCount(game)) return { headline: "A draw" };
  return { headline: `${names} share first place`, mood };
}

/**
 * @param {Summary} game
 * @param {Result} result
 * @param {number | null} seat
 */
export function cause(game, { reason, places }, seat) {
  if (reason === "agreed") return "The players agreed to a draw.";
  if (!FORFEITS.has(reason) || game.out.length === 0) return `${wordsOf(reason)}.`;
  // Of those who left, the last to go has the best place.
  const best = Math.min(...game.out.map((other) => places?.[other] ?? 0));
  const leavers = game.out.filter((other) => places?.[other] === best);
  return `${namesAt(game, leavers, seat)} ${FORFEITS.get(reason)}.`;
}

/**
 * @param {Result} result
 * @param {number | null} seat
 */
export function placing({ places }, seat) {
  const place = seat === null ? undefined : places?.[seat];
  if (!places || places.length < 3 || !place || place === 1) return "";
  const isShared = places.filter((other) => other === place).length > 1;
  return `You came ${isShared ? "joint " : ""}${ordinal(place)}.`;
}

/**
 * @param {Result} result
 * @param {number | null} seat
 */
export function newRating({ ratings }, seat) {
  const mine = seat === null ? null : ratings?.[seat];
  return mine && `Your rating is ${ratingOf(mine)} (${signed(mine.change)}).`;
}
