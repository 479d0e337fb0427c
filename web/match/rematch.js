// Offering a rematch, and accepting one.

import { isOffered } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { toastFailure } from "../ui/notices.js";
import { filledSeats, freeSeatCount, isSolo, namesAt } from "./seats.js";

/** @typedef {import("../../clients/js/src/index.js").Table<string>} Table */

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export function createRematch(table, signal) {
  let isLookedUp = false;
  const offer = h("p", { class: "advice", role: "status" });
  const go = async () => {
    const id = table.seat === null ? table.game.rematchId : (await table.rematch({ signal })).id;
    location.hash = `#/games/${id}`;
  };
  const element = button("Rematch", go, "primary");

  /**
   * Only the new game tells who offered it, and whether the offer still stands.
   * @param {string} id
   */
  async function lookUp(id) {
    /** @type {Table} */
    const next = await hall.open(id, { signal });
    for await (const game of next.updates({ signal })) {
      const isOffer = game.status === "waiting" && next.seat === null && table.seat !== null;
      const isWithdrawn = game.result?.outcome === "aborted" && table.seat !== null;
      setText(element, isOffer ? "Accept rematch" : isWithdrawn ? "Rematch" : "Go to rematch");
      const verb = game.players.length === 1 ? "offers" : "want";
      setText(offer, isOffer ? `${namesAt(game, filledSeats(game))} ${verb} a rematch.` : "");
      if (!isOffer) return;
      // On a phone it is below the board.
      element.scrollIntoView({ block: "nearest" });
    }
  }

  return {
    element,
    offer,
    show() {
      const { status, players, rematchId } = table.game;
      const isFull = !isSolo(table.game) && freeSeatCount(table.game) === 0;
      const hasRivals = isFull && !players.some((player) => player.deleted);
      const canOffer = table.seat !== null && isOffered(table.game);
      element.hidden = status !== "finished" || !hasRivals || !(canOffer || rematchId);
      if (!rematchId || isLookedUp) return;
      isLookedUp = true;
      lookUp(rematchId).catch(toastFailure);
    },
  };
}
