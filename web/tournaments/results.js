// What a cell of the cross-table holds: one entrant's side of some games.

import { h, setText } from "../ui/dom.js";
import { nameOf, plural } from "../ui/format.js";
import { addressOf, pointsOf } from "./words.js";

/** @import { Entrant, Pairing } from "../../clients/js/src/index.js" */

/**
 * A pairing, as one of its entrants has it. A bye has no opponent.
 * @typedef {{ pairing: Pairing, seat: number, entrant: Entrant, opponent: Entrant | undefined }} Side
 */

/** @param {Side} side */
const scoreOf = ({ pairing, seat }) => pairing.points?.[seat];

/** @param {number} share Of the points that could be had. */
const outcomeOf = (share) => (share > 0.5 ? "won" : share < 0.5 ? "lost" : "drew");

/** @param {Side} side */
function sentenceOf(side) {
  const { pairing, entrant, opponent } = side;
  const [me, them, score] = [nameOf(entrant), nameOf(opponent), scoreOf(side)];
  if (!opponent) return `${me} had a bye`;
  if (pairing.status === "playing") return `${me} is playing ${them}`;
  if (score === undefined) return `${me} is yet to play ${them}`;
  const verb = { won: "beat", lost: "lost to", drew: "drew with" }[outcomeOf(score)];
  return `${me} ${verb} ${them}${pairing.forfeit ? " by forfeit" : ""}`;
}

/** @param {Side} side */
function markOf(side) {
  const score = scoreOf(side);
  if (score === undefined) return side.pairing.status === "playing" ? "●" : "·";
  if (side.pairing.forfeit && side.opponent) return score > 0 ? "+" : "−";
  return pointsOf(score);
}

export const MARKS_EXPLAINED =
  "1 is a win, ½ a draw and 0 a loss for the entrant of that row. + and − are a win and a loss by forfeit, ● is in play, and · is yet to begin. A struck name is withdrawn.";

/**
 * One game. It stays the same element from before the game until after it, so that no update can
 * take a click or the focus from it.
 * @param {string} id The tournament's.
 * @param {(side: Side) => string} [captionOf] Words to show after the mark.
 */
export function createResult(id, captionOf) {
  const [mark, caption] = [h("b"), captionOf && h("span", { dir: "auto" })];
  const element = h("a", { class: "result" }, mark, caption && " ", caption);
  return {
    element,
    /** @param {Side} side */
    show(side) {
      const { number, round, status } = side.pairing;
      const sentence = `${sentenceOf(side)}, in round ${round}`;
      const hasGame = status === "playing" || status === "finished";
      if (element.title === sentence) return;
      const score = scoreOf(side);
      setText(mark, markOf(side));
      if (caption && captionOf) setText(caption, captionOf(side));
      element.title = sentence;
      // It starts with what is shown, which is what someone who steers by voice will say.
      element.ariaLabel = `${element.textContent}: ${sentence}`;
      element.dataset.outcome = score === undefined ? status : outcomeOf(score);
      element.role = hasGame ? null : "img";
      if (hasGame) element.href = `${addressOf({ id })}/games/${number}`;
      else element.removeAttribute("href");
    },
  };
}

/**
 * The score of more games than a cell has room for.
 * @param {() => void} listGames
 */
export function createTotal(listGames) {
  const attributes = { class: "result", type: "button", "aria-haspopup": "dialog" };
  const element = h("button", { ...attributes, onclick: listGames });
  return {
    element,
    /** @param {Side[]} sides */
    show(sides) {
      const scores = sides.flatMap((side) => scoreOf(side) ?? []);
      const total = scores.reduce((sum, score) => sum + score, 0);
      const has = (/** @type {string} */ status) =>
        sides.some(({ pairing }) => pairing.status === status);
      const idle = has("playing") ? "●" : has("pending") ? "·" : "";
      const who = `${nameOf(sides[0]?.entrant)} against ${nameOf(sides[0]?.opponent)}`;
      const label = `${who}: ${pointsOf(total)} from ${plural(scores.length, "game")}`;
      setText(element, scores.length > 0 ? pointsOf(total) : idle);
      element.title = has("playing") ? `${label}, and playing` : label;
      element.ariaLabel = element.title;
      const outcome = scores.length > 0 ? outcomeOf(total / scores.length) : "pending";
      element.dataset.outcome = has("playing") ? "playing" : outcome;
    },
  };
}
