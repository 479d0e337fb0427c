// A script's grid or else the state as text, a button for each legal move that no cell offers, and a
// field where the game lists no moves.

import { namesAt } from "../../match/seats.js";
import { field, form } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { PageError } from "../../ui/errors.js";
import { createCells } from "./cells.js";
import { createMoves } from "./moves.js";
import { readJson } from "./setup.js";
import { drawValue, splitView } from "./state.js";
import { moveWords } from "./words.js";

/** @import { OtherMove } from "../../../clients/js/src/index.js" */

/** @type {import("../module.js").Fallback["board"]} */
export function createBoard(_, { table, seat, play, signal }) {
  /** @type {number | null} The count of moves at which one was sent, until it is answered. */
  let sentAt = null;
  let moveCount = 0;
  let hasShown = false;

  const element = h("div", { class: "board fallback" });
  const cells = createCells(element, { play: send, signal });
  const state = h("div", { class: "card state" });
  const message = h("p", { class: "message", role: "status" });
  const latest = h("p", { class: "note", role: "status" });
  const moves = createMoves(send);
  const typed = form(
    "Play",
    ({ move = "" }) => send(readMove(move)),
    field(
      "Your move, as JSON",
      { name: "move", class: "code", spellcheck: "false", autocapitalize: "off" },
      'An object such as {"type":"pass"}. The API’s documentation lists this game’s moves.',
    ),
  );
  const details = h("div", { class: "state" });
  const aside = h("details", {}, h("summary", {}, "Game details"), details);
  fill(element, message, cells.element, state, latest, moves.element, typed);
  // A key that is held down would go on to play the next turn too.
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });

  /**
   * One move from each position. The next position may be shown before the answer comes.
   * @param {OtherMove} move
   */
  async function send(move) {
    const from = moveCount;
    if (sentAt === from) return;
    sentAt = from;
    await play(move);
    if (sentAt === from) sentAt = null;
  }

  function focus() {
    const prefersButtons = moves.hasHint() || (!moves.isEmpty() && !cells.offersAny());
    if (!typed.hidden) typed.querySelector("input")?.focus({ preventScroll: true });
    else if (cells.element.hidden || prefersButtons) moves.focus();
    else cells.focus();
  }

  return {
    element,
    aside,
    focus,
    show(game, hint) {
      const { legalMoves: listed, ...view } = game.state;
      const { lastMove } = game;
      const isFollowing = !table || !hasShown;
      [moveCount, hasShown] = [game.moveCount, true];
      const isMyTurn = table?.isMyTurn === true;
      const legalMoves = isMyTurn && Array.isArray(listed) ? listed : [];
      const hadFocus = element.contains(document.activeElement);

      cells.show(game, isMyTurn, hint?.move);
      // A script does not say where its last move was, but most moves name their cell in this way.
      const { x, y } = /** @type {Partial<OtherMove>} */ (lastMove?.move ?? {});
      if (isFollowing && typeof x === "number" && typeof y === "number") cells.reveal({ x, y });
      const hasCells = !cells.element.hidden;
      element.classList.toggle("has-cells", hasCells);
      moves.show(
        legalMoves.filter((move) => !cells.offers(move)),
        hint?.move,
      );
      typed.hidden = !isMyTurn || !moves.isEmpty() || cells.offersAny();

      const { main, rest } = hasCells ? { main: {}, rest: view } : splitView(view);
      state.hidden = hasCells;
      message.hidden = !hasCells || typeof view.message !== "string";
      setText(message, message.hidden ? "" : `${view.message}`);
      fill(state, !hasCells && drawValue(main));
      aside.hidden = Object.keys(rest).length === 0;
      fill(details, !aside.hidden && drawValue(rest));

      const what = lastMove?.move ? moveWords(lastMove.move) : "A hidden move";
      setText(
        latest,
        lastMove ? `Last move: ${namesAt(game, [lastMove.seat], seat())} · ${what}` : "",
      );
      // The keyboard goes on from here when what it was on has gone.
      const focused = document.activeElement;
      if (hadFocus && !(element.contains(focused) && focused?.checkVisibility())) focus();
    },
  };
}

/**
 * @param {string} text
 * @returns {OtherMove}
 */
function readMove(text) {
  const move = readJson(text, "That move");
  if (typeof move?.type !== "string") throw new PageError("A move is an object with a “type”.");
  return move;
}
