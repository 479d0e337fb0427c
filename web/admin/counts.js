// The counts, with how old they are. Counting reads the whole store, so it is never done unasked.

import { offeringOf, refreshCatalogue } from "../games/catalogue.js";
import { button } from "../ui/controls.js";
import { card, figures, fill, h, setText } from "../ui/dom.js";
import { dateAndTime } from "../ui/format.js";

/** @typedef {import("../../clients/js/src/index.js").Schemas["Stats"]} Stats */

/** @type {import("../views/admin.js").Screen} */
export async function countsScreen(api, { signal }) {
  const age = h("p", { role: "status" });
  const cards = h("div", { class: "stack" });
  const again = button("Count again", async () => show(await api.stats()));
  /** @param {Stats} stats */
  function show(stats) {
    setText(age, ageOf(stats));
    age.className = stats.counting ? "advice" : "note";
    setText(again, stats.counting ? "Go on counting" : "Count again");
    fill(cards, ...cardsOf(stats));
  }
  const [stats] = await Promise.all([api.stats(), refreshCatalogue(signal)]);
  show(stats);
  return h("div", { class: "stack" }, h("div", { class: "spread" }, age, again), cards);
}

/** @param {Stats} stats */
function ageOf({ counting, countedAt }) {
  if (!countedAt) return "The first count is not finished, so these figures are too low.";
  const age = `These figures are from ${dateAndTime(countedAt)}.`;
  return counting ? `${age} A newer count is not finished yet.` : age;
}

/** @param {Stats} stats */
function cardsOf(stats) {
  /** @param {[label: string, count: number][]} counts */
  const numbers = (counts) => figures(counts.map(([label, n]) => [label, n.toLocaleString("en")]));
  const kinds = Object.entries(stats.gamesByKind);
  const accounts = {
    All: stats.accounts,
    "Active this week": stats.activeThisWeek,
    Guests: stats.guests,
    Bots: stats.bots,
    Banned: stats.banned,
  };
  const games = {
    All: stats.games,
    Unfinished: stats.unfinishedGames,
    Tournaments: stats.tournaments,
  };
  return [
    card("Accounts", numbers(Object.entries(accounts))),
    card(
      "Games",
      numbers(Object.entries(games)),
      kinds.length > 0 && numbers(kinds.map(([kind, n]) => [offeringOf({ kind }).info.name, n])),
    ),
    card(
      "Store",
      figures([
        ["Keys and values", sizeOf(stats.bytes)],
        ["Games of the classic protocols", stats.classicGames.toLocaleString("en")],
      ]),
    ),
  ];
}

/** @param {number} bytes */
function sizeOf(bytes) {
  const units = Object.entries({ GB: 1e9, MB: 1e6 });
  const [unit, size] = units.find(([, size]) => bytes >= size) ?? ["KB", 1e3];
  return `${(bytes / size).toFixed(1)} ${unit}`;
}
