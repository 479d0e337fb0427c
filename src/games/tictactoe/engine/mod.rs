//! The engine: a move and a hint for any position.
//!
//! It is perfect on 3×3 in both variants and on classic 4×4. Elsewhere it does a fixed amount of
//! work, so its answers do not depend on the machine, but they take long enough to need a thread
//! of their own.

mod analysis;
mod budget;
mod casual;
mod cells;
mod fours;
mod grid;
mod hint;
mod lines;
mod ordering;
mod prospect;
mod pruning;
mod score;
mod search;
mod shape;
mod tactics;
mod tracks;
mod transposition;

use rand::Rng;

use super::{Move, Position};
use crate::rules::Level;
use analysis::{Ties, analyse};
use casual::Style;
use grid::Grid;

pub use hint::{Hint, HintReason};

/// The engine's move, the same every time. `None` once the game is over.
///
/// Where the engine is perfect, this is the fastest win, else a draw, else the slowest loss, with
/// ties going to the lowest cell. On a classic 3×3 board it takes microseconds.
pub fn best_move(position: &Position) -> Option<Move> {
    let analysis = analyse(&mut Grid::new(position)?, Ties::LowestCell)?;
    Some(move_at(position, analysis.cell))
}

/// A move for a game at this level. `None` once the game is over.
///
/// `Best` picks at random among equally good moves. The other levels make mistakes on purpose.
pub fn choose(position: &Position, level: Level, rng: &mut dyn Rng) -> Option<Move> {
    let mut grid = Grid::new(position)?;
    let cell = match level {
        Level::Easy => Style::easy(position.rules(), rng).pick(&mut grid, rng)?,
        Level::Medium => Style::medium(position.rules(), rng).pick(&mut grid, rng)?,
        Level::Best => analyse(&mut grid, Ties::Random(rng))?.cell,
    };
    Some(move_at(position, cell))
}

/// A move as good as [`best_move`], and why. `None` once the game is over.
pub fn hint(position: &Position) -> Option<Hint> {
    let mut grid = Grid::new(position)?;
    let analysis = analyse(&mut grid, Ties::MostUrgent)?;
    let blocks = tactics::blocks(&grid, analysis.cell);
    Some(Hint::new(move_at(position, analysis.cell), analysis.verdict, blocks))
}

fn move_at(position: &Position, cell: usize) -> Move {
    position.move_at(position.board().cell(cell))
}
