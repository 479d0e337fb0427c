// The one module that calls boardgame.io. It hides the differences between its versions.

import { CreateGameReducer, InitializeGame, ProcessGameConfig } from "boardgame.io/internal";
import { toRedux } from "./actions.js";
import { chancePlugin } from "./chance.js";
import { throughJson } from "./json.js";

/** @import { Random } from "../game.js" */
/** @import { Action, Ctx, Definition, Position } from "./types.js" */

/** Put on the reducer's undo stack, to see whether it clears the stack, as it does between turns. */
const MARK = {};

export class Rules {
  /** The game as its author wrote it. */
  definition;
  #game;
  #takesContext;
  /** @type {Random | undefined} */
  #random;

  /** @param {Definition} definition */
  constructor(definition) {
    this.definition = definition;
    const plugins = [...(definition.plugins ?? [])];
    if (definition.seed === undefined)
      plugins.unshift(chancePlugin(() => /** @type {Random} */ (this.#random)));
    // The reducer's undo stack has no bound, so history.js keeps one instead.
    const changes = { plugins, disableUndo: true, playerView: undefined };
    this.#game = ProcessGameConfig({ ...definition, ...changes });
    // The default `playerView` returns G, which tells `({ G, ctx })` from the older `(G, ctx)`.
    this.#takesContext = this.#game.playerView({ G: MARK }) === MARK;
  }

  /** @returns {Definition[]} The game's own plugins. */
  get plugins() {
    return this.definition.plugins ?? [];
  }

  /** @returns {any[]} The moves of the game, and of all its phases and stages. */
  get allMoves() {
    return [...Object.values(this.#game.moves), ...Object.values(this.#game.flow.moveMap)];
  }

  /**
   * Calls one of the game's functions in its own dialect.
   * @param {Function} callback
   * @param {{ G: any, ctx: Ctx, playerID?: string | null }} context
   */
  call(callback, context) {
    return this.#takesContext
      ? callback(context)
      : callback(context.G, context.ctx, context.playerID);
  }

  /**
   * @param {Position} position
   * @param {string} playerID
   * @returns {boolean}
   */
  isActive({ G, ctx }, playerID) {
    return this.#game.flow.isPlayerActive(G, ctx, playerID);
  }

  /**
   * The move of that name in the player's phase and stage, if there is one.
   * @param {Ctx} ctx
   * @param {string} name
   * @param {string} playerID
   */
  moveNamed(ctx, name, playerID) {
    const move = this.#game.flow.getMove(ctx, name, playerID);
    // boardgame.io looks with `in`, and so finds `constructor` and its like in every game.
    return move && move !== Reflect.get({}, name) ? move : undefined;
  }

  /**
   * Whether players may send the event. The game's own code may call any.
   * @param {string} name
   */
  allowsEvent(name) {
    // Results count on gridhall, so no player names the winner unless the game asks for that.
    if (name === "endGame") return this.definition.events?.endGame === true;
    return this.#game.flow.enabledEventNames.includes(name);
  }

  /**
   * @param {number} numPlayers
   * @param {unknown} setupData
   * @param {Random} random
   */
  begin(numPlayers, setupData, random) {
    this.#random = random;
    return positionOf(InitializeGame({ game: this.#game, numPlayers, setupData }));
  }

  /**
   * Runs the reducer, which may change `position`. It gives nothing if the game refused.
   * @param {Position} position
   * @param {Action} action
   * @param {string} playerID
   * @param {Random & { used?: boolean }} random
   */
  apply(position, action, playerID, random) {
    this.#random = random;
    const generator = JSON.stringify(position.plugins.random);
    const before = { ...position, _stateID: 0, _undo: [MARK], _redo: [] };
    const after = CreateGameReducer({ game: this.#game })(before, toRedux(action, playerID));
    // Older reducers report no error, but all of them count the moves and events that they accept.
    const counts = after._stateID > 0;
    if (!counts && action.type !== "plugin") return undefined;

    const hasGenerated = generator !== JSON.stringify(after.plugins.random);
    return {
      position: positionOf(after),
      counts,
      endedTurn: after._undo[0] !== MARK,
      usedChance: hasGenerated || random.used,
      logEntry: after.deltalog?.[0],
    };
  }
}

/**
 * @param {Position} state
 * @returns {Position}
 */
function positionOf({ G, ctx, plugins }) {
  const data = Object.entries(plugins).map(([name, { data }]) => [name, { data }]);
  return throughJson({ G, ctx, plugins: Object.fromEntries(data) });
}
