// Where ships lie, and where they may.

/** @import { Point } from "../../ui/grid.js" */
/** @typedef {Point & { length: number, toward: "right" | "down" }} Ship */

export const SIDE = 10;

/** @param {Ship} ship */
function cellsOf({ x, y, length, toward }) {
  return Array.from({ length }, (_, step) =>
    toward === "right" ? { x: x + step, y } : { x, y: y + step },
  );
}

/**
 * How far along a ship a cell is, or -1 if it is not part of it.
 * @param {Ship} ship
 * @param {Point} point
 */
export function stepAlong(ship, { x, y }) {
  return cellsOf(ship).findIndex((cell) => cell.x === x && cell.y === y);
}

/**
 * @template {Ship} S
 * @param {S[]} ships
 * @param {Point} point
 */
export function shipAt(ships, point) {
  return ships.find((ship) => stepAlong(ship, point) >= 0);
}

/**
 * Every place for a ship of this shape. Four others can never take them all.
 * @param {Omit<Ship, "x" | "y">} shape
 * @param {Ship[]} others
 */
function berths({ length, toward }, others) {
  /** @param {Point} cell */
  const isFree = (cell) => cell.x < SIDE && cell.y < SIDE && !shipAt(others, cell);
  return Array.from({ length: SIDE * SIDE }, (_, index) => {
    return { x: index % SIDE, y: Math.floor(index / SIDE), length, toward };
  }).filter((ship) => cellsOf(ship).every(isFree));
}

/**
 * The ship, as near to where it is wanted as there is room.
 * @param {Ship} wanted
 * @param {Ship[]} others
 */
export function nearestBerth(wanted, others) {
  /** @param {Ship} ship */
  const distance = ({ x, y }) => Math.hypot(x - wanted.x, y - wanted.y);
  return berths(wanted, others).reduce((best, ship) =>
    distance(ship) < distance(best) ? ship : best,
  );
}

/** @param {number[]} lengths */
export function shuffledFleet(lengths) {
  /** @type {Ship[]} */
  const ships = [];
  for (const length of lengths) {
    const free = berths({ length, toward: Math.random() < 0.5 ? "right" : "down" }, ships);
    ships.push(...free.splice(Math.floor(Math.random() * free.length), 1));
  }
  return ships;
}
