/**
 * The game's last move, if it is a visible one of these types. The API's types do not tie
 * `lastMove` to the kind, so the kind's own moves are read from `legalMoves`.
 * @template {{ type: string }} Move
 * @template {Move["type"]} Type
 * @param {{ lastMove: { move: { type: string } | null } | null, state: { legalMoves?: Move[] } }} game
 * @param {...Type} types
 */
export function lastMoveOf({ lastMove }, ...types) {
  const move = /** @type {Extract<Move, { type: Type }> | null | undefined} */ (lastMove?.move);
  return move && types.includes(move.type) ? move : null;
}
