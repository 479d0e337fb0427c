import { classes, h } from "../../ui/dom.js";

/**
 * A 3×3 position that is only looked at.
 * @param {string} marks Nine of `x`, `o` and `.`, row by row.
 * @param {number[]} highlighted
 */
export function picture(marks, highlighted) {
  const cells = [...marks].map((mark, index) =>
    h("div", {
      class: classes("cell", mark !== "." && mark, highlighted.includes(index) && "won"),
    }),
  );
  return h("div", { class: "picture tictactoe", "--columns": 3 }, ...cells);
}
