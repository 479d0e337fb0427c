import { refreshCatalogue } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { button, tabs } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gameList, gameRow, take } from "./game-list.js";

const GAMES_A_PAGE = 20;

const FILTERS = /** @type {const} */ ([
  { text: "All", filter: {} },
  { text: "To resume", filter: { status: "unfinished" } },
  { text: "Finished", filter: { status: "finished" } },
]);

/** @type {import("../main.js").View} */
export async function myGamesView({ query, signal, setTitle }) {
  setTitle("My games");
  const searchOf = (/** @type {Record<string, string>} */ filter) =>
    `${new URLSearchParams(filter)}`;
  const { filter } = FILTERS.find(({ filter }) => searchOf(filter) === `${query}`) ?? FILTERS[0];
  const links = FILTERS.map((tab) => ({
    href: ["#/games", searchOf(tab.filter)].filter(Boolean).join("?"),
    text: tab.text,
    current: tab.filter === filter,
  }));

  const games = hall.games({ ...filter, limit: GAMES_A_PAGE, signal });
  const [first] = await Promise.all([
    hall.session ? take(games, GAMES_A_PAGE) : [],
    refreshCatalogue(signal),
  ]);
  const list = gameList(first);
  const more = button("Show more", async () => {
    const rows = (await take(games, GAMES_A_PAGE)).map(gameRow);
    list.append(...rows);
    rows[0]?.querySelector("a")?.focus();
    more.hidden = rows.length < GAMES_A_PAGE;
  });
  more.hidden = first.length < GAMES_A_PAGE;

  const nothing = h(
    "div",
    { class: "empty card" },
    h("p", {}, "No games here yet."),
    h("a", { class: "button primary", href: "#/" }, "Start one"),
  );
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
    first.length ? list : nothing,
    more,
    hall.session?.account.guest && guestNote,
  );
}
