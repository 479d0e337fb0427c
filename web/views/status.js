// Where a game stands, in words, for any kind of game.

import { moduleOf } from "../games/index.js";
import { h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";

/** @import { Game } from "../../clients/js/src/index.js" */
/** @import { Status } from "../games/index.js" */

/**
 * Only a game that is waiting for a stranger is both waiting and ranked.
 * @param {Game} game
 */
export function isSeeking({ status, ranked }) {
  return status === "waiting" && ranked;
}

/**
 * Whether no other person can move in this game.
 * @param {Game} game
 */
export function isPlayedAlone(game) {
  return moduleOf(game).solo || game.players.some((player) => player.engine);
}

/**
 * @param {Game} game
 * @param {number | null} seat
 * @returns {Status}
 */
export function statusOf(game, seat) {
  if (game.result?.outcome === "aborted") {
    return { headline: "Called off", detail: "This game never began." };
  }
  if (game.status !== "waiting") return moduleOf(game).status(game, seat);
  if (isSeeking(game)) {
    const detail =
      seat === null ? "" : "Stay here: the game starts when someone else is looking too.";
    return { headline: "Looking for an opponent", detail };
  }
  if (game.reservedFor) {
    const headline = `${seat === null ? nameOf(game.players[0]) : "You"} offered a rematch`;
    return { headline, detail: "It starts when the other player accepts." };
  }
  return seat === null
    ? { headline: `${nameOf(game.players[0])} invites you`, detail: "", mood: "active" }
    : { headline: "Waiting for a player", detail: "It starts when they sit down." };
}

/** The headline beside a board, which a screen reader speaks as it changes. */
export function createStatusCard() {
  const [headline, detail] = [h("h2"), h("p")];
  const element = h("div", { class: "status", role: "status" }, headline, detail);
  return {
    element,
    /** @param {Status} status */
    show(status) {
      setText(headline, status.headline);
      setText(detail, status.detail);
      element.dataset.mood = status.mood ?? "";
    },
  };
}
