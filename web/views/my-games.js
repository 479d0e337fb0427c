import { hasCode } from "../../clients/js/src/index.js";
import { refreshCatalogue } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { followGames } from "../inbox.js";
import { button, tabs } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { createGameList, signInFirst, take } from "./game-list.js";

/** @import { Summary } from "../match/seats.js" */

const GAMES_A_PAGE = 20;

const FILTERS = /** @type {const} */ ([
  { text: "All", filter: {}, admits: () => true },
  {
    text: "To resume",
    filter: { status: "unfinished" },
    admits: (/** @type {Summary} */ game) => !game.result,
  },
  {
    text: "Finished",
    filter: { status: "finished" },
    admits: (/** @type {Summary} */ game) => !!game.result,
  },
]);

/** @param {Summary} game */
const timeOf = ({ createdAt }) => Date.parse(createdAt);

/** @param {unknown} error */
function ignoreRemoved(error) {
  if (!hasCode(error, "unknown_game")) throw error;
  return null;
}

/** @type {import("../main.js").View} */
export async function myGamesView({ query, entry, signal, setTitle }) {
  setTitle("My games");
  if (!hall.session) return signInFirst("My games");
  const searchOf = (/** @type {Record<string, string>} */ filter) =>
    `${new URLSearchParams(filter)}`;
  const { filter, admits } =
    FILTERS.find(({ filter }) => searchOf(filter) === `${query}`) ?? FILTERS[0];
  const links = FILTERS.map((tab) => ({
    href: ["#/games", searchOf(tab.filter)].filter(Boolean).join("?"),
    text: tab.text,
    current: tab.filter === filter,
  }));

  const nothing = h(
    "div",
    { class: "empty card" },
    h("p", {}, "No games here yet."),
    h("a", { class: "button primary", href: "#/" }, "Start one"),
  );
  const list = createGameList();
  /** @returns {number} */
  const countShown = () => entry.recall("count") ?? GAMES_A_PAGE;
  const more = button("Show more", async () => {
    const count = countShown();
    await readUpTo(count + GAMES_A_PAGE);
    const first = read[count];
    if (first) list.focus(first.id);
  });
  const openList = () => hall.games({ ...filter, view: "summary", limit: GAMES_A_PAGE, signal });
  let pages = openList();
  /** @type {Summary[]} */
  let read = [];
  /** @type {Map<string, Summary>} */
  const known = new Map();
  /** Games from before this time belong to pages that have not been asked for. */
  let oldest = 0;

  /** @param {Summary[]} games */
  function add(games) {
    for (const game of games) {
      if (game.version > (known.get(game.id)?.version ?? 0)) known.set(game.id, game);
    }
    const shown = [...known.values()]
      .filter((game) => admits(game) && timeOf(game) >= oldest)
      .sort((a, b) => timeOf(b) - timeOf(a));
    list.show(shown);
    nothing.hidden = shown.length > 0;
    list.element.hidden = shown.length === 0;
  }

  /** @param {number} count */
  async function readUpTo(count) {
    try {
      read.push(...(await take(pages, count - read.length)));
    } catch (error) {
      // A list that has failed gives no more, so the next attempt reads it from its start.
      [pages, read] = [openList(), []];
      throw error;
    }
    const last = read[count - 1];
    more.hidden = !last;
    oldest = last ? timeOf(last) : 0;
    entry.remember("count", count);
    await catalogued;
    add(read);
  }

  const catalogued = refreshCatalogue(signal);
  await Promise.all([readUpTo(countShown()), catalogued]);
  followGames(async (games) => {
    add(games);
    // The live list drops a game that has ended, so its result has to be read.
    for (const { id, status } of [...known.values()]) {
      if (status === "finished" || games.some((game) => game.id === id)) continue;
      const table = await hall.open(id, { signal }).catch(ignoreRemoved);
      known.delete(id);
      add(table && table.seat !== null ? [table.game] : []);
    }
  }, signal);

  const guestNote = h(
    "p",
    { class: "note" },
    "Only this browser can get back to a guest’s games. ",
    h("a", { href: "#/account" }, "Take a name"),
    " to keep them.",
  );
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "My games"),
    tabs("Which games", links),
    list.element,
    nothing,
    more,
    hall.session?.account.guest && guestNote,
  );
}
