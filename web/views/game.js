// A game in progress, for its players and for anyone who has its link.

import { hasCode } from "../../clients/js/src/index.js";
import { offeringOf, refreshCatalogue } from "../games/catalogue.js";
import { announceMatch, hall } from "../hall.js";
import { createInvitation } from "../match/invitation.js";
import { playLayout } from "../match/layout.js";
import { isRankedMatch } from "../match/rankings.js";
import { createRatingChanges } from "../match/rating-changes.js";
import { isPlayedAlone, isSeeking } from "../match/seats.js";
import { createStage } from "../match/stage.js";
import { createStanding } from "../match/standing.js";
import { describe, isOfferedSeat, statusOf } from "../match/status.js";
import { attend } from "../tournaments/next-game.js";
import { tournamentLink } from "../tournaments/way-back.js";
import { h, setText } from "../ui/dom.js";
import { sentenceFor } from "../ui/errors.js";
import { toast, toastFailure } from "../ui/notices.js";
import { createStatusCard } from "../ui/status-card.js";
import { restartOnVisibility } from "../ui/visibility.js";
import { createActions } from "./game-actions.js";

/** @import { Hint, Move, Table } from "../../clients/js/src/index.js" */

const TOO_LATE = "Your move was not played, because the game had moved on when it arrived.";

/** Moves outlive the view that they were made in, but not the page. */
let unansweredMoves = 0;
addEventListener("beforeunload", (event) => unansweredMoves > 0 && event.preventDefault());

/** @type {import("../main.js").View} */
export async function gameView({ id, signal, setTitle }) {
  /** @type {Promise<Table<string>>} */
  const opening = hall.open(id, { signal });
  const [table] = await Promise.all([opening, refreshCatalogue(signal)]);
  const { info, explain } = offeringOf(table.game);
  /** @type {Hint<string> | null} */
  let hint = null;
  let hasEndedIt = false;

  /** @param {Move<string>} move */
  async function play(move) {
    unansweredMoves++;
    setText(fault, "");
    try {
      hasEndedIt = (await table.move(move)).result !== null;
    } catch (error) {
      // Clicks that follow the player's own last one are not worth a complaint.
      if (!(hasEndedIt && hasCode(error, "game_over"))) showFault(error);
    }
    unansweredMoves--;
    show();
  }

  /**
   * It stays until the next move, since whoever has waited out an outage may have looked away.
   * @param {unknown} error
   */
  function showFault(error) {
    const isLate = hasCode(error, "game_over", "stale_version");
    const sentence = isLate ? TOO_LATE : sentenceFor(error);
    if (signal.aborted) return isLate ? toast(sentence) : toastFailure(error);
    setText(fault, sentence);
    fault.classList.toggle("fault", hasCode(error, "script_failed"));
    fault.scrollIntoView({ block: "nearest" });
  }

  const board = createStage(table.game, { table, seat: () => table.seat, play, signal }, table);
  const status = createStatusCard();
  const ranking = h("span", { class: "badge" });
  const options = h("p");
  const advice = h("p", { class: "advice", role: "status" });
  const fault = h("p", { class: "failure", role: "alert" });
  const context = {
    table,
    signal,
    play,
    refresh: show,
    focusBoard: board.focus,
    /** @param {Hint<string>} given */
    showHint(given) {
      hint = given;
      show();
      advice.scrollIntoView({ block: "nearest" });
    },
  };
  const invitation = createInvitation(context);
  const actions = createActions(context);
  const ratings = createRatingChanges();
  const standing = createStanding(table, signal);

  function show() {
    const { game, seat } = table;
    if (hint && hint.version < game.version) hint = null;
    const news = statusOf(game, seat);
    setTitle(`${news.headline} · ${info.name}`);
    status.show(news);
    setText(options, describe(game, { withClock: !isOfferedSeat(game, seat) }));
    // Only its start settles whether a search is ranked.
    const isRanked = isSeeking(game) ? isRankedMatch(info, game.options) : game.ranked;
    const isWatching = seat === null && game.status !== "waiting";
    setText(ranking, isWatching ? "Watching" : isRanked ? "Ranked" : "Unranked");
    setText(advice, hint ? explain(hint) : "");
    board.show(game, hint);
    invitation.show();
    actions.show();
    ratings.show(game);
    if (game.tournamentId && game.result) attend(game.tournamentId, signal);
    standing.show();
  }

  /** @param {AbortSignal} signal */
  async function follow(signal) {
    const [isAlone, isOver] = [isPlayedAlone(table.game), table.game.status === "finished"];
    // A hidden tab stops following unless an opponent may yet move.
    if (document.hidden && (isAlone || isOver)) return;
    try {
      for await (const _ of table.updates({ signal })) show();
      if (!isAlone && !document.hidden) await actions.followRematch(signal);
    } catch (error) {
      if (!hasCode(error, "unauthenticated")) throw error;
      // Once told, the player can still watch.
      toastFailure(error);
      await follow(signal);
    }
  }

  show();
  restartOnVisibility(follow, signal).catch(toastFailure);
  const address = location.hash;
  signal.addEventListener("abort", () => {
    if (location.hash !== address) stopSeeking(table).catch(toastFailure);
  });

  return playLayout(
    signal,
    h("header", {}, h("h1", {}, info.name), options, ranking),
    h("div", { class: "news" }, status.element, invitation.element),
    board.element,
    h(
      "div",
      { class: "panel stack" },
      fault,
      advice,
      actions.element,
      tournamentLink(table.game),
      standing.element,
      ratings.element,
      board.aside,
      actions.share,
    ),
  );
}

/**
 * Someone who has walked away should not be matched, and then lose on time.
 * @param {Table<string>} table
 */
async function stopSeeking(table) {
  if (!isSeeking(table.game) || table.seat === null) return;
  try {
    await table.resign({ version: table.game.version });
    toast("You are no longer looking for an opponent.");
  } catch (error) {
    if (!hasCode(error, "stale_version")) throw error;
    /** @type {Table<string>} */
    const latest = await hall.open(table.id);
    announceMatch(latest.game);
    await stopSeeking(latest);
  }
}
