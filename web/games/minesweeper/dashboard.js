// What surrounds the field: the counter and timer above it, and the statistics and help beside it.

import { button, checkbox } from "../../ui/controls.js";
import { figures, fill, h, keepTicking, setText } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";
import { recall, remember } from "../../ui/storage.js";
import { hasOpenCell, statistics } from "./words.js";

/** @import * as T from "../../../clients/js/src/index.js" */

const QUESTION_MARKS = "gridhall.minesweeper.questionMarks";
const ZOOM_STEP = 1.4;

/** @type {[string, string][]} */
const HELP = [
  ["Open", "Click, tap, or press Enter. The arrow keys move."],
  ["Flag", "Right click, long press, or press F."],
  ["Chord", "Click a number that has all its flags, to open the rest around it."],
  ["Question", "Press Q, or switch question marks on and flag twice."],
];

/**
 * @param {T.Table<"minesweeper"> | null} table
 * @param {(factor: number) => void} zoom
 * @param {AbortSignal} signal
 */
export function createDashboard(table, zoom, signal) {
  let isFlagMode = false;
  let isRunning = false;
  let elapsedMs = 0;

  const counter = h("span", { id: "mines-left" });
  const timer = h("span", { role: "timer", class: "readout", "aria-label": "Time" });
  const flagIcon = h("span", { class: "cell flag" });
  const flagMode = h(
    "button",
    {
      class: "button small",
      "aria-label": "Flag mode",
      title: "Flag mode",
      "aria-pressed": "false",
    },
    flagIcon,
  );
  flagMode.addEventListener("click", () => {
    isFlagMode = !isFlagMode;
    flagMode.ariaPressed = String(isFlagMode);
  });
  const zoomOut = button("−", () => zoom(1 / ZOOM_STEP), "small");
  const zoomIn = button("+", () => zoom(ZOOM_STEP), "small");
  zoomOut.ariaLabel = "Zoom out";
  zoomIn.ariaLabel = "Zoom in";
  const mineIcon = h("span", { class: "cell mine", role: "img", "aria-label": "Mines left" });

  const results = h("div");
  const help = h(
    "details",
    {},
    h("summary", {}, "Controls"),
    h("dl", {}, ...HELP.flatMap(([what, how]) => [h("dt", {}, what), h("dd", {}, how)])),
    checkbox("Use question marks", {
      checked: recall(QUESTION_MARKS) === true,
      onchange: ({ target }) =>
        remember(QUESTION_MARKS, /** @type {HTMLInputElement} */ (target).checked),
    }),
  );

  function drawTimer() {
    // The table's game is read afresh, since time can be given back with no new version to show.
    const ms = isRunning && table ? table.game.elapsedMs + table.ageMs : elapsedMs;
    setText(timer, clock(Math.floor(ms / 1000)));
  }
  keepTicking(drawTimer, signal);

  return {
    bar: h(
      "div",
      { class: "dashboard" },
      h("span", { class: "readout" }, mineIcon, counter),
      h("span", { class: "tools" }, flagMode, zoomOut, zoomIn),
      timer,
    ),
    aside: h("div", { class: "stack" }, results, help),
    isFlagMode: () => isFlagMode,
    usesQuestionMarks: () => recall(QUESTION_MARKS) === true,
    /** @param {T.Game<"minesweeper">} game */
    show(game) {
      elapsedMs = game.elapsedMs;
      isRunning = game.status === "playing" && hasOpenCell(game);
      drawTimer();
      setText(counter, String(game.state.remainingMines));
      const entries = statistics(game);
      results.hidden = entries.length === 0;
      fill(results, figures(entries));
      help.hidden = table?.seat !== 0 || game.status === "finished";
      flagMode.hidden = table?.seat !== 0;
    },
  };
}
