import { exactSeconds, nameOf, plural, wordsOf } from "../../ui/format.js";
import { placeName } from "../../ui/grid.js";
import { presetCalled } from "./presets.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @typedef {T.Game<"minesweeper">} Game */

/** @param {T.GameSummary<"minesweeper">} game */
export function describe({ options: { preset, width, height, mines, noGuess, layout } }) {
  const size = presetCalled(preset)?.name ?? `${width}×${height}`;
  return [size, plural(mines, "mine"), noGuess && "no-guess", layout && "given layout"];
}

/** @param {T.Fields} options */
export function nameRanking({ preset, noGuess }) {
  return noGuess ? `No-guess ${preset}` : wordsOf(`${preset}`);
}

/** @param {Game} game */
export function hasOpenCell({ state }) {
  return state.rows.some((row) => /\d/.test(row));
}

/** @param {Game} game */
export const isCleared = ({ result }) => result?.reason === "cleared";

/** @param {Game} game */
export function whyUnranked(game) {
  const [preset, threeBv] = [presetCalled(game.options.preset), game.state.statistics?.threeBv];
  if (!preset || !threeBv || threeBv >= preset.leastThreeBv) return "";
  return `It is unranked, because the board was too easy. Its 3BV is ${threeBv}, and ${preset.name} needs ${preset.leastThreeBv}.`;
}

/**
 * @param {Game} game
 * @param {number | null} seat
 * @returns {Partial<import("../module.js").Status>}
 */
export function status(game, seat) {
  const who = seat === null ? nameOf(game.players[0]) : "You";
  switch (game.result?.reason) {
    case "cleared":
      return {
        headline: "Cleared",
        detail: `${who} took ${exactSeconds(game.elapsedMs)}.`,
        mood: "good",
      };
    case "mine":
      return { headline: "Boom", detail: `${who} opened a mine.`, mood: "bad" };
    case "resigned":
      return { headline: "Given up", detail: `${who} left the field.`, mood: "bad" };
  }
  if (game.status === "paused") return {};
  if (seat === null) return { headline: `${who} is sweeping`, detail: "" };
  if (hasOpenCell(game)) {
    return { headline: "Sweeping", detail: "Open every safe cell.", mood: "active" };
  }
  return game.options.layout
    ? { headline: "Pick a cell", detail: "Even the first may be a mine.", mood: "active" }
    : { headline: "Pick any cell", detail: "The first is always safe.", mood: "active" };
}

/** @param {T.Hint<"minesweeper">} hint */
export function explain({ move, reason, exact }) {
  const why = {
    first_reveal: "The first cell is always safe.",
    deduction: "The numbers near it prove that it is safe.",
    enumeration: "No layout that fits the board has a mine there.",
    guess: "No cell is sure to be safe, and this is the best guess.",
  };
  const action = move.type === "clear" ? "Take the flag off" : "Open";
  const figures = `The small figures are the ${exact ? "" : "estimated "}chance of a mine, in percent.`;
  return `${action} ${placeName(move)}. ${why[reason]} ${figures}`;
}

/**
 * @param {Game} game
 * @returns {[string, string][]}
 */
export function statistics({ state: { statistics }, elapsedMs }) {
  if (!statistics?.threeBv) return [];
  const { threeBv, solvedThreeBv, threeBvPerSecond, clicks, effectiveClicks } = statistics;
  /** @param {number | null} ratio */
  const percent = (ratio) => (ratio === null ? "–" : `${Math.round(ratio * 100)}%`);
  return [
    ["Time", exactSeconds(elapsedMs)],
    ["3BV", solvedThreeBv === threeBv ? `${threeBv}` : `${solvedThreeBv}/${threeBv}`],
    ["3BV/s", threeBvPerSecond?.toFixed(2) ?? "–"],
    ["Clicks", String(clicks)],
    ["Effective clicks", String(effectiveClicks)],
    ["Efficiency", percent(statistics.efficiency)],
    ["Throughput", percent(statistics.throughput)],
  ];
}
