// `ctx.gameover` may be anything. These are the shapes that games commonly give it.

/** @import { Result } from "../game.js" */
/** @import { Ctx } from "./types.js" */

/**
 * @param {Ctx} ctx
 * @returns {Result}
 */
export function usualResult({ gameover, numPlayers }) {
  // A bare number is as likely to be a score as a seat.
  const named = typeof gameover === "string" ? gameover : (gameover?.winner ?? gameover?.winners);
  const ids = [named].flat().filter((id) => typeof id === "string" || typeof id === "number");
  const hasWon = Array.from({ length: numPlayers }, (_, seat) =>
    ids.some((id) => String(id) === String(seat)),
  );
  const winners = hasWon.filter(Boolean).length;
  if (winners === 0 || gameover.draw === true) return { draw: true };
  if (winners === 1) return { winner: hasWon.indexOf(true) };
  return { places: hasWon.map((won) => (won ? 1 : winners + 1)) };
}
