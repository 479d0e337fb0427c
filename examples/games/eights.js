// Crazy Eights: match the top card's suit or rank, or play an eight and name a suit. Whoever cannot
// play draws a card. The first with an empty hand wins, and the rest are placed by cards left.
// A game with secrets: the state never leaves the server, and players get only what `view` returns.

/** @import { Game } from "../../clients/js/src/game.js" */

/**
 * @typedef {object} State
 * @property {string[][]} hands By seat. A card is its rank and then its suit, such as `10♥`.
 * @property {string[]} stock
 * @property {string} top The last card played.
 * @property {string} suit The suit to follow, which after an eight may not be the top card's.
 * @property {number} turn
 * @property {number[]} gone The seats that have left.
 */

/**
 * @typedef {object} View
 * @property {string} topCard
 * @property {string} suitToFollow
 * @property {number} cardsInStock
 * @property {number[]} cardsHeld By seat.
 * @property {string[] | undefined} yourHand
 */

/** @typedef {{ type: "play", card: string, suit?: string } | { type: "draw" | "pass" }} Move */

const SUITS = ["♣", "♦", "♥", "♠"];
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** @param {string} card */
const rankOf = (card) => card.slice(0, -1);
/** @param {string} card */
const suitOf = (card) => card.slice(-1);
/** @type {(state: State, seat: number) => string[]} */
const handOf = (state, seat) => state.hands[seat] ?? [];
/** @param {State} state */
const seatsIn = ({ hands, gone }) => [...hands.keys()].filter((seat) => !gone.includes(seat));

/**
 * The cards that a seat could play. An eight is there once for each suit that it can name.
 * @param {State} state
 * @param {number} seat
 */
function plays(state, seat) {
  return handOf(state, seat).flatMap(
    /** @returns {(Move & { type: "play" })[]} */
    (card) => {
      if (rankOf(card) === "8") return SUITS.map((suit) => ({ type: "play", card, suit }));
      const matches = suitOf(card) === state.suit || rankOf(card) === rankOf(state.top);
      return matches ? [{ type: "play", card }] : [];
    },
  );
}

/** @type {(state: State) => Move} */
const whenStuck = ({ stock }) => ({ type: stock.length > 0 ? "draw" : "pass" });

/** @param {State} state */
function endTurn(state) {
  do state.turn = (state.turn + 1) % state.hands.length;
  while (state.gone.includes(state.turn));
}

/** @type {Game<State, Move, View, { handSize: number }>} */
export default {
  kind: "eights",
  name: "Crazy Eights",
  players: { min: 2, max: 5 },
  options: {
    handSize: {
      type: "integer",
      default: 5,
      minimum: 3,
      maximum: 8,
      description: "How many cards each player is dealt.",
    },
  },

  setup({ players, options, random }) {
    const stock = random.shuffle(SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit)));
    const hands = Array.from({ length: players }, () => stock.splice(0, options.handSize));
    const top = stock.pop() ?? "";
    return { hands, stock, top, suit: suitOf(top), turn: 0, gone: [] };
  },

  toMove: ({ turn }) => [turn],

  legalMoves(state, seat) {
    const moves = plays(state, seat);
    return moves.length > 0 ? moves : [whenStuck(state)];
  },

  // A refusal must tell no secret either, so another's card gets the same one as a made-up card.
  play(state, { seat, move, refuse }) {
    const [hand, allowed] = [handOf(state, seat), plays(state, seat)];
    if (move.type === "play") {
      if (!allowed.some(({ card, suit }) => card === move.card && suit === move.suit)) {
        refuse("cannot_play", "play a card of yours that matches, or an eight with a suit");
      }
      hand.splice(hand.indexOf(move.card), 1);
      state.top = move.card;
      state.suit = move.suit ?? suitOf(move.card);
    } else {
      if (allowed.length > 0) refuse("must_play", "you have a card that you can play");
      const { type } = whenStuck(state);
      if (move.type !== type) refuse(`must_${type}`, `you can only ${type}`);
      hand.push(...state.stock.splice(0, 1));
    }
    endTurn(state);
  },

  // Played cards never go back into the stock, so every game ends.
  result(state) {
    const seats = seatsIn(state);
    const isOut = seats.some((seat) => handOf(state, seat).length === 0);
    const isBlocked = !state.stock.length && seats.every((seat) => !plays(state, seat).length);
    if (!isOut && !isBlocked) return null;
    const held = state.hands.map((hand, seat) => (seats.includes(seat) ? hand.length : Infinity));
    return {
      places: held.map((mine) => 1 + held.filter((theirs) => theirs < mine).length),
      reason: isOut ? "last_card_played" : "nobody_can_play",
    };
  },

  // It lists what may be seen, so that a secret added to the state later stays one.
  view: (state, seat) => ({
    topCard: state.top,
    suitToFollow: state.suit,
    cardsInStock: state.stock.length,
    cardsHeld: state.hands.map((hand) => hand.length),
    yourHand: seat === null ? undefined : handOf(state, seat),
  }),

  // Everyone sees a card that is played, but only its holder sees one that is drawn.
  showMove(move, by, seat, state) {
    if (move.type === "play") return { type: "play", card: move.card, suit: move.suit };
    const isMyDraw = move.type === "draw" && seat === by;
    return { type: move.type, card: isMyDraw ? handOf(state, by).at(-1) : undefined };
  },

  // The leaver's cards stay hidden, and out of play.
  leave(state, seat) {
    state.gone.push(seat);
    if (state.turn === seat) endTurn(state);
  },
};
