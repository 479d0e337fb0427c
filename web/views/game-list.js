// The account's games as rows, for the home page and for My games.

import { offeringOf } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { filledSeats, hasReplay, namesAt } from "../match/seats.js";
import { describe, statusOf } from "../match/status.js";
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";

/** @import { Game } from "../match/seats.js" */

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
  const { info, poster } = offeringOf(game);
  const me = game.players.find((player) => player.id === hall.session?.account.id);
  const rivals = filledSeats(game).filter((seat) => seat !== me?.seat);
  const { headline, mood } = statusOf(game, me?.seat ?? null);
  const title = rivals.length ? `${info.name} with ${namesAt(game, rivals)}` : info.name;
  return h(
    "li",
    { class: `door-${game.kind}` },
    h("div", { class: "arch", "aria-hidden": "true" }, poster()),
    h(
      "div",
      {},
      h("a", { href: `#/games/${game.id}` }, title),
      h("p", {}, describe(game), h("time", {}, dateAndTime(game.createdAt))),
    ),
    h(
      "div",
      { class: "verdict" },
      h("span", { class: "badge", "data-mood": mood }, headline),
      hasReplay(game) && h("a", { href: `#/games/${game.id}/replay` }, "Replay"),
    ),
  );
}
