// One seat's sea: the shots that it has taken, and the ships that the viewer may see.

import { lastMoveOf } from "../../match/last-move.js";
import { createPicker } from "../../match/picker.js";
import { playerAt } from "../../match/seats.js";
import { classes, fill, h, setText } from "../../ui/dom.js";
import { nameOf } from "../../ui/format.js";
import { placeName, samePoint } from "../../ui/grid.js";
import { SIDE, shipAt } from "./fleet.js";
import { lookOfSea, SHOTS } from "./looks.js";

/** @import * as T from "../../../clients/js/src/index.js" */
/** @import { Point } from "../../ui/grid.js" */
/** @typedef {T.Game<"seabattle">} Game */
/** @typedef {Game["state"]["seas"][number]} Sea */
/** @typedef {Extract<T.Move<"seabattle">, { type: "fire" }>} Shot */

/**
 * @param {number} owner
 * @param {Game} game
 * @param {import("../module.js").BoardContext<"seabattle">} context
 */
export function createSea(owner, game, { table, seat, play, signal }) {
  /** @type {Point | null} */
  let latest = lastShot(owner, game, game);
  const sea = () => /** @type {Sea} */ (game.state.seas[owner]);

  const picker = createPicker({
    label: "Sea",
    id: `sea${owner}`,
    columns: SIDE,
    rows: SIDE,
    moveAt(point) {
      const moves = table?.isMyTurn && seat() !== owner ? game.state.legalMoves : [];
      return moves?.filter((move) => move.type === "fire").find((shot) => samePoint(shot, point));
    },
    cellOf: (shot) => shot,
    lookOf(point, { sent }) {
      const look = lookOfSea(sea(), point, seat() === owner ? "water" : "not fired at");
      const isLatest = samePoint(point, sent ?? latest);
      const label = isLatest ? `${look.label}, last shot` : look.label;
      return { classes: classes(look.classes, isLatest && "latest"), label };
    },
    play,
    signal,
  });
  const title = h("h2");
  const report = h("p", { role: "status" });
  const tally = h("div", { class: "tally", role: "img" });
  const element = h(
    "div",
    { class: "sea" },
    h("div", { class: "log" }, title, report, tally),
    picker.grid.frame,
  );

  return {
    element,
    focus: picker.focus,
    /**
     * @param {Game} next
     * @param {Shot | null} hint
     */
    show(next, hint) {
      if (next.moveCount !== game.moveCount) latest = lastShot(owner, game, next, latest);
      game = next;
      const player = playerAt(game, owner);
      const theirs = player && seat() === null ? `${nameOf(player)}’s sea` : "Their sea";
      const name = seat() === owner ? "Your sea" : theirs;
      setText(title, name);
      element.classList.toggle("own", seat() === owner);
      picker.grid.element.ariaLabel = name;
      setText(report, latest ? tellShot(sea(), latest) : "");
      drawTally(tally, game.state.fleet, sea());
      picker.show(game, hint);
    },
  };
}

/**
 * The newest shot at a sea. `lastMove` is not enough, since a reply holds the engine's answer too.
 * @param {number} owner
 * @param {Game} before
 * @param {Game} after
 * @param {Point | null} [known] The newest as of `before`.
 */
function lastShot(owner, before, after, known = null) {
  const move = lastMoveOf(after, "fire");
  if (move && after.lastMove?.seat !== owner) return move;
  if (after.moveCount < before.moveCount) return null;
  const [then, now] = [before, after].map(({ state }) => state.seas[owner]?.rows ?? []);
  const fresh = (now ?? []).flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark !== "." && then?.[y]?.[x] === "." ? { x, y } : [])),
  );
  return fresh.length > 1 ? null : (fresh[0] ?? known);
}

/**
 * @param {Sea} sea
 * @param {Point} point
 */
function tellShot({ rows, ships }, point) {
  const shot = SHOTS[rows[point.y]?.[point.x] ?? "."];
  if (shot === "sunk") return `A ship of ${shipAt(ships, point)?.length} is sunk.`;
  return `A ${shot} at ${placeName(point)}.`;
}

/**
 * @param {HTMLElement} tally
 * @param {number[]} fleet
 * @param {Sea} sea
 */
function drawTally(tally, fleet, { ships }) {
  const sunk = ships.filter((ship) => ship.sunk).map(({ length }) => length);
  tally.ariaLabel = `${fleet.length - sunk.length} of ${fleet.length} ships afloat`;
  const marks = fleet.map((length) => {
    const isSunk = sunk.includes(length);
    if (isSunk) sunk.splice(sunk.indexOf(length), 1);
    return h("span", { class: classes(isSunk && "sunk"), "--length": length });
  });
  fill(tally, ...marks);
}
