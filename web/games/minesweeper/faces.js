// How each symbol of `state.rows` is drawn and spoken.

/** @import { Look } from "../../ui/grid.js" */

/** @type {Record<string, Look>} */
const LOOKS = {
  "#": { classes: "covered", label: "covered" },
  F: { classes: "covered flag", label: "flag" },
  "?": { classes: "covered question", label: "question mark", text: "?" },
  "*": { classes: "mine", label: "mine" },
  X: { classes: "mine exploded", label: "the mine that went off" },
  "!": { classes: "covered flag wrong", label: "wrong flag" },
  0: { classes: "", label: "clear" },
};

/**
 * @param {string} face
 * @returns {Look}
 */
export function lookOfFace(face) {
  return LOOKS[face] ?? { classes: `n${face}`, label: face, text: face };
}

/**
 * A covered cell under a hint's overlay.
 * @param {string} face
 * @param {number} chance Of a mine.
 * @returns {Look}
 */
export function lookOfChance(face, chance) {
  const { classes, label } = lookOfFace(face);
  // Only certainty may read as 0 or 100.
  const percent = chance % 1 ? Math.min(Math.max(Math.round(chance * 100), 1), 99) : chance * 100;
  return {
    classes: `${classes} ${chance ? "chance" : "chance safe"}`,
    label: `${label}, ${percent}% chance of a mine`,
    text: face === "F" ? "" : String(percent),
    shade: chance,
  };
}
