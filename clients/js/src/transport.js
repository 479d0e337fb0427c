// Sends a request until it is answered.

import { ApiError, ConnectionError, errorFrom, hasCode } from "./errors.js";
import { jittered, setAlarm, sleep, throwIfAborted } from "./waiting.js";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;
/** With the default `quietMs`, this keeps the time to notice a dead connection under 10 s. */
const ANSWER_SHARE = 0.4;
/** A server that is shutting down, or is set not to wait, answers a poll at once. */
export const QUICKEST_EMPTY_POLL_MS = 500;

/** @typedef {Record<string, string | number | undefined>} Query */

/**
 * @typedef {object} TransportOptions
 * @property {number} [retryForMs] How long to go on retrying a request. 30 seconds by default;
 *   0 turns retries off, and `Infinity` never gives up.
 * @property {number} [timeoutMs] How long one attempt may go unanswered, beyond any time that
 *   the server was asked to wait. 15 seconds by default.
 * @property {number} [quietMs] How long the server may be silent while something is followed,
 *   before it has to show that it is still there. 7 seconds by default.
 * @property {(reconnecting: boolean) => void} [onReconnecting] Told when requests start to fail
 *   repeatedly or a connection falls silent, and when all is well again.
 */

/**
 * @typedef {object} Timing
 * @property {number} quietMs
 * @property {number} answerMs How long the server then has to answer.
 */

/**
 * @typedef {object} Call
 * @property {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @property {string} path
 * @property {Query} [query]
 * @property {object} [body]
 * @property {ArrayBuffer} [script] Sent as it is, in place of a `body`.
 * @property {string | undefined} [token]
 * @property {boolean} [once] Sends an idempotency key, the same with every attempt.
 * @property {boolean} [follows] Retries it for ever, whatever goes wrong, until gridhall refuses it.
 * @property {boolean} [waits] Makes it a long poll.
 * @property {string} [expects] A field without which a reply cannot be gridhall's.
 * @property {number} [retryForMs]
 * @property {AbortSignal | undefined} [signal]
 */

export class Transport {
  #retryForMs;
  #timeoutMs;
  #onReconnecting;
  /** @type {Set<Call | "silence">} */
  #troubles = new Set();

  /**
   * @param {string} url
   * @param {TransportOptions} options
   */
  constructor(url, { retryForMs = 30_000, timeoutMs = 15_000, quietMs = 7000, onReconnecting }) {
    if (!/^\s*https?:\/\//i.test(url)) {
      throw new TypeError(`the server's address must start with http:// or https://, not ${url}`);
    }
    // Parsed now, or a mistyped address would be retried like a dropped connection.
    const { href } = new URL(url);
    // People also paste the web page's address, or the API's.
    this.url = href.replace(/(\/api\/v1)?\/*([?#].*)?$/, "");
    this.#retryForMs = retryForMs;
    this.#timeoutMs = timeoutMs;
    this.#onReconnecting = onReconnecting;
    /** @type {Timing} */
    this.timing = { quietMs, answerMs: quietMs * ANSWER_SHARE };
  }

  /**
   * @template Reply
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  async send(call) {
    const request = requestFor(call);
    const giveUpAt = Date.now() + (call.follows ? Infinity : (call.retryForMs ?? this.#retryForMs));
    let lostReply = false;
    try {
      for (let failures = 0; ; failures++) {
        try {
          const reply = await this.#attempt(call, request, failures);
          this.reportSilence(false);
          return reply;
        } catch (error) {
          throwIfAborted(call.signal);
          if (error instanceof ApiError) error.afterLostReply = lostReply;
          const pause = pauseAfter(error, failures, call);
          if (pause === undefined || Date.now() + pause >= giveUpAt) throw error;
          lostReply ||= !hasCode(error, "too_many_requests");
          // One failure is routine: the server closes connections that lie idle.
          if (failures === 1) this.#report(call, true);
          await sleep(pause, call.signal);
        }
      }
    } finally {
      this.#report(call, false);
    }
  }

  /**
   * Says that the socket has fallen silent. That is trouble until the server answers in any way.
   * @param {boolean} isSilent
   */
  reportSilence(isSilent) {
    this.#report("silence", isSilent);
  }

  /**
   * @param {Call | "silence"} trouble
   * @param {boolean} lasts
   */
  #report(trouble, lasts) {
    const wasTroubled = this.#troubles.size > 0;
    if (lasts) this.#troubles.add(trouble);
    else this.#troubles.delete(trouble);
    if (wasTroubled !== this.#troubles.size > 0) this.#onReconnecting?.(!wasTroubled);
  }

  /**
   * @param {Call} call
   * @param {RequestInit} request
   * @param {number} failures How many attempts failed before this one.
   */
  async #attempt(call, request, failures) {
    const { path, query, expects, signal } = call;
    throwIfAborted(signal);
    const { wait, timeoutMs } = this.#limits(call, failures);
    const url = this.url + path + queryString({ wait, ...query });
    const attempt = new AbortController();
    const cancel = () => attempt.abort();
    const cancelAlarm = setAlarm(timeoutMs + (wait ?? 0) * 1000, () => {
      cancel();
      if (call.follows) this.#report(call, true);
    });
    signal?.addEventListener("abort", cancel);
    let response;
    let text;
    try {
      response = await fetch(url, { ...request, signal: attempt.signal });
      text = await response.text();
    } catch (cause) {
      throw new ConnectionError(this.url, cause);
    } finally {
      cancelAlarm();
      signal?.removeEventListener("abort", cancel);
    }
    const body = parseJson(text);
    const isSound = expects ? body?.[expects] !== undefined : body || response.status === 204;
    if (response.ok && isSound) return body;
    throw errorFrom(response, response.ok ? undefined : body);
  }

  /**
   * How many seconds the server is asked to wait, and how long it has beyond them.
   * @param {Call} call
   * @param {number} failures
   */
  #limits({ follows, waits }, failures) {
    const { quietMs, answerMs } = this.timing;
    // Short at first, to notice a dead connection, and then longer, in case it is only slow.
    const brief = (waits ? answerMs : quietMs) * (failures + 1);
    // A retried poll does not wait, so that a healed connection is noticed at once.
    const seconds = failures > 0 ? 0 : Math.ceil(quietMs / 1000);
    return {
      wait: waits ? seconds : undefined,
      timeoutMs: follows ? Math.min(brief, this.#timeoutMs) : this.#timeoutMs,
    };
  }
}

/**
 * @param {Call} call
 * @returns {RequestInit}
 */
function requestFor({ method, body, script, token, once }) {
  const headers = new Headers();
  if (body) headers.set("content-type", "application/json");
  if (script) headers.set("content-type", "text/javascript");
  if (token) headers.set("authorization", `Bearer ${token}`);
  // A key has to be unique within an account, not secret, and `crypto` is not on every platform.
  if (once) headers.set("idempotency-key", [Date.now(), Math.random(), Math.random()].join("-"));
  return { method, headers, body: body ? JSON.stringify(body) : (script ?? null) };
}

/** @param {Query} query */
function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return pairs.length ? `?${pairs.join("&")}` : "";
}

/** @param {string} text */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * How long to wait before the next attempt, or undefined if there should be none.
 * `too_many_attempts` and `over_allowance` are 429s too, but they last minutes or hours, and are for
 * a person to hear about.
 * @param {unknown} error
 * @param {number} failures How many attempts failed before this one.
 * @param {Call} call
 */
function pauseAfter(error, failures, { follows }) {
  const backOff = jittered(Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
  if (!(error instanceof ApiError)) return error instanceof ConnectionError ? backOff : undefined;
  const mayPass =
    (follows && (error.isForeign || error.status >= 500)) ||
    ["unavailable", "too_many_requests", "request_timeout"].includes(error.code);
  return mayPass ? (error.retryAfterMs ?? 0) + backOff : undefined;
}
