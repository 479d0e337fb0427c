import { Table } from "./table.js";
import { sleep } from "./waiting.js";

/** @import { Live } from "./live/live.js" */
/** @import { Call } from "./transport.js" */
/** @import * as T from "./types.js" */

/** Bots finish games far faster than anyone can read standings. */
const QUICKEST_READ_MS = 1000;
/** The largest cross-table is most of a megabyte, so it is read every four seconds. */
const MS_A_PAIRING = 0.5;

/** @typedef {{ view?: "crosstable" | undefined } & T.Abortable} Reading */

/** @param {string} id */
const pathOf = (id) => `/tournaments/${encodeURIComponent(id)}`;

/** @param {T.Tournament} tournament */
const namesIn = ({ organiser, standings }) =>
  JSON.stringify([organiser?.name, standings.map(({ name }) => name)]);

/**
 * A guest who takes a name changes no version.
 * @param {T.Tournament} latest
 * @param {T.Tournament} known
 */
function isNews(latest, known) {
  if (latest.version !== known.version) return latest.version > known.version;
  return namesIn(latest) !== namesIn(known);
}

/** The server's tournaments, as `hall.tournaments`. Reading them needs no session. */
export class Tournaments {
  #live;
  #api;
  #url;

  /**
   * @param {Live} live
   * @param {string} url The server's.
   */
  constructor(live, url) {
    this.#live = live;
    this.#api = live.api;
    this.#url = url;
  }

  /**
   * Makes a tournament that the account organises. It does not enter the account.
   * @template {T.AnyKind} K
   * @param {T.NewTournament<K>} body
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Tournament>}
   */
  create(body, { signal } = {}) {
    return this.#api.send({ method: "POST", path: "/tournaments", body, once: true, signal });
  }

  /**
   * With `view: "crosstable"`, it has its `pairings`.
   * @param {string} id
   * @param {Reading} [options]
   * @returns {Promise<T.Tournament>}
   */
  get(id, { view, signal } = {}) {
    return this.#api.readPublic({ path: pathOf(id), query: { view }, expects: "version", signal });
  }

  /**
   * The tournament now, and then whenever it changes, until it is finished. It is read at most once
   * a second, so versions may be skipped. It outlasts any loss of connection.
   * @param {string} id
   * @param {Reading & { since?: T.Tournament }} [options] `since` is one that the caller has
   *   already, and need not be given again.
   * @returns {AsyncGenerator<T.Tournament, void, void>}
   */
  async *updates(id, { view, since, signal } = {}) {
    const call = { path: pathOf(id), follows: true, expects: "version", signal };
    let known = view && !since?.pairings ? undefined : since;
    let nextAt = 0;
    while (known?.status !== "finished") {
      await sleep(nextAt - Date.now(), signal);
      const query = { view, after: known?.version };
      /** @type {T.Tournament} */
      const latest = await this.#api.readPublic({ ...call, query, waits: !!known });
      const pause = Math.max(QUICKEST_READ_MS, (latest.pairings?.length ?? 0) * MS_A_PAIRING);
      nextAt = Date.now() + pause;
      if (known && !isNews(latest, known)) continue;
      known = latest;
      yield latest;
    }
  }

  /**
   * Those that the account organises or has entered, newest first, without their standings.
   * `limit` is the size of each page fetched.
   * @param {{ limit?: number } & T.Abortable} [options]
   * @returns {AsyncGenerator<T.TournamentSummary, void, void>}
   */
  mine({ signal, ...query } = {}) {
    return this.#api.list({ path: "/me/tournaments", query, signal }, "send");
  }

  /**
   * @param {string} id
   * @param {T.Abortable} [options]
   */
  join(id, { signal } = {}) {
    return this.#change("POST", `${pathOf(id)}/join`, signal);
  }

  /**
   * Once the tournament has started, this withdraws the account for good.
   * @param {string} id
   * @param {T.Abortable} [options]
   */
  leave(id, { signal } = {}) {
    return this.#change("POST", `${pathOf(id)}/leave`, signal);
  }

  /**
   * As `leave`, done to an entrant by the organiser.
   * @param {string} id
   * @param {string} accountId
   * @param {T.Abortable} [options]
   */
  remove(id, accountId, { signal } = {}) {
    const path = `${pathOf(id)}/entrants/${encodeURIComponent(accountId)}`;
    return this.#change("DELETE", path, signal);
  }

  /**
   * @param {string} id
   * @param {T.Abortable} [options]
   */
  start(id, { signal } = {}) {
    return this.#change("POST", `${pathOf(id)}/start`, signal);
  }

  /**
   * Cuts it short. The rounds that have begun are played out, and the rest are dropped.
   * @param {string} id
   * @param {T.Abortable} [options]
   */
  end(id, { signal } = {}) {
    return this.#change("POST", `${pathOf(id)}/end`, signal);
  }

  /**
   * Its games, newest first. `limit` is the size of each page fetched.
   * @template {T.AnyKind} [K=T.Kind]
   * @template {T.View} [V="full"]
   * @param {string} id
   * @param {{ view?: V, limit?: number } & T.Abortable} [options]
   * @returns {AsyncGenerator<T.Listed<K, V>, void, void>}
   */
  games(id, { signal, ...query } = {}) {
    return this.#api.list({ path: `${pathOf(id)}/games`, query, signal }, "readPublic");
  }

  /**
   * Opens the game of a pairing.
   * @template {T.AnyKind} [K=T.Kind]
   * @param {string} id
   * @param {number} number The pairing's.
   * @param {T.Abortable} [options]
   * @returns {Promise<Table<K>>}
   */
  async openGame(id, number, { signal } = {}) {
    /** @type {T.Game<K>} */
    const game = await this.#api.readPublic({ path: `${pathOf(id)}/games/${number}`, signal });
    return new Table(this.#live, game);
  }

  /**
   * The address of its standings as a CSV file, which anyone may fetch.
   * @param {string} id
   */
  csvUrl(id) {
    return `${this.#url}/api/v1${pathOf(id)}/standings.csv`;
  }

  /**
   * Each of these is safe to repeat, so none needs an idempotency key.
   * @param {Call["method"]} method
   * @param {string} path
   * @param {AbortSignal | undefined} signal
   * @returns {Promise<T.Tournament>}
   */
  #change(method, path, signal) {
    return this.#api.send({ method, path, expects: "version", signal });
  }
}
