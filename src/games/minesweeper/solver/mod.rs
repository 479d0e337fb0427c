//! What the open numbers say about the covered cells. Nothing here sees a mine or a flag.
//!
//! The [`Deducer`] settles what one or two numbers prove. What is left is a [`Puzzle`], whose
//! arrangements of mines are counted to give exact chances, or estimated if that would take more
//! than the [`Budget`]. A guess is searched out in an [`endgame`]. Otherwise [`guess`] picks among
//! the [`candidates`], by their safety, by each [`toss`] that they spare and by a [`lookahead`].

mod arrangements;
mod candidates;
mod census;
mod deducer;
mod endgame;
mod estimate;
mod guess;
mod lookahead;
mod position;
mod puzzle;
mod region;
mod sweep;
mod toss;
mod weight;

pub(super) use deducer::{Deducer, Fact, Finding};

use census::Census;
use position::Position;
use puzzle::Puzzle;
use weight::Weight;

const COUNTING_WORK: usize = 1_000_000;

/// Work that may still be done, in multiplications or their like. It bounds memory as well as
/// time and, unlike a deadline, gives the same answer on every machine.
struct Budget(usize);

impl Budget {
    /// `None` if the work is too much, which also spends the rest.
    fn spend(&mut self, work: usize) -> Option<()> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

/// Every cell's chance of being a mine.
pub(super) struct Analysis {
    position: Position,
}

impl Analysis {
    /// The deducer must have run dry. `mines` is the number on the whole board.
    pub(super) fn new(deducer: &Deducer, mines: usize) -> Self {
        let (puzzle, grid) = (Puzzle::new(deducer, mines), deducer.grid());
        let mut budget = Budget(COUNTING_WORK);
        let census = Census::take(&puzzle, &mut budget);
        let counted = census.exact(&mut budget);
        let counted = counted
            .unwrap_or_else(|| (estimate::odds(&puzzle, &census, grid.area()), Weight::ZERO));
        Self { position: Position::new(grid, deducer.facts().to_vec(), census, counted) }
    }

    /// By cell. A chance is 0 or 1 only where that is certain.
    pub(super) fn chances(&self) -> &[f64] {
        &self.position.chances
    }

    pub(super) fn is_exact(&self) -> bool {
        !self.position.arrangements.is_zero()
    }

    /// The cell to reveal when none is safe, or `None` if only mines are left.
    pub(super) fn best_guess(&self) -> Option<usize> {
        if !self.is_exact() {
            return guess::safest(&self.position);
        }
        endgame::best(&self.position).or_else(|| guess::best(&self.position))
    }
}
