// Games as rows, for every view that lists them.

import { offeringOf } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { hasReplay, namesAt } from "../match/seats.js";
import { describe, statusOf } from "../match/status.js";
import { h } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";

/** @import { Summary } from "../match/seats.js" */

/**
 * The next few games, leaving the list open for more.
 * @param {AsyncIterator<Summary, void>} list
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

/**
 * In place of an account's list, when there is no account to read it for.
 * @param {string} title
 */
export function signInFirst(title) {
  const invitation = h(
    "div",
    { class: "empty card" },
    h("p", {}, "You are not signed in, so your games cannot be shown."),
    h("a", { class: "button primary", href: "#/account" }, "Sign in to see them"),
    h("a", { href: "#/" }, "Start a game"),
  );
  return h("div", { class: "stack narrow" }, h("h1", {}, title), invitation);
}

export function createGameList() {
  const element = h("ul", { class: "game-list" });
  /** @type {Map<string, { version: number, row: HTMLElement }>} */
  let drawn = new Map();
  return {
    element,
    /**
     * Leaves the rows that have not changed where they are, and the focus on the same game.
     * @param {Summary[]} games
     */
    show(games) {
      const focused = [...drawn].find(([, { row }]) => row.contains(document.activeElement));
      const before = drawn;
      drawn = new Map();
      for (const game of games) {
        const old = before.get(game.id);
        const row = old?.version === game.version ? old.row : gameRow(game);
        drawn.set(game.id, { version: game.version, row });
      }
      for (const [id, { row }] of before) if (drawn.get(id)?.row !== row) row.remove();
      for (const [index, { row }] of [...drawn.values()].entries()) {
        const there = element.children[index] ?? null;
        if (there !== row) element.insertBefore(row, there);
      }
      if (focused && !focused[1].row.isConnected) this.focus(focused[0]);
    },
    /** @param {string} id */
    focus: (id) => drawn.get(id)?.row.querySelector("a")?.focus(),
  };
}

/** @param {Summary} game */
function gameRow(game) {
  const { info, poster } = offeringOf(game);
  const me = game.players.find((player) => player.id === hall.session?.account.id);
  const rivals = [...game.players, ...game.invited]
    .filter(({ id }) => id !== hall.session?.account.id)
    .map(({ seat }) => seat);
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
