// boardgame.io's `random`, drawn from gridhall's. Its own is seeded with the time, and its
// generator is not made to be unpredictable. This one leaves no seed in the state to leak.

/** @import { Random } from "../game.js" */

const STEPS = 2 ** 53;

/**
 * A plugin that takes the place of the built-in one, by having the same name.
 * @param {() => Random} draw Called only when a number is needed.
 */
export function chancePlugin(draw) {
  const fraction = () => draw().int(STEPS) / STEPS;
  /** @type {(sides?: number, count?: number) => number | number[]} */
  const Die = (sides = 6, count = undefined) => {
    const roll = () => 1 + Math.floor(fraction() * sides);
    return count === undefined ? roll() : Array.from({ length: count }, roll);
  };
  /** @type {(sides: number) => (count?: number) => number | number[]} */
  const dieOf = (sides) => (count) => Die(sides, count);
  // The built-in plugin still stores what this returns. It was `_obj` in older versions.
  const inner = { getState: () => ({}) };

  const api = {
    Die,
    D4: dieOf(4),
    D6: dieOf(6),
    D8: dieOf(8),
    D10: dieOf(10),
    D12: dieOf(12),
    D20: dieOf(20),
    Number: fraction,
    Shuffle: (/** @type {unknown[]} */ deck) => draw().shuffle([...deck]),
    _private: inner,
    _obj: inner,
  };
  return { name: "random", api: () => api };
}
