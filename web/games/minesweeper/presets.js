/** @import * as T from "../../../clients/js/src/index.js" */

/** The standard boards. A win on one is ranked only from its `leastThreeBv` up. */
export const PRESETS = /** @type {const} */ ([
  { preset: "beginner", name: "Beginner", shape: "9 9 10", leastThreeBv: 5 },
  { preset: "intermediate", name: "Intermediate", shape: "16 16 40", leastThreeBv: 30 },
  { preset: "expert", name: "Expert", shape: "30 16 99", leastThreeBv: 100 },
]);

/** @param {unknown} name */
export const presetCalled = (name) => PRESETS.find(({ preset }) => preset === name);

/**
 * A board that was tried again has lost its preset, which is known by its sizes.
 * @param {T.Game<"minesweeper">} game
 * @returns {T.Options<"minesweeper">}
 */
export function nextOptions({ options: { layout, ...options } }) {
  const { width, height, mines } = options;
  const standard = layout && PRESETS.find(({ shape }) => shape === `${width} ${height} ${mines}`);
  return standard ? { preset: standard.preset } : options;
}
