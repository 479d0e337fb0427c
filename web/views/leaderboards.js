import { GAMES } from "../games/index.js";
import { hall } from "../hall.js";
import { tabs } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { PageError } from "../ui/errors.js";

/** @import { Leaderboard, Standing } from "../../clients/js/src/index.js" */
/** @import { Ranking } from "../games/index.js" */

const PLACES = 100;

/** @type {import("../main.js").View} */
export async function leaderboardsView({ id, signal, setTitle }) {
  const module = GAMES.find(({ rankings }) => rankings.some(({ name }) => !id || name === id));
  const ranking = module?.rankings.find(({ name }) => !id || name === id);
  if (!module || !ranking) throw new PageError("There is no such leaderboard.");
  setTitle(`Leaders · ${module.title}`);
  const board = await hall.leaderboard(ranking.name, { limit: PLACES, signal });

  const gameLinks = GAMES.map((game) => ({
    href: `#/leaderboards/${game.rankings[0]?.name}`,
    text: game.title,
    current: game === module,
  }));
  const boardLinks = module.rankings.map(({ name, label }) => ({
    href: `#/leaderboards/${name}`,
    text: label,
    current: name === ranking.name,
  }));
  const nobody = h(
    "div",
    { class: "empty card" },
    h("p", {}, "Nobody is here yet. The first ranked win takes the top place."),
    h("a", { class: "button primary", href: `#/new/${module.kind}` }, `Play ${module.title}`),
  );
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "Leaders"),
    tabs("Game", gameLinks),
    boardLinks.length > 1 && tabs("Leaderboard", boardLinks),
    board.items.length ? standings(board, ranking) : nobody,
  );
}

/**
 * @param {Leaderboard} board
 * @param {Ranking} ranking
 */
function standings({ items, me }, ranking) {
  /** @param {Standing} standing */
  function row({ rank, name, score }) {
    const isMe = rank === me?.rank;
    return h(
      "tr",
      { class: classes(isMe && "me") },
      h("td", {}, h("span", { class: "rank", "data-rank": rank }, String(rank ?? `${PLACES}+`))),
      h("th", { scope: "row" }, h("bdi", {}, name), isMe && h("small", {}, " you")),
      h("td", {}, ranking.score(score)),
    );
  }
  const headings = ["Rank", "Player", ranking.unit].map((text) => h("th", { scope: "col" }, text));
  return h(
    "table",
    { class: "standings", "aria-label": ranking.label },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...items.map(row), me?.rank === null && row(me)),
  );
}
