//! What deduction leaves unsettled.

use super::{Deducer, Fact};
use crate::games::minesweeper::grid::Cells;

/// Exactly so many of these cells are mines.
#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub cells: Cells,
    pub mines: usize,
}

/// Mines to arrange among the unknown cells. Those that a clue names are the frontier, and the
/// rest are the interior.
#[derive(Debug)]
pub struct Puzzle {
    pub cells: usize,
    pub mines: usize,
    pub clues: Vec<Clue>,
}

impl Puzzle {
    /// `mines` is the number on the whole board.
    pub fn new(deducer: &Deducer, mines: usize) -> Self {
        let board = 0..deducer.grid().area();
        let count = |fact| board.clone().filter(|cell| deducer.fact(*cell) == fact).count();
        let clue = |number| {
            let mines = deducer.missing_around(number)?;
            Some(Clue { cells: deducer.unknown_around(number), mines })
        };
        Self {
            cells: count(Fact::Unknown),
            mines: mines - count(Fact::Mine),
            clues: board.filter_map(clue).collect(),
        }
    }
}

/// The unknown cells' chances of being mines.
#[derive(Debug)]
pub struct Odds {
    pub frontier: Vec<(usize, f64)>,
    /// The same for every interior cell, and 1 if there is none.
    pub interior: f64,
}
