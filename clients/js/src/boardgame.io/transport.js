// The `multiplayer` option of boardgame.io's Client. It imports nothing from boardgame.io, whose
// base class changed in 0.49, and has the methods of both the old class and the new.

import { GridhallError } from "../errors.js";
import { fromRedux } from "./actions.js";
import { Follower } from "./follower.js";

/** @import { Gridhall } from "../gridhall.js" */
/** @import { Sync } from "./follower.js" */

/**
 * @typedef {object} ClientOptions
 * @property {string} [matchID]
 * @property {string} [gameID] The name of `matchID` before 0.40.
 * @property {string | null} [playerID]
 * @property {(data: { type: "sync", args: [string, Sync] }) => void} [transportDataCallback]
 * @property {{ dispatch(action: object): void }} [store] Given instead of the callback before 0.49.
 */

/**
 * Connects a Client to the game whose id is its `matchID`, as the account that `hall` is signed in
 * to. `onError` hears of each refused move, and of any other failure.
 * @param {Gridhall} hall
 * @param {{ onError?: (error: unknown) => void }} [options]
 * @returns {(options: any) => any} Loose, as boardgame.io's type admits only its own subclasses.
 */
export function gridhallTransport(hall, { onError = (error) => console.error(error) } = {}) {
  return (options) => new ClientTransport(hall, onError, options);
}

class ClientTransport {
  isConnected = false;
  #hall;
  #onError;
  #client;
  #matchID;
  #playerID;
  /** @type {Follower | undefined} */
  #follower;
  #onConnection = () => {};
  /** @type {(matchData: Sync["filteredMetadata"]) => void} */
  #onMatchData = () => {};

  /**
   * @param {Gridhall} hall
   * @param {(error: unknown) => void} onError
   * @param {ClientOptions} client
   */
  constructor(hall, onError, client) {
    this.#hall = hall;
    this.#onError = onError;
    this.#client = client;
    this.#matchID = client.matchID ?? client.gameID ?? "default";
    this.#playerID = client.playerID;
  }

  connect() {
    this.#follower?.stop();
    this.#follower = new Follower({
      onSync: (sync) => this.#deliver(sync),
      onConnection: (isConnected) => this.#setConnected(isConnected),
      onError: this.#onError,
    });
    this.#follower.follow(this.#hall, this.#matchID);
  }

  disconnect() {
    this.#follower?.stop();
    this.#follower = undefined;
    this.#setConnected(false);
  }

  requestSync() {
    if (this.#follower) this.connect();
  }

  /**
   * @param {{ _stateID: number } | null} state As it was before the client tried the action.
   * @param {Parameters<typeof fromRedux>[0]} action
   */
  sendAction(state, action) {
    if (!this.#follower) return this.#onError(new GridhallError("the client is not started"));
    this.#follower.send({ ...fromRedux(action), stateID: state?._stateID }, this.#playerID);
  }

  sendChatMessage() {
    this.#onError(new GridhallError("gridhall has no chat"));
  }

  /** @param {() => void} callback */
  subscribeToConnectionStatus(callback) {
    this.#onConnection = callback;
  }

  /** @param {string} id */
  updateMatchID(id) {
    this.#matchID = id;
    this.#startAfresh();
  }

  /** @param {string | null} id */
  updatePlayerID(id) {
    this.#playerID = id;
    this.#startAfresh();
  }

  /** The hall's session stands in for credentials, and may have changed with them. */
  updateCredentials() {
    this.#startAfresh();
  }

  // What older clients call.
  onAction = this.sendAction;
  onChatMessage = this.sendChatMessage;
  subscribe = this.subscribeToConnectionStatus;
  updateGameID = this.updateMatchID;
  subscribeGameMetadata = this.subscribeMatchData;
  subscribeChatMessage() {}

  /** @param {(matchData: Sync["filteredMetadata"]) => void} callback */
  subscribeMatchData(callback) {
    this.#onMatchData = callback;
  }

  /** The state on show belongs to another game or player, so it goes at once. */
  #startAfresh() {
    this.#deliver({ state: null, initialState: null, log: [], filteredMetadata: undefined });
    this.requestSync();
  }

  /**
   * Always a sync, since a client ignores an update that would take back its own move.
   * @param {Sync} sync
   */
  #deliver(sync) {
    const { transportDataCallback, store } = this.#client;
    if (transportDataCallback) {
      transportDataCallback({ type: "sync", args: [this.#matchID, sync] });
    } else {
      this.#onMatchData(sync.filteredMetadata);
      store?.dispatch({ type: "SYNC", ...sync, clientOnly: true });
    }
  }

  /** @param {boolean} isConnected */
  #setConnected(isConnected) {
    this.isConnected = isConnected;
    this.#onConnection();
  }
}
