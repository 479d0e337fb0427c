//! What a search remembers, since many orders of moves lead to one position.

use super::grid::Grid;
use super::score::Score;

/// What searching a position found.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The score is at least this…
    pub(super) floor: Score,
    /// …and at most this.
    pub(super) ceiling: Score,
    /// How deep the search went, or `None` if it guessed at nothing, so that no depth could differ.
    pub(super) depth: Option<u8>,
    pub(super) best_cell: u16,
}

/// A fixed number of slots, in which a new finding replaces the old.
///
/// The ply is part of a position's identity. It fixes the side to move and the slides left, and
/// lets scores count their plies from the start of the search.
pub(super) struct TranspositionTable(Vec<Option<(u64, u16, Finding)>>);

impl TranspositionTable {
    pub(super) fn with_slots(slots: usize) -> Self {
        Self(vec![None; slots.next_power_of_two()])
    }

    pub(super) fn get(&self, grid: &Grid) -> Option<Finding> {
        let (key, ply, finding) = self.0[self.slot(grid)]?;
        (key == grid.key() && ply == grid.ply()).then_some(finding)
    }

    pub(super) fn insert(&mut self, grid: &Grid, finding: Finding) {
        let slot = self.slot(grid);
        self.0[slot] = Some((grid.key(), grid.ply(), finding));
    }

    fn slot(&self, grid: &Grid) -> usize {
        grid.key().wrapping_add(grid.ply().into()) as usize & (self.0.len() - 1)
    }
}
