// A name plate for each seat, with its score or place, and the clock of whoever is to move.

import { classes, h, keepTicking, setText } from "../ui/dom.js";
import { clock, ordinal } from "../ui/format.js";
import { playerAt, seatCount } from "./seats.js";

/** @import { BoardContext, Offering } from "../games/module.js" */
/** @import { Game } from "./seats.js" */

const HURRY_MS = 10_000;

/**
 * @param {Game} first
 * @param {Offering} offering
 * @param {BoardContext<string>} context
 */
export function createPlates(first, { emblem, score }, { table, seat: viewer, signal }) {
  const plates = Array.from({ length: seatCount(first) }, (_, seat) => {
    const [name, note] = [h("bdi"), h("small")];
    const time = h("span", { class: "clock", role: "timer" });
    const points = h("b", { class: "points" });
    const node = h(
      "div",
      {},
      emblem?.(seat),
      h("span", { class: "who" }, name, note),
      time,
      points,
    );
    return { node, name, note, time, points };
  });

  function drawClocks() {
    plates.forEach(({ time }, seat) => {
      // Where several are to move, `deadline` is the earliest of theirs.
      const left = table?.game.toMove.includes(seat) ? table.msLeft : null;
      setText(time, left === null ? "" : clock(Math.ceil(left / 1000)));
      time.classList.toggle("hurry", left !== null && left <= HURRY_MS);
    });
  }
  if (table?.game.options.moveSeconds) keepTicking(drawClocks, signal);

  return {
    element: h("div", { class: "plates" }, ...plates.map(({ node }) => node)),
    /** @param {Game} game */
    show(game) {
      plates.forEach(({ node, name, note, points }, seat) => {
        const player = playerAt(game, seat);
        const place = game.result?.places?.[seat];
        const isOut = game.out.includes(seat);
        const standing = plates.length > 2 && (place ? ordinal(place) : isOut && "out");
        const isActive = game.toMove.includes(seat) || game.result?.winner === seat;
        setText(name, player?.name ?? "Empty seat");
        setText(note, [viewer() === seat && "you", standing].filter(Boolean).join(", "));
        setText(points, String(score?.(game, seat) ?? ""));
        node.className = classes("plate", (!player || isOut) && "vacant", isActive && "active");
      });
      drawClocks();
    },
  };
}

/**
 * A disc in the seat's colour.
 * @param {number} seat
 * @param {string} sign Tells the seats apart without colour.
 * @param {string} label
 */
export function seatToken(seat, sign, label) {
  return h("span", { class: `token seat-${seat}`, role: "img", "aria-label": label }, sign);
}
