//! The tic-tac-toe engine, judged by plain solvers and by games.
#![cfg(test)]

mod classic;
mod forcing;
mod hints;
mod large;
mod levels;
mod players;
mod proofs;
mod slide;
mod solver;
mod variety;

use gridhall::internal::games::tictactoe::{Board, Mark, Position, Rules, Variant};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

fn classic(size: usize, win_length: usize) -> Position {
    Position::new(Rules::new(size, Some(win_length), Variant::Classic).unwrap())
}

fn slide(size: usize) -> Position {
    Position::new(Rules::new(size, None, Variant::Slide).unwrap()).with_slide_limit(100)
}

fn seeded(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

/// The position after moves that name these cells.
fn played(start: Position, cells: &[usize]) -> Position {
    cells.iter().fold(start, |position, cell| {
        position.after(position.move_at(position.board().cell(*cell))).unwrap()
    })
}

/// The position after this many random moves, or just before the one that would end the game.
fn scrambled(mut position: Position, moves: usize, rng: &mut StdRng) -> Position {
    for _ in 0..moves {
        let mut next = position.clone();
        next.make(*position.moves().choose(rng).unwrap());
        if next.ending().is_some() {
            break;
        }
        position = next;
    }
    position
}

fn with_marks(rules: Rules, marks: Vec<Option<Mark>>, to_move: Mark) -> Position {
    Position::from_board(rules, Board::from_marks(marks).unwrap(), to_move).unwrap()
}
