// Offering a rematch, and answering an offer.

import { isOffered } from "../games/catalogue.js";
import { hall } from "../hall.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { filledSeats, freeSeatCount, isSolo, namesAt } from "./seats.js";

/** @typedef {import("../../clients/js/src/index.js").Table<string>} Table */

/** @param {Table["game"]} game */
function hasRivals(game) {
  if (game.tournamentId) return false;
  return !isSolo(game) && freeSeatCount(game) === 0 && !game.players.some(({ deleted }) => deleted);
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {() => void} refresh
 */
export function createRematch(table, signal, refresh) {
  const offer = h("p", { class: "advice", role: "status" });
  const go = async () => {
    const id = table.seat === null ? table.game.rematchId : (await table.rematch({ signal })).id;
    location.hash = `#/games/${id}`;
  };
  const element = button("Rematch", go, "primary");
  /** @type {Table | undefined} */
  let offered;
  const decline = button("Decline rematch", async () => {
    await offered?.decline({ signal });
    element.focus();
  });
  decline.hidden = true;
  for (const control of [element, decline]) control.classList.add("unasked");

  /**
   * Only the new game tells who offered it, and whether the offer still stands.
   * @param {string} id
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} Whether it was called off, which makes way for another.
   */
  async function followOffer(id, signal) {
    /** @type {Table} */
    const next = await hall.open(id, { signal });
    offered = next;
    for await (const game of next.updates({ signal })) {
      const isOffer = next.isInvited;
      decline.hidden = !isOffer;
      const isWithdrawn = game.result?.outcome === "aborted" && table.seat !== null;
      setText(element, isOffer ? "Accept rematch" : isWithdrawn ? "Rematch" : "Go to rematch");
      const verb = game.players.length === 1 ? "offers" : "want";
      const outcome = game.result?.reason === "declined" ? "The rematch was declined." : "";
      setText(offer, isOffer ? `${namesAt(game, filledSeats(game))} ${verb} a rematch.` : outcome);
      if (game.status !== "waiting") break;
      // On a phone it is below the board.
      if (isOffer) element.scrollIntoView({ block: "nearest" });
    }
    return next.game.result?.outcome === "aborted";
  }

  return {
    element,
    decline,
    offer,
    /** @param {AbortSignal} signal */
    async follow(signal) {
      if (!hasRivals(table.game)) return;
      // The offer on show may have been withdrawn while the tab was hidden.
      const { rematchId } = table.game;
      let isOpen = !rematchId || (await followOffer(rematchId, signal));
      while (isOpen) {
        for await (const _ of table.updates({ signal, untilRematch: true })) refresh();
        isOpen = await followOffer(/** @type {string} */ (table.game.rematchId), signal);
      }
    },
    show() {
      const { status, rematchId } = table.game;
      const canOffer = table.seat !== null && isOffered(table.game);
      element.hidden = status !== "finished" || !hasRivals(table.game) || !(canOffer || rematchId);
    },
  };
}
