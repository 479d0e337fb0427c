//! The engine.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Move, Position};
use crate::games::{Game, Outcome};

/// The perfect move on a classic 3×3 board: the fastest win, else a draw, else the slowest loss,
/// with ties going to the lowest cell. `None` once the game is over.
pub fn best_move(position: &Position) -> Option<Move> {
    let mut known = HashMap::new();
    position
        .legal_moves()
        .into_iter()
        .min_by_key(|play| Reverse(worth(position, *play, &mut known)))
}

/// What a move is worth to its mover. A win is worth more the more cells it leaves free.
fn worth(position: &Position, play: Move, known: &mut HashMap<Position, isize>) -> isize {
    let mut next = position.clone();
    next.apply(&play);
    if let Some(value) = known.get(&next) {
        return *value;
    }
    let value = match next.outcome() {
        Some(Outcome::Win { .. }) => next.board().count(None).cast_signed() + 1,
        _ => -next
            .legal_moves()
            .into_iter()
            .map(|reply| worth(&next, reply, known))
            .max()
            .unwrap_or(0),
    };
    known.insert(next, value);
    value
}
