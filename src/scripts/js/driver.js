// Calls a script's members for the server. Each call gets a new instance of the script's module, and
// gives JSON text.

import { hasSecrets, manifestOf } from "./manifest.js";
import { seal, words } from "./sandbox.js";
import * as shapes from "./shapes.js";

const { isObject, Misshapen, reject, toJson } = shapes;

const MAX_DETAIL = 500;
const DOUBLES = 2 ** 53;

/**
 * @typedef {object} Host
 * @property {(global: object) => () => any} module Runs the script's top level.
 * @property {(below: number) => number} draw
 * @property {(line: string) => void} log
 * @property {number} now
 * @property {number} loadSeed Seeds `Math.random` for the top level, so that constants are constant.
 * @property {boolean} keepsModule Only `gridhall games check` does, to find what depends on it.
 */

/** @param {Host} host */
export default function createDriver({
  module,
  draw: drawFromHost,
  log,
  now,
  loadSeed,
  keepsModule,
}) {
  /** @type {any} */ let game;
  /** @type {string | undefined} The member that was last called. */ let member;
  /** @type {{ code: string, detail: string } | undefined} */ let refusal;
  /** It is 0 except while the top level runs. */ let seed = 0;
  let hasDrawn = false;

  /** @param {number} below */
  function draw(below) {
    hasDrawn = true;
    return drawFromHost(below);
  }

  function mathRandom() {
    if (seed === 0) return draw(DOUBLES) / DOUBLES;
    seed = (seed * 48271) % 0x7fffffff;
    return seed / 0x7fffffff;
  }

  /** @type {(below: number, extra?: unknown) => number} */
  function int(below, extra) {
    if (extra !== undefined)
      throw new TypeError("random.int(n) takes only n, and gives 0 to n - 1");
    if (Number.isInteger(below) && below > 0 && below <= DOUBLES) return draw(below);
    throw new RangeError(`random.int needs a whole number from 1, not ${words(below)}`);
  }

  /** @param {unknown[]} items */
  function shuffle(items) {
    if (!Array.isArray(items)) throw new TypeError("random.shuffle needs an array");
    for (let last = items.length - 1; last > 0; last--) {
      const other = draw(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }

  /** @type {(code: unknown, detail?: unknown) => never} */
  function refuse(code, detail = `${code}`.replaceAll("_", " ")) {
    if (!shapes.isCode(code)) {
      throw new TypeError(`a refusal's code must be a word in snake_case, not ${words(code)}`);
    }
    const text = words(detail).slice(0, MAX_DETAIL).toWellFormed();
    refusal ??= { code, detail: text };
    throw refusal;
  }

  const random = {
    int,
    shuffle,
    get used() {
      return hasDrawn;
    },
  };
  seal({ now, random: mathRandom, log, lent: [random, refuse, Misshapen] });

  function load() {
    member = refusal = undefined;
    hasDrawn = false;
    if (keepsModule && game) return;
    seed = loadSeed;
    game = module(Object.create(globalThis))();
    seed = 0;
  }

  /** @type {(name: string, ...parameters: unknown[]) => any} */
  function call(name, ...parameters) {
    member = name;
    const returned = game[name](...parameters);
    // The script may have caught it.
    if (refusal) throw refusal;
    return returned;
  }

  /**
   * @template {unknown[]} Parameters
   * @param {(...parameters: Parameters) => string} task
   * @returns {(...parameters: Parameters) => string}
   */
  const afresh =
    (task) =>
    (...parameters) => {
      let answer;
      try {
        load();
        answer = task(...parameters);
      } catch (error) {
        if (!refusal) throw error;
        answer = JSON.stringify({ refusal });
      }
      if (!keepsModule) game = undefined;
      return answer;
    };

  /** @type {(state: unknown, players: number, left: number[]) => { ending: unknown, toMove: number[] }} */
  function standing(state, players, left) {
    const ending = shapes.readResult(call("result", state), players);
    return { ending, toMove: ending ? [] : shapes.readSeats(call("toMove", state), players, left) };
  }

  /**
   * The state, and all that will ever be shown of it. Lists by viewer start with the spectator.
   * @param {any} state
   * @param {number} players
   * @param {number[]} left
   * @param {{ seat: number, text: string }} [move] The move that led to it.
   */
  function frame(state, players, left, move) {
    const text = toJson(state, "state");
    const { ending, toMove } = standing(state, players, left);
    const listOf = (/** @type {number} */ seat) =>
      `[${seat},${JSON.stringify(shapes.readMoves(call("legalMoves", state, seat)))}]`;
    const lists = game.legalMoves ? toMove.map(listOf) : [];
    const isOwnView = !game.view && isObject(state) && !("legalMoves" in state);
    const showsAll = !game.showMove && !hasSecrets(game);
    const [views, boards, shown] = /** @type {[string[], string[], string[]]} */ ([[], [], []]);
    if (move && showsAll) shown.push(move.text);
    for (let index = -1; index < players && (!isOwnView || game.board || !showsAll); index++) {
      const seat = index < 0 ? null : index;
      const view = game.view ? call("view", JSON.parse(text), seat) : JSON.parse(text);
      if (!isOwnView) views.push(viewJson(view));
      if (game.board) {
        const rows = call("board", view, seat);
        boards.push(JSON.stringify(shapes.readBoard(rows, toMove.includes(index))));
      }
      if (move && !showsAll) shown.push(shownJson(move, seat, state));
    }
    return `{"frame":{"state":${text},"toMove":[${toMove}],"ending":${JSON.stringify(ending)},
      "legalMoves":[${lists}],"views":[${views}],"boards":[${boards}],"shown":[${shown}]}}`;
  }

  /** @param {unknown} view */
  function viewJson(view) {
    if (view === undefined) reject("it must return what the seat sees", view);
    if (!isObject(view)) return toJson({ value: view }, "view");
    const isTaken = game.legalMoves && "legalMoves" in view;
    return toJson(isTaken ? { ...view, legalMoves: undefined } : view, "view");
  }

  /** @type {(move: { seat: number, text: string }, seat: number | null, state: unknown) => string} */
  function shownJson({ seat: by, text }, seat, state) {
    const shown = game.showMove && call("showMove", JSON.parse(text), by, seat, state);
    if (shown) return toJson(shapes.readMove(shown), "move");
    return seat === by ? text : "null";
  }

  /** @type {(players: number, optionsText: string) => string} */
  function setup(players, optionsText) {
    const given = JSON.parse(optionsText);
    // A script that declares no options has those that it reads, so a typo is still refused.
    const unread = new Set(game.options ? [] : Object.keys(given));
    /** @type {ProxyHandler<Record<string, unknown>>} */
    const noting = {
      get(_, name) {
        unread.delete(name.toString());
        return given[name];
      },
    };
    const options = unread.size > 0 ? new Proxy(given, noting) : given;
    const state = call("setup", { players, options, random, refuse });
    if (typeof state !== "object" || !state) reject("it must return an object or an array", state);
    const answer = frame(state, players, []);
    for (const name of unread) refuse("malformed", `unknown option \`${name}\``);
    return answer;
  }

  /** @type {(text: string, players: number, left: number[], seat: number, move: string) => string} */
  function play(text, players, left, seat, moveText) {
    const state = JSON.parse(text);
    const returned = call("play", state, { seat, move: JSON.parse(moveText), random, refuse });
    shapes.checkReturned(returned, state, text);
    return frame(state, players, left, { seat, text: moveText });
  }

  /** @type {(text: string, players: number, left: number[], leaving: number[]) => string} */
  function leave(text, players, left, leaving) {
    const state = JSON.parse(text);
    for (const seat of leaving) call("leave", state, seat);
    return frame(state, players, [...left, ...leaving]);
  }

  /**
   * The rules for a tree search, which plays on live states and in one instance of the module.
   * @param {number} players
   * @param {number[]} left
   */
  function search(players, left) {
    load();
    return {
      copy: (/** @type {unknown} */ state) => JSON.parse(JSON.stringify(state)),
      /** @type {(state: unknown, seat: number) => unknown} */
      legalMoves: (state, seat) => game.legalMoves(state, seat),
      /** @type {(state: unknown, seat: number, move: object) => string | number[]} */
      make(state, seat, move) {
        refusal = undefined;
        hasDrawn = false;
        call("play", state, { seat, move: { ...move }, random, refuse });
        const { ending, toMove } = standing(state, players, left);
        return ending ? JSON.stringify(ending) : toMove;
      },
    };
  }

  /** @param {any} error What a call threw. */
  function explain(error) {
    const isMisshapen = error instanceof Misshapen;
    const cause = (isMisshapen ? error.cause : words(error)).slice(0, MAX_DETAIL).toWellFormed();
    const stack = error instanceof Error ? `${error.stack}`.toWellFormed() : "";
    return JSON.stringify({ member, line: member && game?.[member]?.lineNumber, cause, stack });
  }

  return {
    manifest: afresh(() => manifestOf(game)),
    setup: afresh(setup),
    play: afresh(play),
    leave: afresh(leave),
    search,
    lineOf: afresh((/** @type {string} */ name) => game[name].lineNumber),
    explain,
  };
}
