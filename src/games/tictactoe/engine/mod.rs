//! The engine.

mod hint;

use std::cmp::Reverse;
use std::collections::HashMap;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Move, Position, Rules};
use crate::games::{Game, Level, Outcome};

pub use hint::{Hint, HintReason};

/// The engine's move, the same every time. On a classic 3×3 board it is the fastest win, else a
/// draw, else the slowest loss, with ties going to the lowest cell. `None` once the game is over.
pub fn best_move(position: &Position) -> Option<Move> {
    hint(position).map(|hint| hint.play)
}

/// A move for a game at this level. `None` once the game is over.
pub fn choose(position: &Position, level: Level, rng: &mut dyn Rng) -> Option<Move> {
    match level {
        Level::Easy => position.legal_moves().choose(rng).copied(),
        Level::Medium | Level::Best => best_move(position),
    }
}

/// The [`best_move`], and why. `None` once the game is over.
pub fn hint(position: &Position) -> Option<Hint> {
    let moves = position.legal_moves();
    let hint = |play, reason, explanation: &str, exact| {
        Some(Hint { play, reason, explanation: explanation.into(), exact })
    };
    let wins = |position: &Position, play: Move| {
        position.after(play).is_ok_and(|next| matches!(next.outcome(), Some(Outcome::Win { .. })))
    };
    if let Some(play) = moves.iter().find(|play| wins(position, **play)) {
        return hint(*play, HintReason::WinsNow, "This wins the game.", true);
    }
    if position.rules() == Rules::STANDARD {
        let mut known = HashMap::new();
        let play = moves.into_iter().min_by_key(|play| Reverse(worth(position, *play, &mut known)));
        return hint(play?, HintReason::BestFound, "No move is better.", true);
    }
    let passed = Position::from_board(
        position.rules(),
        position.board().clone(),
        position.to_move().other(),
    )?;
    if let Some(play) = moves.iter().find(|play| wins(&passed, **play)) {
        return hint(*play, HintReason::Blocks, "Your opponent would win there.", true);
    }
    hint(*moves.get(moves.len() / 2)?, HintReason::BestFound, "Nothing is urgent.", false)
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
