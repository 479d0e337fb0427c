// How a tic-tac-toe bot is doing in the referee's examination.

import { picture } from "../games/tictactoe/picture.js";
import { hall } from "../hall.js";
import { field, form } from "../ui/controls.js";
import { card, figures, h } from "../ui/dom.js";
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
    ({ sha1 = "" }) =>
      sha1.trim() === id ? reload() : location.assign(`#/referee/${sha1.trim()}`),
    field(
      "The bot’s SHA-1",
      {
        name: "sha1",
        value: id,
        pattern: "\\s*[0-9a-fA-F]{40}\\s*",
        spellcheck: "false",
        class: "code",
      },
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
    instructions(),
  );
}

function instructions() {
  const sha1 = "0123456789abcdef0123456789abcdef01234567";
  const address = new URL("referee", location.href).href;
  /** @param {object} message */
  const send = (message) => h("pre", {}, `curl ${address} -d '${JSON.stringify(message)}'`);
  return card(
    "Connect a bot",
    h("p", {}, "A bot names itself with any 40 hex digits, and starts a game by posting them."),
    send({ sha1 }),
    h(
      "p",
      {},
      "The reply’s game_state lists the cells played, from 0 at the top left to 8 at the bottom right. " +
        "The bot adds its move and posts the list back, until the game ends. Then it starts another.",
    ),
    send({ sha1, game_state: [4] }),
    h(
      "p",
      { class: "note" },
      "In gridhall’s source, examples/bot.py is a whole bot, and docs/bots.md has the protocol.",
    ),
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
  const left = `${plural(positionsLeft, "known position")} still to answer.`;
  if (!wipes) return { headline: "Not proven yet", detail: left, mood: "active" };
  const detail = `It gave a losing answer. If it has been mended since, it has ${left}`;
  return { headline: "It can lose", detail, mood: "bad" };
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
