// The page's one client, with its session kept across visits and shared between tabs.

import { Gridhall, hasCode } from "../clients/js/src/index.js";
import {
  announce,
  announceSignedOut,
  showReconnecting,
  toastFailure,
  withdrawAnnouncement,
} from "./ui/notices.js";
import { lasting } from "./ui/storage.js";

/** @import { Audience, GameSummary, Options, Session } from "../clients/js/src/index.js" */

const SESSION = "gridhall.session";
/** Sessions that were signed out of here, and that the server has yet to end. */
const ENDING = "gridhall.endingSessions";
const SERVER = new URL(".", location.href).href;

/** Fires `change` whenever the session does, and `elsewhere` when this tab was not the cause. */
export const sessionEvents = new EventTarget();

export const hall = new Gridhall(SERVER, {
  session: lasting.recall(SESSION),
  onSession(session) {
    lasting.remember(SESSION, session);
    if (session) withdrawAnnouncement();
    sessionEvents.dispatchEvent(new Event("change"));
  },
  onSessionEnded() {
    announceSignedOut();
    sessionEvents.dispatchEvent(new Event("elsewhere"));
  },
  onNotice: announceMatch,
  onReconnecting: showReconnecting,
  retryForMs: Infinity,
});

addEventListener("storage", ({ key }) => {
  if (key !== SESSION) return;
  const hadSession = hall.session !== null;
  hall.session = lasting.recall(SESSION);
  if (hadSession && !hall.session) announceSignedOut();
  sessionEvents.dispatchEvent(new Event("elsewhere"));
});

/** Nothing tells a device of a new name, so it asks when it is opened and whenever it is returned to. */
export function watchAccount() {
  async function check() {
    const before = hall.session?.account;
    if (!before || document.hidden) return;
    const { name } = await hall.me();
    if (name !== before.name) sessionEvents.dispatchEvent(new Event("elsewhere"));
  }
  const checkOrTell = () =>
    check().catch((error) => hasCode(error, "unauthenticated") || toastFailure(error));
  addEventListener("focus", checkOrTell);
  checkOrTell();
  for (const session of endingSessions()) endAtServer(session).catch(toastFailure);
}

/** Signs this device out at once, even offline. The server is told when it can be reached. */
export function signOut() {
  const { session } = hall;
  if (!session) return;
  lasting.remember(ENDING, [...endingSessions(), session]);
  hall.session = null;
  endAtServer(session).catch(toastFailure);
}

/** @returns {Session[]} */
const endingSessions = () => lasting.recall(ENDING) ?? [];

/** @param {Session} session */
async function endAtServer(session) {
  await new Gridhall(SERVER, { session, retryForMs: Infinity }).signOut();
  const others = endingSessions().filter(({ token }) => token !== session.token);
  lasting.remember(ENDING, others);
}

/** @type {Set<string>} */
const matchesSeen = new Set();

/**
 * Any open socket keeps the account's searches going, even one whose own tab has been closed.
 * @param {GameSummary<string>} game
 */
export function announceMatch({ id, status, options, moveCount, players }) {
  const isNew = status === "playing" && moveCount < players.length && !matchesSeen.has(id);
  const isMine = players.some((player) => player.id === hall.session?.account.id);
  if (!isNew || !isMine || options.opponent !== "anyone") return;
  matchesSeen.add(id);
  const href = `#/games/${id}`;
  if (location.hash === href) return;
  announce("You have been matched, and the game has begun.", { text: "Go to the game", href });
}

/**
 * Nobody is made a guest until they sit down to play. Where sign-up is closed, this leaves the view
 * for the sign-in screen, and so throws as an abort does.
 * @param {AbortSignal} signal
 */
export async function ensureSignedIn(signal) {
  try {
    if (!hall.session) await hall.playAsGuest({ signal });
  } catch (error) {
    if (!hasCode(error, "sign_up_closed")) throw error;
    location.hash = "#/account?needed";
    throw new DOMException("The player has to sign in first.", "AbortError");
  }
}

/**
 * Creates a game and goes to it.
 * @param {string} kind
 * @param {Options<string>} options
 * @param {AbortSignal} signal
 * @param {Audience} [audience]
 */
export async function startGame(kind, options, signal, audience) {
  await ensureSignedIn(signal);
  const table = await hall.create(kind, options, { ...audience, signal });
  location.hash = `#/games/${table.id}`;
}
