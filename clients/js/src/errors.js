/** @import { Schemas } from "./types.js" */

/**
 * One of the API's codes, one of a game's own, or `unexpected_reply` when something other than the
 * API answered.
 * @typedef {string} ErrorCode
 */

/** Every failure of a request, except an abort, which throws the signal's reason. */
export class GridhallError extends Error {}

/** The server answered, and the answer was no. */
export class ApiError extends GridhallError {
  /** @override */
  name = "ApiError";

  /** Whether an earlier attempt, whose reply was lost, may have taken effect. */
  afterLostReply = false;

  /**
   * @param {string} message
   * @param {object} facts
   * @param {ErrorCode} facts.code
   * @param {number} facts.status
   * @param {number | undefined} facts.retryAfterMs
   * @param {number | undefined} [facts.movesMade]
   */
  constructor(message, { code, status, retryAfterMs, movesMade = 0 }) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
    /** How many moves of a batch were made before it stopped, and stand. */
    this.movesMade = movesMade;
  }
}

/** No answer came, even after retries. The request may or may not have taken effect. */
export class ConnectionError extends GridhallError {
  /** @override */
  name = "ConnectionError";

  /**
   * @param {string} url
   * @param {unknown} cause
   */
  constructor(url, cause) {
    super(`the server at ${url} could not be reached`, { cause });
  }
}

/**
 * @param {unknown} error
 * @param {...ErrorCode} codes
 * @returns {error is ApiError}
 */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/**
 * Gateways and the referee write errors with no `code`.
 * @type {Record<number, ErrorCode>}
 */
const CODE_BY_STATUS = {
  400: "malformed",
  429: "too_many_requests",
  502: "unavailable",
  503: "unavailable",
  504: "unavailable",
};

/**
 * @param {Response} response
 * @param {Partial<Schemas["Problem"] & Schemas["RefereeError"]> | undefined} body
 */
export function errorFrom({ status, headers }, body) {
  return new ApiError(body?.detail ?? body?.error ?? `an unexpected reply, with status ${status}`, {
    code: body?.code ?? CODE_BY_STATUS[status] ?? "unexpected_reply",
    status,
    retryAfterMs: Number(headers.get("retry-after")) * 1000 || undefined,
    movesMade: body?.movesMade,
  });
}
