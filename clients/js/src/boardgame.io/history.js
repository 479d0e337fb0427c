// Undo and redo within a turn, by boardgame.io's rules, in bounded space.

/** @import { Refuse } from "../game.js" */
/** @import { Rules } from "./rules.js" */
/** @import { State, Step } from "./types.js" */

/** For all steps and the present position. At three bytes each, these still fit a state's 256 KB. */
const MOST_CHARACTERS = 64_000;
const MOST_STEPS = 32;

/**
 * Notes an action that has been made, with the way back over it if there is one. Without one,
 * nothing earlier can be reached either.
 * @param {State} state
 * @param {Step | undefined} step
 */
export function record(state, step) {
  state.redo = [];
  state.undo = step ? [...state.undo, step].slice(-MOST_STEPS) : [];
  if (!step) return;
  let size = JSON.stringify(state.position).length;
  const lastTooOld = state.undo.findLastIndex(({ to }) => {
    size += to.length;
    return size > MOST_CHARACTERS;
  });
  state.undo.splice(0, lastTooOld + 1);
}

/**
 * @param {Rules} rules
 * @param {State} state
 * @param {"undo" | "redo"} way
 * @param {string} playerID
 * @param {Refuse} refuse
 */
export function travel(rules, state, way, playerID, refuse) {
  const { G, ctx } = state.position;
  const code = `cannot_${way}`;
  if (rules.definition.disableUndo) refuse(code, `this game has no ${way}`);
  if (Object.keys(ctx.activePlayers ?? {}).length > 1) {
    refuse(code, `there is no ${way} while several players are active`);
  }
  const step = state[way].pop();
  if (step?.playerID !== playerID) return refuse(code, `you have nothing to ${way}`);

  const position = JSON.parse(step.to);
  if (way === "undo" && step.move !== undefined) {
    const { undoable = true } = rules.moveNamed(position.ctx, step.move, playerID);
    const isAllowed = typeof undoable === "function" ? rules.call(undoable, { G, ctx }) : undoable;
    if (!isAllowed) refuse(code, "that move cannot be undone");
  }
  state[way === "undo" ? "redo" : "undo"].push({ ...step, to: JSON.stringify(state.position) });
  state.position = position;
}
