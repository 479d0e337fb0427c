// A match on boardgame.io's own server logic, with no sockets.

const copy = (value) => JSON.parse(JSON.stringify(value));
const TYPES = { move: "MAKE_MOVE", event: "GAME_EVENT" };

export class Reference {
  state;
  #master;
  #filter;
  #sent;

  constructor({ Master, internal }, game, numPlayers, setupData) {
    this.state = copy(internal.InitializeGame({ game, numPlayers, setupData }));
    const log = [];
    // It keeps JSON, as a database would.
    const storage = {
      type: () => new internal.Sync().type(),
      fetch: (_, wanted) => (wanted.state ? { state: copy(this.state), log } : {}),
      setState: (_, state, deltalog = []) => {
        this.state = copy(state);
        log.push(...copy(deltalog));
      },
    };
    const send = (payload) => {
      this.#sent = payload;
    };
    this.#master = new Master(game, storage, { send, sendAll() {} });
    // Older servers strip secrets before they send.
    this.#filter = internal.getFilterPlayerView?.(this.#master.game) ?? ((_, payload) => payload);
  }

  /** Whether it accepted the move, which is in gridhall's form. */
  async play(seat, { type, name = null, args = null, stateID = this.state._stateID }) {
    const playerID = String(seat);
    const action = {
      type: TYPES[type] ?? type.toUpperCase(),
      payload: { type: name, args, playerID },
    };
    // An action sent to a plugin is not counted, and shows only in that plugin's data.
    const progress = ({ _stateID, plugins }) =>
      JSON.stringify(type === "plugin" ? plugins[name].data : _stateID);
    const before = progress(this.state);
    await this.#master.onUpdate(copy(action), stateID, "match", playerID);
    return progress(this.state) !== before;
  }

  /** The `state` and `log` that it would send to a seat, or with null to a spectator. */
  async seenBy(seat) {
    const playerID = seat === null ? null : String(seat);
    await this.#master.onSync("match", playerID);
    const { state, log } = this.#filter(playerID, this.#sent).args[1];
    return { state: copy(state), log };
  }
}
