// What surrounds the field: the counter and timer above it, and the statistics and help beside it.

import { startGame } from "../../hall.js";
import { button } from "../../ui/controls.js";
import { figures, fill, h, keepTicking, setText } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";
import { hasOpenCell, isCleared, statistics } from "./words.js";

/** @import * as T from "../../../clients/js/src/index.js" */

/**
 * @param {T.Table<"minesweeper"> | null} table
 * @param {ReturnType<typeof import("./tools.js").createTools>} tools
 * @param {AbortSignal} signal
 */
export function createDashboard(table, tools, signal) {
  let isRunning = false;
  let elapsedMs = 0;

  const counter = h("span", { id: "mines-left" }, "–");
  const timer = h("span", { role: "timer", class: "readout", "aria-label": "Time" });
  const mineIcon = h("span", { class: "cell mine", role: "img", "aria-label": "Mines left" });
  const results = h("div");
  const retry = button("Try this board again", () => {
    // Spelt out, since rows whose every mine has a flag would pass for an unfinished game's.
    const layout = table?.game.state.rows.map((row) =>
      row.replace(/[^*XF]/g, ".").replace(/[XF]/g, "*"),
    );
    return startGame("minesweeper", { layout }, signal);
  });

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
      tools.element,
      timer,
    ),
    aside: h("div", { class: "stack" }, retry, results, tools.help),
    /** @param {T.Game<"minesweeper">} game */
    show(game) {
      const { status, state, result } = game;
      elapsedMs = game.elapsedMs;
      isRunning = status === "playing" && hasOpenCell(game);
      drawTimer();
      // A paused game does not tell of its flags, so the counter stays as it was.
      if (status !== "paused") setText(counter, String(isCleared(game) ? 0 : state.remainingMines));
      const entries = statistics(game);
      results.hidden = entries.length === 0;
      fill(results, figures(entries));
      retry.hidden = !table || result?.outcome !== "loss" || !state.statistics?.threeBv;
      tools.show(table?.seat === 0, status === "finished");
    },
  };
}
