// A name plate for each seat, with its score or place, and its clock.

import { profileAddress } from "../people/names.js";
import { classes, h, keepTicking, setText } from "../ui/dom.js";
import { clock, ordinal } from "../ui/format.js";
import { keptSeats, playerAt, seatCount } from "./seats.js";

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
    const link = h("a", {}, name);
    const time = h("span", { class: "clock", role: "timer" });
    const points = h("b", { class: "points" });
    const node = h("div", {}, emblem?.(seat), link, note, time, points);
    return { node, link, name, note, time, points };
  });

  function drawClocks() {
    plates.forEach(({ time }, seat) => {
      const left = table && table.game.status !== "waiting" ? table.msLeftFor(seat) : null;
      setText(time, left === null ? "" : clock(Math.ceil(left / 1000)));
      time.classList.toggle("hurry", left !== null && left <= HURRY_MS);
    });
  }
  const isTimed = Boolean(table && (first.options.moveSeconds || first.options.clock));
  if (isTimed) keepTicking(drawClocks, signal);

  return {
    element: h(
      "div",
      { class: classes("plates", isTimed && "timed") },
      ...plates.map(({ node }) => node),
    ),
    /** @param {Game} game */
    show(game) {
      plates.forEach(({ node, link, name, note, points }, seat) => {
        const player = playerAt(game, seat);
        const place = game.result?.places?.[seat];
        const isOut = game.out.includes(seat);
        const standing = plates.length > 2 && (place ? ordinal(place) : isOut && "out");
        const isActive = game.toMove.includes(seat) || game.result?.winner === seat;
        const isAbsent = keptSeats(game).includes(seat);
        const notes = [
          viewer() === seat && "you",
          player?.bot && "bot",
          isAbsent && "invited",
          standing,
        ];
        if (player?.id && !player.deleted) link.href = profileAddress(player);
        else link.removeAttribute("href");
        setText(name, player?.name ?? "Empty seat");
        setText(note, notes.filter(Boolean).join(", "));
        setText(points, String(score?.(game, seat) ?? ""));
        node.className = classes(
          "plate",
          (!player || isAbsent || isOut) && "vacant",
          isActive && "active",
        );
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
