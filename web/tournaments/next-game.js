// A tournament's game begins by itself, with a clock running, so its player has to be told. They are
// not taken there, since a click that was meant for something else could then be a move.

import { sessionEvents } from "../hall.js";
import { followGames, triage } from "../inbox.js";
import { element, h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { isMe } from "./entrants.js";

/** @import { Summary } from "../match/seats.js" */

// The server's own limits of a fast clock.
const FAST_MOVE_SECONDS = 600;
const FAST_BANK_SECONDS = 3600;

const sentence = h("span");
const link = h("a", { class: "button unasked", hidden: true }, "Go to your game");
const dismiss = h(
  "button",
  { class: "button unasked", "aria-label": "Dismiss", hidden: true, onclick: dismissGame },
  "×",
);
const notice = h("div", { id: "next-game", role: "alert" }, sentence, link, dismiss);

/** @type {Set<string>} Games that the player knows of, and has asked to hear no more about. */
const dismissed = new Set();
/** @type {Summary | undefined} The one that the notice tells of. */
let told;

/** @type {Summary[]} */
let games = [];
/** @type {{ id: string } | undefined} The tournament that the view belongs to. */
let attended;

/** @param {Summary} game */
function isFast({ options: { moveSeconds, clock } }) {
  return clock ? clock.seconds <= FAST_BANK_SECONDS : (moveSeconds ?? 0) <= FAST_MOVE_SECONDS;
}

function dismissGame() {
  if (told) dismissed.add(told.id);
  draw();
}

function draw() {
  const mine = games.filter(
    ({ tournamentId, status, players }) =>
      tournamentId && status === "playing" && players.some(isMe),
  );
  // A slow clock starts all its games together, and elsewhere the inbox is enough for them.
  const slow = triage(mine).moves.filter(({ tournamentId }) => tournamentId === attended?.id);
  const fast = mine.filter(isFast);
  const isShown = (/** @type {Summary} */ { id }) => location.hash === `#/games/${id}`;
  const untold = [...fast, ...slow].filter((one) => !isShown(one) && !dismissed.has(one.id));
  const game = fast.some(isShown) ? undefined : untold[0];
  told = game;
  link.hidden = dismiss.hidden = !game;
  if (!game) return setText(sentence, "");
  const rival = nameOf(game.players.find((player) => !isMe(player)));
  const news = isFast(game) ? "has begun" : "awaits your move";
  setText(sentence, `Your tournament game against ${rival} ${news}.`);
  link.href = `#/games/${game.id}`;
}

/**
 * Tells also of this tournament's slow games, until the view is left.
 * @param {string} id
 * @param {AbortSignal} leaving
 */
export function attend(id, leaving) {
  const visit = { id };
  attended = visit;
  leaving.addEventListener("abort", () => {
    if (attended === visit) attended = undefined;
    draw();
  });
  draw();
}

/** Starts telling of games, in every view. */
export function tellOfTournamentGames() {
  element("toast").before(notice);
  followGames((latest) => {
    games = latest;
    draw();
  }, new AbortController().signal);
  addEventListener("hashchange", draw);
  sessionEvents.addEventListener("change", draw);
}
