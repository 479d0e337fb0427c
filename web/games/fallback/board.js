// The state as text, a button for each legal move, and a field where none are listed.

import { namesAt } from "../../match/seats.js";
import { field, form } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { PageError } from "../../ui/errors.js";
import { isStray } from "../../ui/stray-clicks.js";
import { readJson } from "./setup.js";
import { drawValue } from "./state.js";
import { moveWords } from "./words.js";

/** @import { OtherMove } from "../../../clients/js/src/index.js" */

/** @type {import("../module.js").Fallback["board"]} */
export function createBoard(_, { table, seat, play }) {
  let isSending = false;
  let listed = "";

  const state = h("div", { class: "card state" });
  const latest = h("p", { class: "note", role: "status" });
  const buttons = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: -1 });
  const typed = form(
    "Play",
    ({ move = "" }) => send(readMove(move)),
    field(
      "Your move, as JSON",
      { name: "move", class: "code", spellcheck: "false", autocapitalize: "off" },
      'An object such as {"type":"pass"}. The API’s documentation lists this game’s moves.',
    ),
  );
  const element = h("div", { class: "board fallback" }, state, latest, buttons, typed);
  // A key that is held down would go on to play the next turn too.
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });

  /** @param {OtherMove} move */
  async function send(move) {
    if (isSending) return;
    isSending = true;
    await play(move);
    isSending = false;
  }

  /**
   * The buttons stay while the moves do, and so does the keyboard's place among them.
   * @param {OtherMove[]} moves
   */
  function offer(moves) {
    if (listed === JSON.stringify(moves)) return;
    listed = JSON.stringify(moves);
    if (buttons.contains(document.activeElement)) buttons.focus({ preventScroll: true });
    const nodes = moves.map((move) => {
      const node = h("button", { class: "button" }, moveWords(move));
      node.addEventListener("click", (event) => isStray(event, buttons) || send(move));
      return node;
    });
    fill(buttons, ...nodes);
  }

  /** @returns {HTMLElement | null} */
  const firstChoice = () =>
    typed.hidden ? (buttons.querySelector(".primary") ?? buttons) : typed.querySelector("input");

  return {
    element,
    focus: () => firstChoice()?.focus({ preventScroll: true }),
    show(game, hint) {
      const { legalMoves = [], ...shown } = game.state;
      const { lastMove } = game;
      const isMyTurn = table?.isMyTurn === true;
      const what = lastMove?.move ? moveWords(lastMove.move) : "A hidden move";
      fill(state, drawValue(shown));
      setText(
        latest,
        lastMove ? `Last move: ${namesAt(game, [lastMove.seat], seat())} · ${what}` : "",
      );
      offer(isMyTurn ? legalMoves : []);
      typed.hidden = !isMyTurn || legalMoves.length > 0;
      const hinted = hint?.move && moveWords(hint.move);
      for (const node of buttons.children) {
        node.classList.toggle("primary", node.textContent === hinted);
      }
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
