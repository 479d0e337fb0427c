//! The rules of tic-tac-toe, and the match around any game.
#![cfg(test)]

mod matches;
mod ratings;
mod referee;
mod slide;
mod tictactoe;
mod tournaments;

use gridhall::internal::games::tictactoe::{Position, Rules};

/// The position after moves that name these cells.
fn played(rules: Rules, cells: &[usize]) -> Position {
    cells.iter().fold(Position::new(rules), |position, cell| {
        position.after(position.move_at(position.board().cell(*cell))).unwrap()
    })
}
