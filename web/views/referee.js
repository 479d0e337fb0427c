// How a tic-tac-toe bot is doing in the referee's examination.

import { picture } from "../games/tictactoe/picture.js";
import { hall } from "../hall.js";
import { field, form } from "../ui/controls.js";
import { figures, h } from "../ui/dom.js";
import { dateAndTime, plural } from "../ui/format.js";
import { placeName } from "../ui/grid.js";
import { createStatusCard } from "../ui/status-card.js";

/** @import { RefereeReport } from "../../clients/js/src/index.js" */

/** @type {import("../main.js").View} */
export async function refereeView({ id, signal, setTitle, reload }) {
  setTitle("Referee");
  const report = id ? await hall.refereeReport(id, { signal }) : null;
  const lookUp = form(
    "Show the report",
    ({ sha1 }) => (sha1 === id ? reload() : location.assign(`#/referee/${sha1}`)),
    field(
      "The bot’s SHA-1",
      { name: "sha1", value: id, pattern: "[0-9a-fA-F]{40}", spellcheck: "false", class: "code" },
      "The 40 hex digits that it sends with each message.",
    ),
  );
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "Referee"),
    h("p", { class: "note" }, "The referee plays your 3×3 bot until it is proven unable to lose."),
    report && verdict(report),
    report?.losingGame && losingGame(report.losingGame),
    h("div", { class: "card" }, lookUp),
  );
}

/**
 * @param {RefereeReport} report
 * @returns {import("../games/module.js").Status}
 */
function statusOf({ cannotLose, certifiedAt, positionsLeft, games, wipes }) {
  if (cannotLose) {
    const detail = certifiedAt ? `First proven on ${dateAndTime(certifiedAt)}.` : "";
    return { headline: "It cannot lose", detail, mood: "good" };
  }
  if (!games && !wipes) return { headline: "Not seen yet", detail: "This bot has played no game." };
  const detail = `${plural(positionsLeft, "known position")} still to answer.`;
  return { headline: "Not proven yet", detail, mood: wipes ? "bad" : "active" };
}

/** @param {RefereeReport} report */
function verdict(report) {
  const status = createStatusCard();
  status.show(statusOf(report));
  const counts = figures([
    ["Games", `${report.games}`],
    ["Positions answered", `${report.positionsAnswered}`],
    ["Losing answers", `${report.wipes}`],
    ["Abandoned games", `${report.abandonedGames}`],
    ["Practice messages", `${report.practiceMessages}`],
  ]);
  return h("section", { class: "stack" }, status.element, counts);
}

/** @param {number[]} cells The cells played, in order. The last is the bot's mistake. */
function losingGame(cells) {
  const marks = Array(9).fill(".");
  const frames = cells.map((cell, index) => {
    marks[cell] = index % 2 ? "o" : "x";
    const movesLeft = cells.length - 1 - index;
    const who = movesLeft % 2 ? "Referee" : "Bot";
    const place = placeName({ x: cell % 3, y: Math.floor(cell / 3) });
    return h(
      "li",
      { class: movesLeft ? "" : "mistake" },
      h("div", { role: "img", "aria-label": place }, picture(marks.join(""), [cell])),
      `${index + 1}. ${movesLeft ? who : "Bot’s mistake"}`,
    );
  });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Its latest losing game"),
    h("ol", { class: "film" }, ...frames),
    h(
      "p",
      { class: "note" },
      "After that move the referee can force a win, so the count began again.",
    ),
  );
}
