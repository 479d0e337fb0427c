//! A plain solver of four in a row, which knows only the rules. The benchmark uses it too.

use std::collections::HashMap;

use gridhall::Game;
use gridhall::internal::games::fourinarow::{Move, Position};

use crate::players::{after, legal_moves};

/// Whether no other move leads to a better result.
pub fn is_optimal(game: Position, play: Move) -> bool {
    let known = &mut HashMap::new();
    [0, 1].into_iter().all(|value| {
        !reaches(after(&game, &play), 1 - value, known) || !reaches(game, value, known)
    })
}

/// Whether the mover can get at least this value: 1 for a win, and 0 for a draw.
fn reaches(game: Position, value: i8, known: &mut HashMap<(Position, i8), bool>) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner().is_none() && value == 0;
    }
    if let Some(answer) = known.get(&(game, value)) {
        return *answer;
    }
    let mut moves = legal_moves(&game);
    moves.sort_by_key(|Move::Drop { x }| x.abs_diff(3));
    let children: Vec<_> = moves.iter().map(|play| after(&game, play)).collect();
    if children.iter().any(|child| child.outcome().is_some_and(|end| end.winner().is_some())) {
        return true;
    }
    let answer = children.into_iter().any(|child| !reaches(child, 1 - value, known));
    known.insert((game, value), answer);
    answer
}
