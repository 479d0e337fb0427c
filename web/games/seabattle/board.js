// The dock until the viewer's fleet is laid out, and then both seas.

import { h } from "../../ui/dom.js";
import { createDock } from "./dock.js";
import { createSea } from "./sea.js";

/** @type {NonNullable<import("../module.js").GameModule<"seabattle">["board"]>} */
export function createBoard(game, context) {
  const { table, seat, play, signal } = context;
  const seas = /** @type {const} */ ([createSea(0, game, context), createSea(1, game, context)]);
  const target = () => seas[seat() === 0 ? 1 : 0];
  const waters = h("div", { class: "seas" }, ...seas.map(({ element }) => element));
  const dock = createDock(
    game,
    async (ships) => {
      await play({ type: "deploy", ships });
      focus();
    },
    signal,
  );
  const focus = () => (dock.element.hidden ? target() : dock).focus();
  /** @type {object | undefined} */
  let adopted;

  return {
    element: h("div", { class: "board seabattle" }, dock.element, waters),
    focus,
    show(next, hint) {
      const isDeploying = table?.isMyTurn === true && !next.state.seas[seat() ?? 0]?.deployed;
      dock.element.hidden = !isDeploying;
      waters.hidden = isDeploying;
      const move = hint?.move;
      if (move?.type === "deploy" && move !== adopted) dock.layOut(move.ships);
      adopted = move;
      for (const sea of seas)
        sea.show(next, sea === target() && move?.type === "fire" ? move : null);
    },
  };
}
