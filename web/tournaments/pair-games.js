// The games between two entrants, when they are too many for a cell of the cross-table.

import { h, setText } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { arrange } from "./order.js";
import { createResult } from "./results.js";

/** @import { Side } from "./results.js" */

/** @param {string} id The tournament's. */
export function createPairGames(id) {
  const heading = h("h2", { id: "pair" });
  const games = h("div", { class: "pair-games" });
  const element = h(
    "dialog",
    { "aria-labelledby": "pair" },
    heading,
    h("p", {}, "Their games, in order. Choose one to see it."),
    games,
    h("form", { method: "dialog", class: "row" }, h("button", { class: "button" }, "Close")),
  );
  /** @type {ReturnType<typeof createResult>[]} */
  let results = [];
  /** @type {() => Side[]} */
  let read = () => [];

  function show() {
    const sides = read();
    setText(heading, `${nameOf(sides[0]?.entrant)} against ${nameOf(sides[0]?.opponent)}`);
    results = sides.map((side, index) => {
      const result = results[index] ?? createResult(id);
      result.show(side);
      return result;
    });
    arrange(
      games,
      results.map((result) => result.element),
    );
  }

  return {
    element,
    /** @param {() => Side[]} latestSides */
    open(latestSides) {
      [read, results] = [latestSides, []];
      show();
      element.showModal();
    },
    refresh: () => element.open && show(),
  };
}
