// Where a game stands, in words, for any kind of game.

import { offeringOf } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { dateAndTime, plural } from "../ui/format.js";
import { clockName, clockTerms } from "./clocks.js";
import { cause, FORFEITS, newRating, placing, verdict, whyCalledOff } from "./endings.js";
import {
  filledSeats,
  freeSeatCount,
  isSeeking,
  isSolo,
  keptSeats,
  namesAt,
  openSeatCount,
  seatCount,
} from "./seats.js";

/** @import { Status } from "../games/module.js" */
/** @import { Game, Summary } from "./seats.js" */

/**
 * The options, in a line.
 * @param {Summary} game
 */
export function describe(game, { withClock = true } = {}) {
  const [seats, { level }] = [seatCount(game), game.options];
  const ofMatch = [
    seats > 2 && `${seats} players`,
    level && `${level} engine`,
    withClock && clockName(game.options),
  ];
  return [...offeringOf(game).describe(game), ...ofMatch].filter(Boolean).join(" · ");
}

/**
 * Whether the viewer could sit down. The status then spells out the clock.
 * @param {Summary} game
 * @param {number | null} seat
 */
export function isOfferedSeat(game, seat) {
  if (game.status !== "waiting" || seat !== null || isSeeking(game)) return false;
  return isInvitedTo(game) || openSeatCount(game) > 0;
}

/** @param {Summary} game */
const isInvitedTo = ({ invited }) => invited.some(({ id }) => id === hall.session?.account.id);

/**
 * @param {Game | Summary} game A game's own words need its state, so a summary has the match's.
 * @param {number | null} seat
 * @returns {Status}
 */
export function statusOf(game, seat) {
  const { result } = game;
  if (game.status === "waiting") return waiting(game, seat);
  if (result?.outcome === "aborted") {
    return { headline: "Called off", detail: whyCalledOff(game, result.reason, seat) };
  }
  const isEndedByPlayers =
    result && (FORFEITS.has(result.reason) || result.reason === "agreed") && !isSolo(game);
  const own = isEndedByPlayers || !("state" in game) ? {} : offeringOf(game).status?.(game, seat);
  if (!result) {
    const isOut = seat !== null && game.out.includes(seat);
    const offer = drawOffer(game, seat);
    return {
      ...underWay(game, seat),
      ...own,
      ...(offer && { detail: offer }),
      ...(isOut && { detail: "You are out of this game." }),
    };
  }
  const status = { ...verdict(game, result, seat), detail: cause(game, result, seat), ...own };
  return {
    ...status,
    detail: sentences(status.detail, placing(result, seat), newRating(result, seat)),
  };
}

/**
 * @param {Summary} game
 * @param {number | null} seat
 * @returns {Status}
 */
function waiting(game, seat) {
  const hosts = namesAt(game, filledSeats(game), seat);
  const [isOneHost, free] = [game.players.length === 1, freeSeatCount(game)];
  const wanted = seatCount(game) > 2 && plural(free, "more player");
  if (isSeeking(game)) {
    const detail = seat === null ? "" : "Stay here: the game starts when the seats are filled.";
    return { headline: `Looking for ${wanted || "an opponent"}`, detail };
  }
  const awaited = namesAt(game, keptSeats(game));
  const until = game.expiresAt && `It is open until ${dateAndTime(game.expiresAt)}.`;
  const isOpen = openSeatCount(game) > 0;
  if (seat !== null) {
    const headline = `Waiting for ${isOpen ? wanted || "a player" : awaited}`;
    const detail = sentences(
      isOpen && awaited && `Invited: ${awaited}.`,
      "It starts when they sit down.",
      game.public && "It is listed in the lobby.",
      until,
    );
    return { headline, detail };
  }
  if (!isOfferedSeat(game, seat)) {
    return { headline: `Waiting for ${awaited}`, detail: "Its seats are kept for them." };
  }
  const detail = sentences(wanted && `It needs ${wanted}.`, clockTerms(game.options), until);
  const headline =
    game.public && !isInvitedTo(game)
      ? `Open to ${wanted || "a player"}`
      : `${hosts} ${isOneHost ? "invites" : "invite"} you`;
  return { headline, detail, mood: "active" };
}

/** @param {import("../games/module.js").Words} parts */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * Who offers a draw, if anyone does.
 * @param {Summary} game
 * @param {number | null} seat
 */
function drawOffer(game, seat) {
  const { drawOffers } = game;
  if (drawOffers.length === 0) return "";
  // A long name would take a second line, and move the board when nobody expects it.
  if (seatCount(game) === 2 && seat !== null && !drawOffers.includes(seat)) {
    return "Your opponent offers a draw.";
  }
  const verb = drawOffers.length > 1 || drawOffers[0] === seat ? "offer" : "offers";
  return `${namesAt(game, drawOffers, seat)} ${verb} a draw.`;
}

/**
 * @param {Summary} game
 * @param {number | null} seat
 * @returns {Status}
 */
function underWay(game, seat) {
  if (game.status === "paused") return { headline: "Paused", detail: "The clock has stopped." };
  if (seat !== null && game.toMove.includes(seat)) {
    return { headline: "Your move", detail: "", mood: "active" };
  }
  return { headline: `${namesAt(game, game.toMove)} to move`, detail: "" };
}
