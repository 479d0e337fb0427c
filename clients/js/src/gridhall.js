import { Api } from "./api.js";
import { hasCode, sessionEnded } from "./errors.js";
import { ListFeed } from "./live/list-feed.js";
import { Live } from "./live/live.js";
import { Table } from "./table.js";
import { Tournaments } from "./tournaments.js";
import { QUICKEST_EMPTY_POLL_MS, Transport } from "./transport.js";
import { sleep, throwIfAborted } from "./waiting.js";

/** @import { SessionOptions } from "./api.js" */
/** @import { LiveOptions } from "./live/live.js" */
/** @import { TransportOptions } from "./transport.js" */
/** @import * as T from "./types.js" */

/** No name is this long, so none can be taken for an id. */
const ACCOUNT_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** One player's connection to a gridhall server. */
export class Gridhall {
  #transport;
  #api;
  #live;

  /**
   * @param {string} url Where the server is, such as `http://127.0.0.1:3000`.
   * @param {SessionOptions & TransportOptions & LiveOptions} [options]
   */
  constructor(url, options = {}) {
    this.#transport = new Transport(url, options);
    this.#api = new Api(this.#transport, options);
    this.#live = new Live(this.#api, this.#transport, options);
    /** @readonly */
    this.tournaments = new Tournaments(this.#live, this.#transport.url);
  }

  /** The token and its account, or null when nobody is signed in. */
  get session() {
    return this.#api.session;
  }

  set session(session) {
    this.#api.changeSession(session);
  }

  /**
   * Signs in as a new guest. A lost reply leaves an unused guest behind, and does no other harm.
   * @param {T.Abortable} [options]
   */
  playAsGuest({ signal } = {}) {
    return this.#beginSession("/accounts", {}, signal);
  }

  /**
   * Creates an account, and signs in to it. With `bot`, it is a program's account for good.
   * @param {T.Credentials & { bot?: boolean }} account
   * @param {T.Abortable} [options]
   */
  async signUp({ bot, ...credentials }, { signal } = {}) {
    // With no field at all, the server would make a guest.
    const body = { ...credentials, name: credentials.name ?? "", bot };
    try {
      return await this.#beginSession("/accounts", body, signal);
    } catch (error) {
      if (!(hasCode(error, "name_taken") && error.afterLostReply)) throw error;
      // If it was our own lost attempt that took the name, the password opens the account.
      return this.signIn(credentials, { signal }).catch((second) => {
        throw hasCode(second, "bad_credentials") ? error : second;
      });
    }
  }

  /**
   * With `bringGuest`, a guest that is signed in passes its games to the account, and is deleted.
   * @param {T.Credentials} credentials
   * @param {{ bringGuest?: boolean } & T.Abortable} [options]
   */
  signIn(credentials, { bringGuest = false, signal } = {}) {
    const { session } = this;
    if (!bringGuest || !session?.account.guest) {
      return this.#beginSession("/sessions", credentials, signal);
    }
    const body = { ...credentials, guestToken: session.token };
    return this.#api.leave(() => this.#beginSession("/sessions", body, signal));
  }

  /**
   * Ends the session. A guest has no password, and so cannot come back to its games.
   * @param {T.Abortable} [options]
   */
  async signOut({ signal } = {}) {
    try {
      await this.#api.leave(() =>
        this.#api.send({ method: "DELETE", path: "/sessions/current", signal }),
      );
    } catch (error) {
      if (!hasCode(error, "unauthenticated")) throw error;
    }
  }

  /**
   * The account, with its totals for each kind of game and its ratings. If it has been renamed on
   * another device, the session takes the new name.
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Profile>}
   */
  async me({ signal } = {}) {
    const { session } = this;
    /** @type {T.Profile} */
    const profile = await this.#api.send({ method: "GET", path: "/me", signal });
    const { name, guest } = profile;
    // A session that changed while the request was under way is the newer of the two.
    if (session && session === this.session && name !== session.account.name) {
      this.session = { ...session, account: { ...session.account, name, guest } };
    }
    return profile;
  }

  /**
   * Gives a guest a name and a password, keeping its games. Anyone else gives `currentPassword`,
   * and a new name, a new password or both.
   * @param {T.NewCredentials} change
   * @param {T.Abortable} [options]
   */
  async setCredentials(change, { signal } = {}) {
    /** @type {(body: T.NewCredentials) => Promise<T.Account>} */
    const put = (body) => this.#api.send({ method: "PUT", path: "/me/credentials", body, signal });
    const account = await put(change).catch((error) => {
      const { password } = change;
      const mayHaveLanded = hasCode(error, "wrong_password", "malformed") && error.afterLostReply;
      if (!mayHaveLanded || !password) throw error;
      // If the lost attempt made the change, the new password is the current one by now.
      return put({ ...change, currentPassword: password });
    });
    if (this.session?.account.id === account.id) this.session = { ...this.session, account };
    return account;
  }

  /**
   * Deletes the account for good. Its running games are resigned.
   * @param {T.Abortable} [options]
   */
  async deleteAccount({ signal } = {}) {
    try {
      await this.#api.leave(() => this.#api.send({ method: "DELETE", path: "/me", signal }));
    } catch (error) {
      if (!(hasCode(error, "unauthenticated") && error.afterLostReply)) throw error;
    }
  }

  /**
   * Anyone's profile. It needs no session. A guest is found only by its id.
   * @param {string} idOrName
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Profile>}
   */
  player(idOrName, { signal } = {}) {
    const place = ACCOUNT_ID.test(idOrName)
      ? { path: `/players/${idOrName}` }
      : { path: "/players", query: { name: idOrName } };
    return this.#api.readPublic({ ...place, signal });
  }

  /**
   * Refuses an account's invitations, and declines those that are open.
   * @param {string} id
   * @param {T.Abortable} [options]
   */
  async block(id, { signal } = {}) {
    await this.#api.send({ method: "PUT", path: `/me/blocks/${encodeURIComponent(id)}`, signal });
  }

  /**
   * @param {string} id
   * @param {T.Abortable} [options]
   */
  async unblock(id, { signal } = {}) {
    await this.#api.send({
      method: "DELETE",
      path: `/me/blocks/${encodeURIComponent(id)}`,
      signal,
    });
  }

  /**
   * The accounts that are blocked, the latest first.
   * @param {T.Abortable} [options]
   */
  async blocks({ signal } = {}) {
    /** @type {{ items: T.Account[] }} */
    const { items } = await this.#api.send({ method: "GET", path: "/me/blocks", signal });
    return items;
  }

  /**
   * How the server is set up, such as whether sign-up is open. It needs no session.
   * @param {T.Abortable} [options]
   * @returns {Promise<T.Schemas["Server"]>}
   */
  server({ signal } = {}) {
    return this.#api.sendAnonymously({ method: "GET", path: "/server", signal });
  }

  /**
   * The kinds of game that the server offers, with their options. It needs no session.
   * @param {T.Abortable} [options]
   */
  async kinds({ signal } = {}) {
    /** @type {{ items: T.KindInfo[] }} */
    const { items } = await this.#api.sendAnonymously({ method: "GET", path: "/kinds", signal });
    return items;
  }

  /**
   * Creates a game or, with `opponent: "anyone"`, finds one. Follow `updates()` while waiting for
   * anyone, or the server takes the player to have left.
   * @template {T.AnyKind} K
   * @param {K} kind
   * @param {T.Options<K>} [options]
   * @param {T.Audience & T.Abortable} [audience]
   * @returns {Promise<Table<K>>}
   */
  async create(kind, options, { invite, public: isPublic, signal } = {}) {
    const body = { kind, options, invite, public: isPublic };
    /** @type {T.Game<K>} */
    const game = await this.#api.send({ method: "POST", path: "/games", body, once: true, signal });
    return new Table(this.#live, game);
  }

  /**
   * Opens a game by its id, to resume, watch or join. It takes no seat, and needs no session.
   * @template {T.AnyKind} [K=T.Kind] Name it for a kind that the bundled types do not know.
   * @param {string} id
   * @param {T.Abortable} [options]
   * @returns {Promise<Table<K>>}
   */
  async open(id, { signal } = {}) {
    /** @type {T.Game<K>} */
    const game = await this.#api.readPublic({ path: `/games/${encodeURIComponent(id)}`, signal });
    return new Table(this.#live, game);
  }

  /**
   * The account's games, newest first. `limit` is the size of each page fetched.
   * @template {T.AnyKind} [K=T.Kind]
   * @template {T.View} [V="full"]
   * @param {Omit<T.GamesQuery, "cursor" | "kind" | "view"> & { kind?: K, view?: V } & T.Abortable} [options]
   * @returns {AsyncGenerator<T.Listed<K, V>, void, void>}
   */
  games({ signal, ...query } = {}) {
    return this.#api.list({ path: "/me/games", query, signal }, "send");
  }

  /**
   * Public games to join or, with `status: "playing"`, to watch, newest first. It needs no session.
   * `limit` is the size of each page fetched.
   * @template {T.AnyKind} [K=T.Kind]
   * @template {T.View} [V="full"]
   * @param {Omit<T.LobbyQuery, "cursor" | "kind" | "view"> & { kind?: K, view?: V } & T.Abortable} [options]
   * @returns {AsyncGenerator<T.Listed<K, V>, void, void>}
   */
  lobby({ signal, ...query } = {}) {
    return this.#api.list({ path: "/games", query, signal }, "readPublic");
  }

  /**
   * The account's unfinished games and invitations, newest first: now, and whenever one of them
   * changes, comes or goes. It outlasts any loss of connection, and throws when the session ends.
   * @template {T.AnyKind} [K=T.Kind]
   * @param {T.Abortable} [options]
   * @returns {AsyncGenerator<T.GameSummary<K>[], void, void>}
   */
  async *liveGames({ signal } = {}) {
    const key = Symbol();
    /** @type {string | undefined} */
    let shown;
    /** @param {ListFeed} feed */
    const lookForChange = ({ games }) => {
      const gist = games?.map(({ id, version, deadline }) => [id, version, deadline]).join();
      if (!games || gist === shown) return undefined;
      shown = gist;
      return /** @type {T.GameSummary<K>[]} */ (games);
    };
    try {
      while (true) {
        throwIfAborted(signal);
        if (!this.session) throw sessionEnded();
        yield await this.#live.waitFor(key, () => new ListFeed(this.#live), lookForChange, signal);
      }
    } finally {
      this.#live.leave(key);
    }
  }

  /**
   * The games in which the account is to move or to which it is invited, as soon as there is one.
   * It uses only HTTP, and outlasts any loss of connection.
   * @template {T.AnyKind} [K=T.Kind]
   * @template {T.View} [V="full"]
   * @param {{ kind?: K, view?: V } & T.Abortable} [options]
   * @returns {Promise<T.Listed<K, V>[]>}
   */
  async turns({ signal, ...query } = {}) {
    while (true) {
      const earliestNext = Date.now() + QUICKEST_EMPTY_POLL_MS;
      const games = await this.#api.collect({ path: "/me/turns", query, waits: true, signal });
      if (games.length > 0) return games;
      await sleep(earliestNext - Date.now(), signal);
    }
  }

  /**
   * The best `limit` players (ten by default, a hundred at most), and the account's own entry.
   * @param {T.LeaderboardName | (string & {})} name
   * @param {{ limit?: number, cursor?: string } & T.Abortable} [options]
   * @returns {Promise<T.Leaderboard>}
   */
  leaderboard(name, { signal, ...query } = {}) {
    const path = `/leaderboards/${encodeURIComponent(name)}`;
    return this.#api.readPublic({ path, query, signal });
  }

  /**
   * How the referee's examination of a tic-tac-toe bot stands.
   * @param {string} sha1 The bot's name for itself, 40 hex digits.
   * @param {T.Abortable} [options]
   * @returns {Promise<T.RefereeReport>}
   */
  refereeReport(sha1, { signal } = {}) {
    const path = `/referee/${encodeURIComponent(sha1)}`;
    return this.#transport.send({ method: "GET", path, signal });
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {AbortSignal | undefined} signal
   */
  async #beginSession(path, body, signal) {
    /** @type {T.Session} */
    const session = await this.#api.sendAnonymously({ method: "POST", path, body, signal });
    this.session = session;
    return session.account;
  }
}
