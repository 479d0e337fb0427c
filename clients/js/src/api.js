// Requests to /api/v1, made as whoever is signed in.

import { hasCode, sessionEnded } from "./errors.js";

/** @import { ApiError } from "./errors.js" */
/** @import { Call, Transport } from "./transport.js" */
/** @import { Session } from "./types.js" */

/**
 * @typedef {object} SessionOptions
 * @property {Session | null} [session] A session saved earlier, to carry on with.
 * @property {(session: Session | null) => void} [onSession] Told when the session begins,
 *   changes or ends, so that it can be saved.
 * @property {(error: ApiError) => void} [onSessionEnded] Told when the session turns out to have
 *   ended, other than by this client's own doing.
 */

export class Api {
  #transport;
  #onSession;
  #onSessionEnded;
  /** @type {string | undefined} The token that this client is giving up. */
  #leavingToken;
  /** @type {Session | undefined} The last session that ended unasked, until its account is back. */
  lostSession;
  onTokenChange = () => {};

  /**
   * @param {Transport} transport
   * @param {SessionOptions} options
   */
  constructor(transport, { session = null, onSession, onSessionEnded }) {
    this.#transport = transport;
    this.#onSession = onSession;
    this.#onSessionEnded = onSessionEnded;
    this.session = session;
  }

  /** @param {Session | null} session */
  changeSession(session) {
    const isNewToken = session?.token !== this.session?.token;
    this.session = session;
    if (session?.account.id === this.lostSession?.account.id) this.lostSession = undefined;
    if (isNewToken) this.onTokenChange();
    this.#onSession?.(session);
  }

  /** @param {string | undefined} token One that the server no longer knows. */
  endSession(token) {
    if (!this.session || token !== this.session.token) return;
    const isUnasked = token !== this.#leavingToken;
    if (isUnasked) this.lostSession = this.session;
    this.changeSession(null);
    if (isUnasked) this.#onSessionEnded?.(sessionEnded());
  }

  /**
   * Makes a request that ends the session. The socket may tell of that before the reply does.
   * @template Reply
   * @param {() => Promise<Reply>} request
   */
  async leave(request) {
    const token = this.session?.token;
    this.#leavingToken = token;
    try {
      const reply = await request();
      this.endSession(token);
      return reply;
    } finally {
      this.#leavingToken = undefined;
    }
  }

  /**
   * Sends the session's token, and forgets the session if the server no longer knows it.
   * @template Reply
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  async send(call) {
    const token = this.session?.token;
    try {
      return await this.sendAnonymously({ ...call, token });
    } catch (error) {
      if (hasCode(error, "unauthenticated")) this.endSession(token);
      throw error;
    }
  }

  /**
   * @template Reply
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  sendAnonymously(call) {
    return this.#transport.send({ ...call, path: `/api/v1${call.path}` });
  }

  /**
   * Reads what anyone may read, which a dead token should not prevent. `endSession` reports it.
   * @template Reply
   * @param {Omit<Call, "method">} call
   * @returns {Promise<Reply>}
   */
  async readPublic(call) {
    try {
      return await this.send({ ...call, method: "GET" });
    } catch (error) {
      if (!hasCode(error, "unauthenticated")) throw error;
      return this.sendAnonymously({ ...call, method: "GET" });
    }
  }

  /**
   * Every item of a list, fetching each page only when it is reached.
   * @template Item
   * @param {Omit<Call, "method">} call
   * @param {"send" | "readPublic"} how
   * @returns {AsyncGenerator<Item, void, void>}
   */
  async *list(call, how) {
    for (let page = call; ; ) {
      /** @type {{ items: Item[], next: string | null }} */
      const { items, next } = await this[how]({ ...page, method: "GET", expects: "items" });
      yield* items;
      if (next === null) return;
      page = { ...call, query: { ...call.query, cursor: next, ...(call.waits && { wait: 0 }) } };
    }
  }

  /**
   * The whole of one of the account's lists, however long the server takes to come back.
   * @param {Omit<Call, "method">} call
   * @returns {Promise<any[]>}
   */
  async collect(call) {
    const items = [];
    for await (const item of this.list({ ...call, follows: true }, "send")) items.push(item);
    return items;
  }
}
