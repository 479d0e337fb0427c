// The page's one client, with its session kept across visits and shared between tabs.

import { Gridhall } from "../clients/js/src/index.js";
import { showReconnecting } from "./ui/notices.js";
import { recall, remember } from "./ui/storage.js";

/** @import { Options } from "../clients/js/src/index.js" */

const SESSION = "gridhall.session";

/** Fires `change` whenever the session does, and `elsewhere` when another tab was the cause. */
export const sessionEvents = new EventTarget();

export const hall = new Gridhall(new URL(".", location.href).href, {
  session: recall(SESSION),
  onSession(session) {
    remember(SESSION, session);
    sessionEvents.dispatchEvent(new Event("change"));
  },
  onReconnecting: showReconnecting,
  retryForMs: Infinity,
});

addEventListener("storage", ({ key }) => {
  if (key !== SESSION) return;
  hall.session = recall(SESSION);
  sessionEvents.dispatchEvent(new Event("elsewhere"));
});

/**
 * Nobody is made a guest until they sit down to play.
 * @param {AbortSignal} signal
 */
export async function ensureSignedIn(signal) {
  if (!hall.session) await hall.playAsGuest({ signal });
}

/**
 * Creates a game and goes to it.
 * @param {string} kind
 * @param {Options<string>} options
 * @param {AbortSignal} signal
 */
export async function startGame(kind, options, signal) {
  await ensureSignedIn(signal);
  const table = await hall.create(kind, options, { signal });
  location.hash = `#/games/${table.id}`;
}
