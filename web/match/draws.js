// Offering a draw, and answering an offer.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { confirmed } from "../ui/notices.js";
import { isPlayedAlone, isSolo } from "./seats.js";

/**
 * @param {Pick<import("../views/game-actions.js").Context, "table" | "play" | "focusBoard">} context
 * @param {AbortSignal} signal Aborted when there is nothing left to draw.
 */
export function createDraws({ table, play, focusBoard }, signal) {
  /** @param {"offerDraw" | "declineDraw"} type */
  async function send(type) {
    await play({ type });
    focusBoard();
  }
  let outdated = new AbortController();
  const offer = button("Offer draw", async () => {
    const consequence = isPlayedAlone(table.game)
      ? "The engine agrees only if nobody can win any more."
      : "You cannot take it back. It stands until an opponent declines it or moves.";
    const words = { question: "Offer a draw?", consequence, action: "Offer" };
    outdated = new AbortController();
    if (await confirmed(words, signal, outdated.signal)) await send("offerDraw");
    else if (offer.hidden) focusBoard();
  });
  const answers = h(
    "div",
    { class: "actions unasked" },
    button("Accept draw", () => send("offerDraw"), "primary"),
    button("Decline draw", () => send("declineDraw")),
  );
  return {
    offer,
    answers,
    /** @param {boolean} isUnderWay Whether the viewer is playing. */
    show(isUnderWay) {
      const { game, seat } = table;
      const hasOffered = game.drawOffers.some((other) => other === seat);
      const hasSay = isUnderWay && !isSolo(game) && !hasOffered;
      offer.hidden = !hasSay || game.drawOffers.length > 0;
      answers.hidden = !hasSay || game.drawOffers.length === 0;
      if (game.drawOffers.length > 0) outdated.abort("A draw was offered while you were deciding.");
    },
  };
}
