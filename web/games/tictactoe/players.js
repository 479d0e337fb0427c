// The two name plates above the board, with the clock of whoever is to move.

import { h, keepTicking, setText } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";

/** @import * as T from "../../../clients/js/src/index.js" */

const HURRY_MS = 10_000;

/**
 * @param {T.Table<"tictactoe"> | null} table
 * @param {AbortSignal} signal
 */
export function createPlayers(table, signal) {
  const plates = ["x", "o"].map((mark) => {
    const name = h("bdi");
    const you = h("small", {}, "you");
    const time = h("span", { class: "clock", role: "timer" });
    const emblem = h("span", { class: `cell ${mark}`, role: "img", "aria-label": mark });
    return { name, you, time, node: h("div", { class: "plate" }, emblem, name, you, time) };
  });

  function drawClocks() {
    plates.forEach(({ time }, seat) => {
      const left = table?.game.turn === seat ? table.msLeft : null;
      setText(time, left === null ? "" : clock(Math.ceil(left / 1000)));
      time.classList.toggle("hurry", left !== null && left <= HURRY_MS);
    });
  }
  if (table?.game.options.moveSeconds) keepTicking(drawClocks, signal);

  return {
    element: h("div", { class: "plates" }, ...plates.map((plate) => plate.node)),
    /** @param {T.Game<"tictactoe">} game */
    show({ players, turn, result }) {
      plates.forEach(({ node, name, you }, seat) => {
        const player = players.find((player) => player.seat === seat);
        setText(name, player?.name ?? "Empty seat");
        you.hidden = table?.seat !== seat;
        node.classList.toggle("vacant", !player);
        node.classList.toggle("active", (turn ?? result?.winner) === seat);
      });
      drawClocks();
    },
  };
}
