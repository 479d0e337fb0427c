// Shows the view that the URL's fragment names. The paths themselves belong to the APIs.

import { hasCode } from "../clients/js/src/index.js";
import { loadCatalogue, refreshCatalogue } from "./games/catalogue.js";
import { hall, sessionEvents, watchAccount } from "./hall.js";
import { openInbox } from "./inbox.js";
import { tellOfTournamentGames } from "./tournaments/next-game.js";
import { element, h } from "./ui/dom.js";
import { currentEntry } from "./ui/entry.js";
import "./ui/stray-clicks.js";
import { sentenceFor } from "./ui/errors.js";
import { showTitle } from "./ui/title.js";
import { accountView } from "./views/account.js";
import { adminView } from "./views/admin.js";
import { gameView } from "./views/game.js";
import { homeView } from "./views/home.js";
import { inboxView } from "./views/inbox.js";
import { leaderboardsView } from "./views/leaderboards.js";
import { lobbyView } from "./views/lobby.js";
import { myGamesView } from "./views/my-games.js";
import { profileView } from "./views/profile.js";
import { refereeView } from "./views/referee.js";
import { replayView } from "./views/replay.js";
import { setupView } from "./views/setup.js";
import { tournamentView } from "./views/tournament.js";
import { tournamentGameView } from "./views/tournament-game.js";
import { projectorView } from "./views/tournament-projector.js";
import { tournamentSetupView } from "./views/tournament-setup.js";
import { tournamentsView } from "./views/tournaments.js";

/**
 * @typedef {object} Visit
 * @property {string} id The variable part of the path, if it has one.
 * @property {URLSearchParams} query
 * @property {import("./ui/entry.js").Entry} entry Keeps what Back should find again.
 * @property {AbortSignal} signal Aborted when the view is left.
 * @property {() => void} reload Builds the view afresh.
 * @property {(title: string) => void} setTitle
 */

/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} View */

/**
 * Each with what it waits for. A view of games asks for the kinds itself, along with the games.
 * @type {[RegExp, View, ((signal: AbortSignal) => Promise<void>)?][]}
 */
const ROUTES = [
  [/^\/?$/, homeView, refreshCatalogue],
  [/^\/new\/([^/]+)$/, setupView, refreshCatalogue],
  [/^\/inbox$/, inboxView, refreshCatalogue],
  [/^\/lobby$/, lobbyView, refreshCatalogue],
  [/^\/players\/([^/]+)$/, profileView, refreshCatalogue],
  [/^\/games$/, myGamesView],
  [/^\/games\/([^/]+)$/, gameView],
  [/^\/games\/([^/]+)\/replay$/, replayView],
  [/^\/tournaments$/, tournamentsView, refreshCatalogue],
  [/^\/tournaments\/new$/, tournamentSetupView, refreshCatalogue],
  [/^\/tournaments\/([^/]+)$/, tournamentView],
  [/^\/tournaments\/([^/]+)\/projector$/, projectorView],
  [/^\/tournaments\/([^/]+\/games\/\d+)$/, tournamentGameView],
  [/^\/leaderboards(?:\/([^/]+))?$/, leaderboardsView, refreshCatalogue],
  [/^\/referee(?:\/([^/]+))?$/, refereeView, loadCatalogue],
  [/^\/account$/, accountView, loadCatalogue],
  [/^\/admin(?:\/(.*))?$/, adminView],
];

/** A view that comes sooner replaces the last one with nothing in between. */
const SLOW_VIEW_MS = 400;

const main = element("view");
let leaving = new AbortController();
/** @type {import("./ui/entry.js").Entry | undefined} That of the view on the screen. */
let shownEntry;
let isFirstView = true;

const keepScroll = () => shownEntry?.remember("scrollY", scrollY);

/** @param {HashChangeEvent} event */
function navigate({ oldURL }) {
  keepScroll();
  const entry = currentEntry();
  if (entry.recall("cameFrom") === null) entry.remember("cameFrom", new URL(oldURL).hash);
  showView();
}

async function showView() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [path = "", query] = location.hash.slice(1).split("?");
  const entry = currentEntry();
  retireView();
  markCurrentLink(path || "/");
  let hasTitle = false;
  const slow = setTimeout(() => signal.aborted || showLoading(hasTitle), SLOW_VIEW_MS);
  const content = await build(path, {
    query: new URLSearchParams(query),
    entry,
    signal,
    reload: showView,
    setTitle(title) {
      hasTitle = true;
      if (!signal.aborted) showTitle(title);
    },
  });
  clearTimeout(slow);
  if (signal.aborted) return;
  main.replaceChildren(content);
  // A view that measures itself needs its final size before the scroll position is restored.
  content.dispatchEvent(new Event("shown"));
  main.ariaBusy = null;
  scrollTo(0, entry.recall("scrollY") ?? 0);
  entry.remember("scrollY", null);
  shownEntry = entry;
  if (!isFirstView) return focusHeading();
  isFirstView = false;
  // Only now, so that their requests do not compete with those that the first view needs.
  openInbox();
  watchAccount();
}

/** The view that has been left takes no more input, however long the next one needs. */
function retireView() {
  shownEntry = undefined;
  main.ariaBusy = "true";
  // A modal dialog escapes the inertness of what holds it.
  for (const dialog of main.querySelectorAll("dialog")) dialog.close();
  for (const part of main.children) part.setAttribute("inert", "");
  // The browser would leave the focus there until its next frame.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && main.contains(focused)) focused.blur();
}

/** @param {boolean} hasTitle Whether the coming view has named itself already. */
function showLoading(hasTitle) {
  if (!hasTitle) showTitle("Loading");
  main.replaceChildren(h("section", { class: "empty" }, h("h1", {}, "Loading…")));
  if (!isFirstView) focusHeading();
}

/**
 * @param {string} path
 * @param {Omit<Visit, "id">} visit
 */
async function build(path, visit) {
  try {
    for (const [pattern, view, prepare] of ROUTES) {
      const match = path.match(pattern);
      if (!match) continue;
      await prepare?.(visit.signal);
      return await view({ ...visit, id: match[1] ?? "" });
    }
    return deadEnd("There is no such page.", visit);
  } catch (error) {
    if (hasCode(error, "internal", "unexpected_reply")) return setback(sentenceFor(error), visit);
    return deadEnd(visit.signal.aborted ? "" : sentenceFor(error), visit);
  }
}

/**
 * @param {string} sentence
 * @param {Pick<Visit, "setTitle">} visit
 */
function deadEnd(sentence, { setTitle }) {
  setTitle("Nothing here");
  return h(
    "section",
    { class: "empty" },
    h("h1", {}, "Nothing here"),
    h("p", {}, sentence),
    h("a", { class: "button primary", href: "#/" }, "Back to the hall"),
  );
}

/**
 * For a failure that may pass. A link to the hall would do nothing on the hall's own page.
 * @param {string} sentence
 * @param {Pick<Visit, "setTitle" | "reload">} visit
 */
function setback(sentence, { setTitle, reload }) {
  setTitle("That did not load");
  return h(
    "section",
    { class: "empty" },
    h("h1", {}, "That did not load"),
    h("p", {}, sentence),
    h("button", { class: "button primary", onclick: reload }, "Try again"),
  );
}

/** Tells a screen reader that the view has changed, and starts the tab order at its top. */
function focusHeading() {
  const heading = main.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

/** @param {string} path */
function markCurrentLink(path) {
  const section = path.replace(/^(\/leaderboards|\/referee|\/tournaments)\/.*/, "$1");
  for (const link of document.querySelectorAll(".masthead a:not(.brand)")) {
    link.ariaCurrent = link.getAttribute("href") === `#${section}` ? "page" : null;
  }
}

function showAccountName() {
  element("account").textContent = hall.session?.account.name ?? "Sign in";
  element("inbox").hidden = !hall.session;
}

// The browser would restore the scroll before the view that it belongs to is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", navigate);
addEventListener("pagehide", keepScroll);
sessionEvents.addEventListener("elsewhere", () => {
  // The operator's screens owe nothing to the session, and may hold a password that is shown once.
  if (!location.hash.startsWith("#/admin")) showView();
});
sessionEvents.addEventListener("change", showAccountName);
showAccountName();
tellOfTournamentGames();
showView();
