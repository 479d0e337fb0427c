import { h } from "../../ui/dom.js";
import { createBoard } from "./board.js";
import { lookOfFace } from "./faces.js";
import { nextOptions, PRESETS } from "./presets.js";
import { setup } from "./setup.js";
import { describe, explain, nameRanking, status, whyUnranked } from "./words.js";

function poster() {
  const cells = [..."01F#012#112F#F##"].map(lookOfFace);
  const nodes = cells.map(({ classes, text }) => h("div", { class: `cell ${classes}` }, text));
  return h("div", { class: "picture minesweeper", "--columns": 4 }, ...nodes);
}

/** @type {import("../module.js").GameModule<"minesweeper">} */
export const minesweeper = {
  kind: "minesweeper",
  blurb: "Clear the field against the clock. No-guess boards yield to logic alone.",
  poster,
  quickStarts: PRESETS.map(({ preset, name }) => ({ label: name, options: { preset } })),
  setup,
  nextOptions,
  nameRanking,
  whyUnranked,
  emblem: null,
  describe,
  status,
  explain,
  board: createBoard,
};
