import { ApiError } from "./errors.js";
import { MoveQueue } from "./move-queue.js";
import { sleep } from "./sleep.js";

/** @import { Api } from "./api.js" */
/** @import { MoveOptions } from "./move-queue.js" */
/** @import { Call } from "./transport.js" */
/** @import * as T from "./types.js" */

const POLL_SECONDS = 20;
const QUICKEST_EMPTY_POLL_MS = 500;

/**
 * One game, as a player or a spectator has it in front of them. `Gridhall` makes these.
 * @template {T.AnyKind} [K=T.Kind]
 */
export class Table {
  #api;
  #path;
  #game;
  #receivedAt = Date.now();
  #queue = new MoveQueue((moves, options) => this.#sendMoves(moves, options));

  /**
   * @param {Api} api
   * @param {T.Game<K>} game
   */
  constructor(api, game) {
    this.#api = api;
    this.#game = game;
    this.#path = `/games/${game.id}`;
  }

  get id() {
    return this.#game.id;
  }

  /**
   * The newest version seen. It never goes back, in whatever order replies arrive.
   * @returns {T.Game<K>}
   */
  get game() {
    return this.#game;
  }

  /** The signed-in account's seat, or null for a spectator. */
  get seat() {
    const me = this.#api.session?.account.id;
    return this.#game.players.find((player) => player.id === me)?.seat ?? null;
  }

  /** Whether the account may move now. In some games several seats may at once. */
  get isMyTurn() {
    const { seat } = this;
    return seat !== null && this.#game.toMove.includes(seat);
  }

  /** How long ago `game` arrived. Add it to `elapsedMs` to draw a running timer. */
  get ageMs() {
    return Date.now() - this.#receivedAt;
  }

  /** The time left for the current move by the server's clock, or null if there is no limit. */
  get msLeft() {
    const { deadline, now } = this.#game;
    return deadline ? Math.max(0, Date.parse(deadline) - Date.parse(now) - this.ageMs) : null;
  }

  /**
   * Narrows the table's type, as after `open`.
   * @template {K | T.Kind} Wanted
   * @param {Wanted} kind
   * @returns {this is Table<Wanted>}
   */
  is(kind) {
    return this.#game.kind === /** @type {string} */ (kind);
  }

  /**
   * Takes a free seat.
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Game<K>>}
   */
  async join({ signal } = {}) {
    return this.#keep(await this.#post("join", { once: true, signal }));
  }

  /**
   * Makes a move exactly once. There is no need to await one before the next: they are sent in
   * order, and batched while a request is under way. With `version`, the move is refused if the
   * game has changed since.
   * @param {T.Move<K>} move
   * @param {MoveOptions} [options]
   * @returns {Promise<T.Game<K>>}
   */
  async move(move, options = {}) {
    await this.#queue.add(move, options);
    return this.#game;
  }

  /**
   * Gives up, or calls off a game that is still waiting.
   * @param {MoveOptions} [options]
   * @returns {Promise<T.Game<K>>}
   */
  resign(options) {
    return this.move({ type: "resign" }, options);
  }

  /**
   * The best move after those already made, and why. It makes the game unranked.
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Hint<K>>}
   */
  async hint({ signal } = {}) {
    await this.#queue.settled();
    return this.#post("hints", { signal });
  }

  /**
   * Offers a rematch, or accepts another player's offer.
   * @param {T.Abortable} [options]
   * @returns {Promise<Table<K>>}
   */
  async rematch({ signal } = {}) {
    /** @type {T.Game<K>} */
    const game = await this.#post("rematch", { signal });
    return new Table(this.#api, game);
  }

  /**
   * The game now, and then whenever it changes, until it is finished or, with `untilRematch`,
   * until a rematch is offered. It outlasts any loss of connection. A slow reader skips to the
   * newest version.
   * @param {{ untilRematch?: boolean } & T.Abortable} [options]
   * @returns {AsyncGenerator<T.Game<K>, void, void>}
   */
  async *updates({ untilRematch = false, signal } = {}) {
    while (true) {
      signal?.throwIfAborted();
      const game = this.#game;
      yield game;
      if (untilRematch ? game.rematchId : game.status === "finished") return;
      await this.#waitBeyond(game.version, signal);
    }
  }

  /**
   * The game as it stood after so many moves.
   * @param {number} moveCount
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Game<K>>}
   */
  at(moveCount, { signal } = {}) {
    return this.#api.readPublic({ path: this.#path, query: { at: moveCount }, signal });
  }

  /**
   * The moves made, oldest first. One that is hidden from the account has a null `move`. `limit` is
   * the size of each page fetched.
   * @param {{ limit?: number } & T.Abortable} [options]
   * @returns {AsyncGenerator<T.PastMove<K>, void, void>}
   */
  moves({ signal, ...query } = {}) {
    return this.#api.list({ path: `${this.#path}/moves`, query, signal }, "readPublic");
  }

  /**
   * @param {object[]} moves
   * @param {MoveOptions} options
   */
  async #sendMoves(moves, { version, signal }) {
    try {
      this.#keep(await this.#post("moves", { body: { moves, version }, once: true, signal }));
    } catch (error) {
      // A refusal holds no game. The moves that stand do so even if this read fails.
      if (error instanceof ApiError && error.movesMade > 0) await this.#read({}).catch(() => {});
      throw error;
    }
  }

  /** @param {Omit<Call, "method" | "path">} call */
  async #read(call) {
    const reader = this.#api.session?.account.id;
    /** @type {T.Game<K>} */
    const game = await this.#api.readPublic({ ...call, path: this.#path });
    // A poll that began before signing in brings a spectator's view, and not the player's.
    if (reader === this.#api.session?.account.id) this.#keep(game);
  }

  /**
   * @param {number} after
   * @param {AbortSignal | undefined} signal
   */
  async #waitBeyond(after, signal) {
    const poll = { query: { after }, waitSeconds: POLL_SECONDS, signal };
    while (this.#game.version <= after) {
      const earliestNext = Date.now() + QUICKEST_EMPTY_POLL_MS;
      await this.#read(poll);
      // A server that is shutting down, or is set not to wait, answers at once.
      if (this.#game.version <= after) await sleep(Math.max(0, earliestNext - Date.now()), signal);
    }
  }

  /**
   * @template Reply
   * @param {string} action
   * @param {Omit<Call, "method" | "path">} call
   * @returns {Promise<Reply>}
   */
  #post(action, call) {
    return this.#api.send({ ...call, method: "POST", path: `${this.#path}/${action}` });
  }

  /** @param {T.Game<K>} game */
  #keep(game) {
    const { version, now } = this.#game;
    // Time that is given back after an outage moves the clocks, but not the version.
    const isLater = game.version === version && Date.parse(game.now) > Date.parse(now);
    if (game.version > version || isLater) {
      this.#game = game;
      this.#receivedAt = Date.now();
    }
    return this.#game;
  }
}
