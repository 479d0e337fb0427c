// Requests to /api/v1, made as whoever is signed in.

import { hasCode } from "./errors.js";

/** @import { Call, Transport } from "./transport.js" */
/** @import { Session } from "./types.js" */

export class Api {
  #transport;
  #onSession;

  /**
   * @param {Transport} transport
   * @param {Session | null} session
   * @param {((session: Session | null) => void) | undefined} onSession
   */
  constructor(transport, session, onSession) {
    this.#transport = transport;
    this.#onSession = onSession;
    this.session = session;
  }

  /** @param {Session | null} session */
  changeSession(session) {
    this.session = session;
    this.#onSession?.(session);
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
      const isDead = token && token === this.session?.token && hasCode(error, "unauthenticated");
      if (isDead) this.changeSession(null);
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
   * Reads what anyone may read, which a dead token should not prevent.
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
    let query = call.query ?? {};
    while (true) {
      /** @type {{ items: Item[], next: string | null }} */
      const { items, next } = await this[how]({ ...call, method: "GET", query });
      yield* items;
      if (next === null) return;
      query = { ...query, cursor: next };
    }
  }
}
