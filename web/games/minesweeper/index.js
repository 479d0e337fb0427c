import { h } from "../../ui/dom.js";
import { exactSeconds } from "../../ui/format.js";
import { createBoard } from "./board.js";
import { lookOfFace } from "./faces.js";
import { setup } from "./setup.js";
import { describe, explain, PRESETS, status } from "./words.js";

function poster() {
  const cells = [..."01F#012#112F#F##"].map(lookOfFace);
  const nodes = cells.map(({ classes, text }) => h("div", { class: `cell ${classes}` }, text));
  return h("div", { class: "picture minesweeper", "--columns": 4 }, ...nodes);
}

/** @type {import("../index.js").GameModule<"minesweeper">} */
export const minesweeper = {
  kind: "minesweeper",
  title: "Minesweeper",
  blurb: "Clear the field against the clock. No-guess boards yield to logic alone.",
  solo: true,
  poster,
  quickStarts: PRESETS.map(([preset, label]) => ({ label, options: { preset } })),
  setup,
  rankings: /** @type {const} */ (["", "-noguess"]).flatMap((suffix) =>
    PRESETS.map(([preset, label]) => ({
      name: /** @type {const} */ (`minesweeper-${preset}${suffix}`),
      label: suffix ? `No-guess ${preset}` : label,
      unit: "Best time",
      score: exactSeconds,
    })),
  ),
  describe,
  status,
  explain,
  board: createBoard,
};
