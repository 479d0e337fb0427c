// The account's games as rows, for the home page and for My games.

import { moduleOf } from "../games/index.js";
import { hall } from "../hall.js";
import { h } from "../ui/dom.js";
import { dateAndTime, nameOf } from "../ui/format.js";
import { statusOf } from "./status.js";

/** @import { Game } from "../../clients/js/src/index.js" */

/**
 * The next few games, leaving the list open for more.
 * @param {AsyncIterator<Game, void>} list
 * @param {number} count
 */
export async function take(list, count) {
  const games = [];
  while (games.length < count) {
    const { done, value } = await list.next();
    if (done) break;
    games.push(value);
  }
  return games;
}

/** @param {Game[]} games */
export function gameList(games) {
  return h("ul", { class: "game-list" }, ...games.map(gameRow));
}

/** @param {Game} game */
export function gameRow(game) {
  const module = moduleOf(game);
  const me = game.players.find((player) => player.id === hall.session?.account.id);
  const rival = game.players.find((player) => player !== me);
  const { headline, mood } = statusOf(game, me?.seat ?? null);
  const canReplay = game.status === "finished" && game.moveCount > 0;
  const title = rival ? `${module.title} with ${nameOf(rival)}` : module.title;
  return h(
    "li",
    { class: `door-${game.kind}` },
    h("div", { class: "arch", "aria-hidden": "true" }, module.poster()),
    h(
      "div",
      {},
      h("a", { href: `#/games/${game.id}` }, title),
      h("p", {}, module.describe(game), h("time", {}, dateAndTime(game.createdAt))),
    ),
    h(
      "div",
      { class: "verdict" },
      h("span", { class: "badge", "data-mood": mood }, headline),
      canReplay && h("a", { href: `#/games/${game.id}/replay` }, "Replay"),
    ),
  );
}
