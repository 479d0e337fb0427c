import { choice, field, offer } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** @param {number} size */
const usualLength = (size) => Math.min(size, 5);

/** @returns {import("../module.js").Setup} */
export function setup() {
  const variant = choice("Rules", "variant", [
    ["classic", "Classic"],
    ["slide", "Slide"],
  ]);
  const classic = h(
    "fieldset",
    { class: "row" },
    field("Board size", { name: "size", type: "number", min: 3, max: 19, value: 3 }, "3 to 19"),
    field("In a row to win", { name: "winLength", type: "number", min: 3, required: false }),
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
  const winLength = /** @type {HTMLInputElement} */ (classic.elements.namedItem("winLength"));

  return {
    fields: [variant, classic, slide],
    adapt(values) {
      offer(classic, values.variant === "classic");
      offer(slide, values.variant === "slide");
      const size = Math.max(3, Number(values.size));
      winLength.max = String(size);
      // The default follows the size, and so it is not the field's value, which is the player's.
      winLength.placeholder = String(usualLength(size));
    },
    options: ({ variant, size, winLength }) => ({
      variant,
      size: Number(size),
      winLength:
        variant === "slide" ? Number(size) : Number(winLength) || usualLength(Number(size)),
    }),
  };
}
