import { choice, field, offer } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** @typedef {import("../../../clients/js/src/index.js").Options<"tictactoe">} Options */

/** @returns {import("../index.js").Setup<"tictactoe">} */
export function setup() {
  const opponent = choice("Opponent", "opponent", [
    ["engine", "The engine"],
    ["invite", "A friend"],
    ["anyone", "Anyone (ranked)"],
  ]);
  const levels = /** @type {[string, string][]} */ ([
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["best", "Best"],
  ]);
  const level = choice("Strength", "level", levels, "medium");
  const variant = choice("Rules", "variant", [
    ["classic", "Classic"],
    ["slide", "Slide"],
  ]);
  const classic = h(
    "fieldset",
    { class: "row" },
    field("Board size", { name: "size", type: "number", min: 3, max: 19, value: 3 }, "3 to 19"),
    field("In a row to win", { name: "winLength", type: "number", min: 3, max: 3, value: 3 }),
  );
  const slide = h(
    "fieldset",
    {},
    field(
      "Board size",
      { name: "size", type: "number", min: 3, max: 9, value: 3 },
      "3 to 9. When one cell is left, take turns to slide a piece into it. A whole line wins.",
    ),
  );
  const first = choice("First move", "first", [
    ["me", "Me"],
    ["opponent", "My opponent"],
    ["random", "Toss for it"],
  ]);
  const clock = choice("Time for each move", "moveSeconds", [
    ["", "No limit"],
    ["10", "10 s"],
    ["30", "30 s"],
    ["60", "1 min"],
    ["86400", "1 day"],
  ]);
  const strangers = h(
    "p",
    { class: "note" },
    "You will meet someone who chose the same board. A toss decides who starts, and each move has a minute.",
  );
  const winLength = /** @type {HTMLInputElement} */ (classic.elements.namedItem("winLength"));

  return {
    fields: [opponent, level, variant, classic, slide, first, clock, strangers],
    adapt(values, changed) {
      offer(level, values.opponent === "engine");
      offer(first, values.opponent !== "anyone");
      offer(clock, values.opponent !== "anyone");
      offer(classic, values.variant === "classic");
      offer(slide, values.variant === "slide");
      strangers.hidden = values.opponent !== "anyone";
      if (changed === "size" && values.variant === "classic") {
        const size = Math.max(3, Number(values.size));
        winLength.max = String(size);
        winLength.value = String(Math.min(size, 5));
      }
    },
    options({ size, winLength, moveSeconds, ...chosen }) {
      return /** @type {Options} */ ({
        ...chosen,
        size: Number(size),
        winLength: Number(winLength) || null,
        moveSeconds: Number(moveSeconds) || null,
      });
    },
  };
}
