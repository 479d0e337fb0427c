// The admin routes. They do not go through the player's client, which would take a 401 for the end
// of its own session.

import { ConnectionError, hasCode } from "../../clients/js/src/index.js";
import { Transport } from "../../clients/js/src/transport.js";
import { PageError } from "../ui/errors.js";

/** @import { Schemas } from "../../clients/js/src/index.js" */
/** @import { operations } from "../../clients/js/src/schema.js" */
/** @import { Call } from "../../clients/js/src/transport.js" */

/** @typedef {Schemas["ManagedAccount"]} ManagedAccount */
/** @typedef {operations["listScripts"]["responses"][200]["content"]["application/json"]} Scripts */
/** @typedef {{ name?: string, subject?: string }} Search */
/** @typedef {ReturnType<typeof adminApi>} AdminApi */

/** Nothing is retried: a ban that lands minutes after it was asked for would be a surprise. */
const transport = new Transport(new URL(".", location.href).href, { retryForMs: 0 });

const NOT_READ = "The server could not be reached. Please try again.";
const NOT_KNOWN = "The server did not answer, so this may or may not have been done.";

/**
 * @template Reply
 * @param {Call} call
 * @returns {Promise<Reply>}
 */
async function request(call) {
  try {
    return await transport.send({ ...call, path: `/api/v1/admin${call.path}` });
  } catch (error) {
    if (!(error instanceof ConnectionError)) throw error;
    throw new PageError(call.method === "GET" ? NOT_READ : NOT_KNOWN);
  }
}

/**
 * What the server makes of a token. With none, this tells whether it has admin routes at all.
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 */
export async function tryToken(token, signal) {
  try {
    await request({ method: "GET", path: "/kinds", token, signal });
    return "accepted";
  } catch (error) {
    if (hasCode(error, "unauthenticated")) return "refused";
    if (hasCode(error, "unknown_route")) return "absent";
    throw error;
  }
}

/**
 * @param {string} token
 * @param {AbortSignal} signal Ends reads. A change that was asked for goes through all the same.
 * @param {() => never} onLockedOut Called when the token has stopped working.
 */
export function adminApi(token, signal, onLockedOut) {
  /** @type {(method: Call["method"], path: string, rest?: Partial<Call>) => Promise<any>} */
  async function send(method, path, rest) {
    try {
      return await request({ method, path, token, ...(method === "GET" && { signal }), ...rest });
    } catch (error) {
      if (hasCode(error, "unauthenticated", "unknown_route")) onLockedOut();
      throw error;
    }
  }
  const escaped = encodeURIComponent;
  return {
    /** @type {() => Promise<Schemas["Stats"]>} */
    stats: () => send("GET", "/stats"),
    /** @type {(query: Search & { cursor?: string }) => Promise<{ items: ManagedAccount[], next: string | null }>} */
    find: (query) => send("GET", "/accounts", { query }),
    /** @type {(body: Schemas["NamedAccount"]) => Promise<Schemas["Session"]>} */
    make: (body) => send("POST", "/accounts", { body }),
    /** @type {(id: string, body: Schemas["AccountChange"]) => Promise<ManagedAccount>} */
    change: (id, body) => send("PATCH", `/accounts/${id}`, { body }),
    /** @type {(id: string) => Promise<void>} */
    remove: (id) => send("DELETE", `/accounts/${id}`),
    /** @type {(id: string, leaderboard: string) => Promise<void>} */
    removeScore: (id, leaderboard) =>
      send("DELETE", `/accounts/${id}/scores/${escaped(leaderboard)}`),
    /** @type {() => Promise<Scripts>} */
    scripts: () => send("GET", "/kinds"),
    /** @type {(kind: string, file: string, script: ArrayBuffer) => Promise<{ name: string }>} */
    install: (kind, file, script) =>
      send("PUT", `/kinds/${escaped(kind)}`, { query: { file }, script }),
    /** @type {(kind: string) => Promise<void>} */
    withdraw: (kind) => send("DELETE", `/kinds/${escaped(kind)}`),
  };
}
