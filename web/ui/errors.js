// Failures, as sentences for a player.

import { ApiError } from "../../clients/js/src/index.js";

/** A failure that the page finds for itself, and words for itself. */
export class PageError extends Error {}

/**
 * Where the server's own words are meant for a programmer.
 * A map, since a game may have a code such as `constructor`.
 */
const SENTENCES = new Map(
  Object.entries({
    unauthenticated: "You have been signed out. Please sign in again.",
    unknown_game: "There is no game at this link. Check that you have all of it.",
    unknown_tournament: "There is no tournament at this link. Check that you have all of it.",
    unknown_player: "There is no such player.",
    unknown_route: "This server does not offer that.",
    game_full: "Someone else took the seat first.",
    stale_version: "The game changed just before that, so it was not done.",
    sign_up_closed: "Accounts on this server are made by whoever runs it. Ask them for one.",
    banned: "This account has been banned by whoever runs this server, so it cannot sign in.",
    managed_account:
      "This account belongs to the app that made it, so its name and password cannot be changed here.",
    internal: "The server had a fault. Please try again.",
    unexpected_reply: "The server gave an answer that makes no sense. Please try again.",
  }),
);

/** @param {unknown} error */
export function sentenceFor(error) {
  if (error instanceof PageError) return error.message;
  if (error instanceof ApiError) {
    // Word for word, since it names a file and quotes code.
    if (error.code === "script_failed") return `This game’s script failed: ${error.message}`;
    const cause = error.message.replace("noGuess", "a no-guess board").replace(/(?<![.!?])$/, ".");
    return SENTENCES.get(error.code) ?? cause.replace(/^./, (first) => first.toUpperCase());
  }
  reportError(error);
  return "Something went wrong on this page. Please reload it.";
}

/**
 * Leaving a view aborts its requests, which is no failure.
 * @param {unknown} error
 */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}
