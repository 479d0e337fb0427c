//! What the open numbers say about the covered cells. Nothing here sees a mine or a flag.
//!
//! The [`Deducer`] settles what one or two numbers prove. What is left is a [`Puzzle`], whose
//! arrangements of mines are counted to give exact chances, or estimated if that would take more
//! than the [`Budget`]. A guess is searched out in an [`endgame`], and else judged by [`guess`].

mod census;
mod deducer;
mod endgame;
mod estimate;
mod guess;
mod puzzle;
mod region;
mod sweep;
mod weight;

pub(super) use deducer::{Deducer, Fact, Finding};

use census::Census;
use puzzle::Puzzle;
use weight::Weight;

/// Work that may still be done, in multiplications or their like. It bounds memory as well as
/// time and, unlike a deadline, gives the same answer on every machine.
struct Budget(usize);

impl Budget {
    const fn new() -> Self {
        Self(1_000_000)
    }

    /// `None` if the work is too much, which also spends the rest.
    fn spend(&mut self, work: usize) -> Option<()> {
        let left = self.0.checked_sub(work);
        self.0 = left.unwrap_or(0);
        left.map(drop)
    }
}

/// Every cell's chance of being a mine.
pub(super) struct Analysis {
    /// By cell. It is 0 or 1 only where that is certain.
    pub(super) chances: Vec<f64>,
    puzzle: Puzzle,
    /// How many arrangements fit, if they could be counted.
    arrangements: Option<Weight>,
}

impl Analysis {
    /// The deducer must have run dry. `mines` is the number on the whole board.
    pub(super) fn new(deducer: &Deducer, mines: usize) -> Self {
        let (puzzle, area) = (Puzzle::new(deducer, mines), deducer.grid().area());
        let mut budget = Budget::new();
        let census = Census::take(&puzzle, &mut budget);
        let (odds, arrangements) = match census.exact(&mut budget) {
            Some((odds, arrangements)) => (odds, Some(arrangements)),
            None => (estimate::odds(&puzzle, &census, area), None),
        };
        let chance = |cell| match deducer.fact(cell) {
            Fact::Unknown => odds.interior,
            Fact::Mine => 1.0,
            Fact::Safe | Fact::Shown => 0.0,
        };
        let mut chances: Vec<f64> = (0..area).map(chance).collect();
        for (cell, chance) in odds.frontier {
            chances[cell] = chance;
        }
        Self { chances, puzzle, arrangements }
    }

    pub(super) const fn is_exact(&self) -> bool {
        self.arrangements.is_some()
    }

    /// The cell to reveal when none is safe, or `None` if only mines are left.
    pub(super) fn best_guess(&self, deducer: &Deducer) -> Option<usize> {
        let perfect = self.arrangements.and_then(|all| endgame::best(&self.puzzle, all, deducer));
        perfect.or_else(|| guess::best(self, deducer))
    }
}
