import { checkbox, choice, field, offer } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { PRESETS, presetCalled } from "./presets.js";

/** @returns {import("../module.js").Setup} */
export function setup() {
  const custom = h(
    "fieldset",
    { class: "row" },
    field("Width", { name: "width", type: "number", min: 1, max: 200, value: 20 }),
    field("Height", { name: "height", type: "number", min: 1, max: 200, value: 20 }),
    field("Mines", { name: "mines", type: "number", min: 1, max: 200 * 200 - 1, value: 60 }),
  );
  /** @type {[string, string][]} */
  const presets = PRESETS.map(({ preset, name }) => [preset, name]);
  return {
    fields: [
      choice("Board", "preset", [...presets, ["custom", "Custom (unranked)"]]),
      custom,
      checkbox("No guessing: logic alone can clear the board", { name: "noGuess" }),
    ],
    adapt: (values) => offer(custom, values.preset === "custom"),
    options(values) {
      const noGuess = "noGuess" in values;
      const preset = presetCalled(values.preset)?.preset;
      if (preset) return { preset, noGuess };
      const { width, height, mines } = values;
      return { width: Number(width), height: Number(height), mines: Number(mines), noGuess };
    },
  };
}
