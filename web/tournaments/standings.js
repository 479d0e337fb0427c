// The entrants as a table: who has joined, and from the start how they stand.

import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { createName, isMe } from "./entrants.js";
import { arrange, inOrderOf, watchPointer } from "./order.js";
import { pointsOf, tieBreakOf } from "./words.js";

/** @import { Entrant, Tournament } from "../../clients/js/src/index.js" */
/** @typedef {[heading: string, valueOf: (entrant: Entrant) => unknown]} Column */

/** @param {Entrant} entrant Its number would not do, since those are drawn afresh at the start. */
const keyOf = ({ id }) => id;

/**
 * @param {Tournament} tournament
 * @returns {Column[]}
 */
function columnsOf({ format, tieBreaks }) {
  /** @type {Column[]} */
  const byes = format === "swiss" ? [["Byes", ({ byes }) => byes]] : [];
  /** @type {Column[]} */
  const ties = tieBreaks.map((key, at) => [tieBreakOf(key).name, ({ tieBreaks }) => tieBreaks[at]]);
  return [
    ["Points", ({ points }) => pointsOf(points)],
    ["Won", ({ won }) => won],
    ["Drawn", ({ drawn }) => drawn],
    ["Lost", ({ lost }) => lost],
    ...byes,
    ...ties,
  ];
}

/**
 * @param {Tournament} first
 * @param {(entrant: Entrant) => Promise<void>} remove
 */
export function createStandings(first, remove) {
  const columns = columnsOf(first);
  const head = h(
    "tr",
    {},
    h("th", { scope: "col", class: "score" }, "Rank"),
    h("th", { scope: "col", class: "who" }, "Entrant"),
    ...columns.map(([heading]) => h("th", { scope: "col", class: "score" }, heading)),
    h("th", { scope: "col", class: "removal" }, h("span", { class: "unseen" }, "Remove")),
  );
  const body = h("tbody");
  const table = h("table", { class: "league" }, h("thead", {}, head), body);
  const sheet = h("div", { class: "sheet", role: "region", tabindex: 0 }, table);
  const nobody = h("p", { class: "empty card" });
  const explanation = explainTieBreaks(first);
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  let rows = new Map();
  let latest = first;
  const isPointedAt = watchPointer(table, () => show(latest));

  /** @param {Tournament} tournament */
  function show(tournament) {
    latest = tournament;
    const { status, standings, organiser } = tournament;
    const hasScores = status !== "open" && tournament.gameCount > 0;
    const mayRemove = status !== "finished" && isMe(organiser);
    sheet.ariaLabel = hasScores ? "Standings" : "Entrants";
    table.classList.toggle("unscored", !hasScores);
    table.classList.toggle("managed", mayRemove);
    sheet.hidden = standings.length === 0;
    nobody.hidden = standings.length > 0;
    setText(nobody, status === "open" ? "Nobody has joined yet." : "Nobody entered.");
    explanation.hidden = !hasScores;
    const entrants = isPointedAt() ? inOrderOf(standings, keyOf, [...rows.keys()]) : standings;
    const before = rows;
    rows = new Map();
    for (const entrant of entrants) {
      const row = before.get(keyOf(entrant)) ?? createRow(entrant, columns, remove);
      rows.set(keyOf(entrant), row);
      row.show(entrant);
    }
    arrange(
      body,
      [...rows.values()].map(({ element }) => element),
    );
  }

  return { element: h("div", { class: "stack" }, sheet, nobody, explanation), show };
}

/**
 * @param {Entrant} entrant
 * @param {Column[]} columns
 * @param {(entrant: Entrant) => Promise<void>} remove
 */
function createRow(entrant, columns, remove) {
  const [rank, name] = [h("span", { class: "rank" }), createName("linked")];
  const cells = columns.map(([, read]) => ({ read, cell: h("td", { class: "score" }) }));
  const removal = button("Remove", () => remove(entrant), "quiet");
  const element = h(
    "tr",
    {},
    h("td", { class: "score" }, rank),
    h("th", { scope: "row", class: "who" }, name.element),
    ...cells.map(({ cell }) => cell),
    h("td", { class: "removal" }, removal),
  );
  return {
    element,
    /** @param {Entrant} latest */
    show(latest) {
      entrant = latest;
      setText(rank, `${entrant.rank}`);
      // Before any result, everyone is first.
      rank.dataset.rank = entrant.points > 0 ? `${entrant.rank}` : "";
      name.show(entrant);
      for (const { read, cell } of cells) setText(cell, `${read(entrant)}`);
      removal.ariaLabel = `Remove ${nameOf(entrant)}`;
      removal.hidden = entrant.withdrawn;
      element.classList.toggle("me", isMe(entrant));
    },
  };
}

/** @param {Tournament} tournament */
function explainTieBreaks({ format, tieBreaks }) {
  const terms = tieBreaks
    .map(tieBreakOf)
    .map(({ name, meaning }) => h("li", {}, h("b", {}, `${name}.`), ` ${meaning}`));
  const bye = " A bye counts as a win over an opponent with one’s own points.";
  return h(
    "div",
    { class: "note tie-breaks" },
    h("p", {}, "A win is 1 point, and a draw ½. Equal points are ordered by these, in turn:"),
    h("ol", {}, ...terms),
    h("p", {}, "Those who are equal in all of them share a rank.", format === "swiss" && bye),
  );
}
