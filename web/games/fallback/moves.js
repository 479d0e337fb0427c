// A button for each move, with a field to search a long list by.

import { fill, h, setText } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { isRepeat } from "../../ui/stray-clicks.js";
import { moveKey, moveWords } from "./words.js";

/** @import { OtherMove } from "../../../clients/js/src/index.js" */

const MOST_IN_A_SHORT_LIST = 16;

/** @param {string} text */
const wordsIn = (text) => text.toLowerCase().match(/[^\s:,()]+/g) ?? [];

/**
 * Whether each word sought is in the text, in order. The last may be still being typed.
 * @param {string} text
 * @param {string[]} sought
 */
function matches(text, sought) {
  let found = 0;
  for (const word of wordsIn(text)) {
    const next = sought[found] ?? "";
    if (found === sought.length - 1 ? word.includes(next) : word === next) found++;
  }
  return found >= sought.length;
}

/**
 * Moves that would read the same are told apart by their JSON.
 * @param {OtherMove[]} moves
 */
function labelsOf(moves) {
  const labels = moves.map(moveWords);
  const counts = new Map();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return labels.map((label, at) => (counts.get(label) > 1 ? JSON.stringify(moves[at]) : label));
}

/** @param {(move: OtherMove) => unknown} play */
export function createMoves(play) {
  /** @type {Map<string, HTMLElement>} By `moveKey`. */
  let nodes = new Map();
  const buttons = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: -1 });
  const query = h("input", { type: "search", autocomplete: "off", oninput: sift });
  const count = h("small", { role: "status" });
  const label = h("label", { class: "field" }, h("span", {}, "Find a move"), query);
  const search = h("div", { hidden: true }, label, count);
  const element = h("div", { class: "choices" }, search, buttons);

  function sift() {
    const sought = wordsIn(query.value);
    for (const node of nodes.values()) node.hidden = !matches(node.textContent ?? "", sought);
    setText(count, plural([...nodes.values()].filter(({ hidden }) => !hidden).length, "move"));
  }

  /** @param {OtherMove[]} moves Each once. */
  function list(moves) {
    if (element.contains(document.activeElement)) buttons.focus({ preventScroll: true });
    const labels = labelsOf(moves);
    nodes = new Map(
      moves.map((move, at) => {
        const node = h("button", { class: "button" }, labels[at]);
        node.addEventListener("click", (event) => isRepeat(event) || play(move));
        return [moveKey(move), node];
      }),
    );
    fill(buttons, ...nodes.values());
    search.hidden = moves.length <= MOST_IN_A_SHORT_LIST;
    buttons.classList.toggle("long", !search.hidden);
    query.value = "";
    sift();
  }

  return {
    element,
    isEmpty: () => nodes.size === 0,
    hasHint: () => buttons.querySelector(".primary") !== null,
    focus() {
      const hinted = /** @type {HTMLElement | null} */ (buttons.querySelector(".primary"));
      if (hinted?.hidden) {
        query.value = "";
        sift();
      }
      (hinted ?? buttons).focus({ preventScroll: true });
      if (!search.hidden) hinted?.scrollIntoView({ block: "nearest" });
    },
    /**
     * The buttons stay while the moves do, and so does the keyboard's place among them.
     * @param {OtherMove[]} moves
     * @param {OtherMove | undefined} hinted
     */
    show(moves, hinted) {
      const distinct = new Map(moves.map((move) => [moveKey(move), move]));
      if (`${[...distinct.keys()]}` !== `${[...nodes.keys()]}`) list([...distinct.values()]);
      const hintedKey = hinted && moveKey(hinted);
      for (const [key, node] of nodes) node.classList.toggle("primary", key === hintedKey);
    },
  };
}
