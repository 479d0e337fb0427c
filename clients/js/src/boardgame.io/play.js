// One action, from the checks to the new state.

import { isStale, readAction, whyUnavailable } from "./checks.js";
import { record, travel } from "./history.js";
import { throughJson } from "./json.js";

/** @import { PlayContext } from "../game.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Action, Position, State } from "./types.js" */

/**
 * @param {Rules} rules
 * @param {Position} position
 */
export function activeSeats(rules, position) {
  const seats = Array.from({ length: position.ctx.numPlayers }, (_, seat) => seat);
  return seats.filter((seat) => rules.isActive(position, String(seat)));
}

/**
 * gridhall has already checked that the game goes on, and that the seat is active.
 * @param {Rules} rules
 * @param {State} state
 * @param {PlayContext} context
 */
export function play(rules, state, context) {
  const { move, refuse } = context;
  const playerID = String(context.seat);
  const { ctx } = state.position;
  const action = readAction(move, refuse);
  if (isStale(rules, state, move, playerID)) {
    refuse("stale_state", "the game has changed since that `stateID`");
  }
  const refusal = whyUnavailable(rules, ctx, action, playerID);
  if (refusal) refuse(...refusal);

  state.last = { stateID: state.stateID, turn: ctx.turn, phase: ctx.phase };
  if (action.type === "undo" || action.type === "redo") {
    travel(rules, state, action.type, playerID, refuse);
    state.stateID += 1;
  } else {
    Object.assign(state.last, advance(rules, state, action, context));
  }
}

/**
 * Gives the action to the reducer, and returns what the game wants said of it.
 * @param {Rules} rules
 * @param {State} state
 * @param {Action} action
 * @param {PlayContext} context
 */
function advance(rules, state, action, { seat, random, refuse }) {
  const playerID = String(seat);
  const { type, name } = action;
  const move = type === "move" ? rules.moveNamed(state.position.ctx, name, playerID) : undefined;
  const mayUndo = !rules.definition.disableUndo && move?.undoable !== false;
  // Taken now, since the reducer changes parts of its input.
  const to = mayUndo ? JSON.stringify(state.position) : undefined;

  // The game may keep its arguments and change them, but the move is to be shown as it was sent.
  const outcome = rules.apply(state.position, throughJson(action), playerID, random);
  if (!outcome) return refuse(`invalid_${type}`, `the game does not allow that ${type}`);
  const { position, logEntry } = outcome;
  const isOver = position.ctx.gameover !== undefined;
  if (type === "event" && !isOver && activeSeats(rules, position).length === 0) {
    refuse("invalid_event", "that event would leave nobody to move");
  }

  state.position = position;
  if (!outcome.counts) return {};
  state.stateID += 1;
  // To undo a roll of the dice would be to roll until they suit.
  const hasWayBack = to !== undefined && !outcome.endedTurn && !outcome.usedChance;
  record(state, hasWayBack ? { to, playerID, move: move && name } : undefined);
  // Where the reducer logs nothing, a move that might be redacted is.
  const redact = Boolean((logEntry ?? move)?.redact);
  return { redact, metadata: throughJson(logEntry?.metadata) };
}
