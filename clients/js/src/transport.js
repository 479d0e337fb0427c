// Sends a request until it is answered.

import { ApiError, ConnectionError, errorFrom, hasCode } from "./errors.js";
import { sleep } from "./sleep.js";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;

/** @typedef {Record<string, string | number | undefined>} Query */

/**
 * @typedef {object} TransportOptions
 * @property {number} [retryForMs] How long to go on retrying a request. 30 seconds by default;
 *   0 turns retries off, and `Infinity` never gives up.
 * @property {number} [timeoutMs] How long one attempt may go unanswered, beyond any time that
 *   the server was asked to wait. 15 seconds by default.
 * @property {(reconnecting: boolean) => void} [onReconnecting] Told when requests start to fail
 *   repeatedly, and when none is failing any more.
 */

/**
 * @typedef {object} Call
 * @property {"GET" | "POST" | "PUT" | "DELETE"} method
 * @property {string} path
 * @property {Query} [query]
 * @property {object} [body]
 * @property {string | undefined} [token]
 * @property {boolean} [once] Sends an idempotency key, the same with every attempt.
 * @property {number} [waitSeconds] Makes it a long poll, which is retried for ever.
 * @property {AbortSignal | undefined} [signal]
 */

export class Transport {
  #url;
  #retryForMs;
  #timeoutMs;
  #onReconnecting;
  #failingCalls = 0;

  /**
   * @param {string} url
   * @param {TransportOptions} options
   */
  constructor(url, { retryForMs = 30_000, timeoutMs = 15_000, onReconnecting }) {
    if (!/^\s*https?:\/\//i.test(url)) {
      throw new TypeError(`the server's address must start with http:// or https://, not ${url}`);
    }
    // Parsed now, or a mistyped address would be retried like a dropped connection.
    const { href } = new URL(url);
    // People also paste the web page's address, or the API's.
    this.#url = href.replace(/(\/api\/v1)?\/*([?#].*)?$/, "");
    this.#retryForMs = retryForMs;
    this.#timeoutMs = timeoutMs;
    this.#onReconnecting = onReconnecting;
  }

  /**
   * @template Reply
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  async send(call) {
    const request = requestFor(call);
    const isPoll = call.waitSeconds !== undefined;
    const giveUpAt = Date.now() + (isPoll ? Infinity : this.#retryForMs);
    let lostReply = false;
    let isFailing = false;
    try {
      for (let failures = 0; ; failures++) {
        try {
          // A retried poll does not wait, so that a healed connection is noticed at once.
          return await this.#attempt(
            isPoll && failures ? { ...call, waitSeconds: 0 } : call,
            request,
          );
        } catch (error) {
          if (error instanceof ApiError) error.afterLostReply = lostReply;
          const pause = pauseAfter(error, failures);
          if (pause === undefined || Date.now() + pause >= giveUpAt) throw error;
          lostReply ||= !hasCode(error, "too_many_requests");
          // One failure is routine: the server closes connections that lie idle.
          if (failures === 1) {
            isFailing = true;
            if (this.#failingCalls++ === 0) this.#onReconnecting?.(true);
          }
          await sleep(pause, call.signal);
        }
      }
    } finally {
      if (isFailing && --this.#failingCalls === 0) this.#onReconnecting?.(false);
    }
  }

  /**
   * @param {Call} call
   * @param {RequestInit} request
   */
  async #attempt({ path, query, waitSeconds, signal }, request) {
    signal?.throwIfAborted();
    const url = this.#url + path + queryString({ ...query, wait: waitSeconds });
    const attempt = new AbortController();
    const cancel = () => attempt.abort();
    const timer = setTimeout(cancel, this.#timeoutMs + (waitSeconds ?? 0) * 1000);
    signal?.addEventListener("abort", cancel);
    let response;
    let text;
    try {
      response = await fetch(url, { ...request, signal: attempt.signal });
      text = await response.text();
    } catch (cause) {
      signal?.throwIfAborted();
      throw new ConnectionError(this.#url, cause);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    }
    const body = parseJson(text);
    if (response.status === 204 || (response.ok && body)) return body;
    throw errorFrom(response, body);
  }
}

/**
 * @param {Call} call
 * @returns {RequestInit}
 */
function requestFor({ method, body, token, once }) {
  const headers = new Headers();
  if (body) headers.set("content-type", "application/json");
  if (token) headers.set("authorization", `Bearer ${token}`);
  // A key has to be unique within an account, not secret, and `crypto` is not on every platform.
  if (once) headers.set("idempotency-key", [Date.now(), Math.random(), Math.random()].join("-"));
  return { method, headers, body: body ? JSON.stringify(body) : null };
}

/** @param {Query} query */
function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${encodeURIComponent(value)}`,
  );
  return pairs.length ? `?${pairs.join("&")}` : "";
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * How long to wait before the next attempt, or undefined if there should be none.
 * `too_many_attempts` is a 429 too, but it lasts minutes and is for a person to hear about.
 * @param {unknown} error
 * @param {number} failures How many attempts failed before this one.
 */
function pauseAfter(error, failures) {
  const backOff = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
  const jittered = backOff * (0.5 + Math.random() / 2);
  if (error instanceof ConnectionError) return failures === 0 ? 0 : jittered;
  if (hasCode(error, "unavailable", "too_many_requests", "request_timeout")) {
    return (error.retryAfterMs ?? 0) + jittered;
  }
  return undefined;
}
