// Every game of a tournament, with a row for each entrant: by opponent, or in a Swiss by round.

import { h, setText } from "../ui/dom.js";
import { createName, isMe } from "./entrants.js";
import { arrange } from "./order.js";
import { createPairGames } from "./pair-games.js";
import { createResult, createTotal } from "./results.js";
import { pointsOf } from "./words.js";

/** @import { Entrant, Tournament } from "../../clients/js/src/index.js" */
/** @import { Side } from "./results.js" */

const MOST_GAMES_IN_A_CELL = 2;
/** With more entrants, their names are turned on end to head the columns. */
const MOST_LEVEL_HEADINGS = 8;

/**
 * The value for a key, which is made when it is first asked for.
 * @template Key, Value
 * @param {Map<Key, Value>} map
 * @param {Key} key
 * @param {() => Value} make
 */
function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return /** @type {Value} */ (map.get(key));
}

/**
 * By an entrant's number, and then by the opponent's or the round's.
 * @param {Tournament} tournament
 */
function sidesOf({ format, standings, pairings }) {
  const entrants = new Map(standings.map((entrant) => [entrant.number, entrant]));
  /** @type {Map<number, Map<number, Side[]>>} */
  const rows = new Map();
  for (const pairing of pairings ?? []) {
    const seated = pairing.entrants.map((number) => entrants.get(number));
    for (const [seat, entrant] of seated.entries()) {
      if (!entrant) continue;
      const opponent = seated[1 - seat];
      const column = format === "swiss" ? pairing.round : opponent?.number;
      const row = entry(rows, entrant.number, () => new Map());
      entry(row, column, () => []).push({ pairing, seat, entrant, opponent });
    }
  }
  return rows;
}

/**
 * @param {Tournament} first
 * @param {number} [mostLevelHeadings]
 */
export function createCrossTable(
  { id, format, gamesPerPair },
  mostLevelHeadings = MOST_LEVEL_HEADINGS,
) {
  const isSwiss = format === "swiss";
  const isSummed = (gamesPerPair ?? 1) > MOST_GAMES_IN_A_CELL;
  const corner = [
    h("th", { scope: "col", class: "place" }, "Rank"),
    h("th", { scope: "col", class: "who" }, "Entrant"),
    h("th", { scope: "col", class: "total" }, "Points"),
  ];
  const [head, body] = [h("tr"), h("tbody")];
  const look = { class: `cross-table ${isSwiss ? "by-round" : "by-opponent"}` };
  const table = h("table", look, h("thead", {}, head), body);
  const frame = { class: "sheet", role: "region", "aria-label": "Cross-table", tabindex: 0 };
  const sheet = h("div", frame, table);
  const pairGames = createPairGames(id);
  /** @type {Map<number, HTMLElement>} */
  const headings = new Map();
  /** @type {Map<number, ReturnType<typeof createRow>>} */
  const rows = new Map();
  /** @type {ReturnType<typeof sidesOf>} */
  let sides = new Map();

  /** @type {(row: number, column: number) => Side[]} */
  const sidesAt = (row, column) => sides.get(row)?.get(column) ?? [];
  /** @param {Side} side */
  const captionOf = ({ opponent }) => opponent?.name ?? "(bye)";

  /**
   * @param {number} row
   * @param {number} column
   */
  function createCell(row, column) {
    const element = h("td", { class: !isSwiss && row === column && "self" });
    if (isSummed && row !== column) {
      const total = createTotal(() => pairGames.open(() => sidesAt(row, column)));
      element.append(total.element);
      return { element, show: () => total.show(sidesAt(row, column)) };
    }
    const games = element.appendChild(h("div"));
    /** @type {ReturnType<typeof createResult>[]} */
    const results = [];
    function show() {
      const now = sidesAt(row, column);
      for (const gone of results.splice(now.length)) gone.element.remove();
      for (const [index, side] of now.entries()) {
        results[index] ??= createResult(id, isSwiss ? captionOf : undefined);
        const result = results[index];
        if (!result.element.parentNode) games.append(result.element);
        result.show(side);
      }
    }
    return { element, show };
  }

  /** @param {number} number */
  function createRow(number) {
    const [rank, points] = [h("td", { class: "place" }), h("td", { class: "total" })];
    const name = createName("plain");
    const who = h("th", { scope: "row", class: "who" }, name.element);
    const element = h("tr");
    /** @type {Map<number, ReturnType<typeof createCell>>} */
    const cells = new Map();
    /**
     * @param {Entrant} entrant
     * @param {number[]} columns
     */
    function show(entrant, columns) {
      setText(rank, `${entrant.rank}`);
      name.show(entrant);
      if (!isSwiss) name.element.dataset.line = `${columns.indexOf(number) + 1}`;
      setText(points, pointsOf(entrant.points));
      element.classList.toggle("me", isMe(entrant));
      const shown = columns.map((column) => entry(cells, column, () => createCell(number, column)));
      for (const cell of shown) cell.show();
      arrange(element, [rank, who, points, ...shown.map((cell) => cell.element)]);
      return element;
    }
    return { show };
  }

  /**
   * @param {number} column
   * @param {string} text
   */
  function headingOf(column, text) {
    const heading = entry(headings, column, () => h("th", { scope: "col" }, h("bdi")));
    setText(/** @type {Node} */ (heading.firstChild), text);
    heading.title = text;
    return heading;
  }

  return {
    element: h("div", {}, sheet, pairGames.element),
    sheet,
    /**
     * @param {Tournament} tournament With its pairings.
     * @param {Entrant[]} entrants In the order of the rows.
     */
    show(tournament, entrants) {
      sides = sidesOf(tournament);
      const rounds = Array.from({ length: tournament.rounds ?? 0 }, (_, index) => index + 1);
      const columns = isSwiss ? rounds : entrants.map(({ number }) => number);
      const titles = isSwiss
        ? rounds.map((round) => headingOf(round, `Round ${round}`))
        : entrants.map(({ number, name }) => headingOf(number, name));
      // Names can be cut short and ranks shared, so a column and its row have a number of their own.
      if (!isSwiss)
        for (const [index, title] of titles.entries()) title.dataset.line = `${index + 1}`;
      table.style.setProperty("--columns", `${columns.length}`);
      table.style.setProperty("--rows", `${entrants.length}`);
      table.classList.toggle("few", entrants.length <= mostLevelHeadings);
      arrange(head, [...corner, ...titles]);
      const draw = (/** @type {Entrant} */ entrant) =>
        entry(rows, entrant.number, () => createRow(entrant.number)).show(entrant, columns);
      arrange(body, entrants.map(draw));
      pairGames.refresh();
    },
  };
}
