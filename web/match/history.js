// A game's history holds more than its moves: draw offers, pauses, resignations and timeouts too.

/** @import { Table } from "../../clients/js/src/index.js" */
/** @typedef {NonNullable<import("./seats.js").Game["lastMove"]>} Entry */

/** What is said of whoever caused each. */
export const EVENTS = new Map([
  ["offerDraw", "offered a draw"],
  ["declineDraw", "declined a draw"],
  ["pause", "paused"],
  ["resume", "resumed"],
  ["resign", "resigned"],
  ["timeout", "ran out of time"],
]);

/**
 * Whether an entry is the match's, and not a move that was played. A hidden one was played.
 * @param {Pick<Entry, "move"> | null} entry
 */
export const isEvent = (entry) => EVENTS.has(entry?.move?.type ?? "");

/**
 * A step for the start and one for each move that was played, with the events that came after it.
 * `count` is the number of entries up to the step's end.
 * @param {Table<string>} table
 * @param {AbortSignal} signal
 */
export async function readSteps(table, signal) {
  let step = { count: 0, events: /** @type {Entry[]} */ ([]) };
  const steps = [step];
  for await (const entry of table.moves({ limit: 100, signal })) {
    if (isEvent(entry)) step.events.push(entry);
    else {
      step = { count: 0, events: [] };
      steps.push(step);
    }
    step.count = entry.number;
  }
  return steps;
}
