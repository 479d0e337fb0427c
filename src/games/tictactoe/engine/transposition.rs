//! What a search remembers, since many orders of moves lead to one position.

use super::grid::Grid;
use super::score::Score;

/// The depth of a search that guessed at nothing, so that no deeper one could differ.
pub(super) const EXACT: i16 = i16::MAX;

/// What searching a position found.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    /// The score is at least this…
    pub(super) floor: Score,
    /// …and at most this.
    pub(super) ceiling: Score,
    pub(super) depth: i16,
    best_cell: u16,
}

impl Finding {
    pub(super) fn new((floor, ceiling): (Score, Score), depth: i16, cell: Option<usize>) -> Self {
        Self { floor, ceiling, depth, best_cell: cell.map_or(u16::MAX, |cell| cell as u16) }
    }

    pub(super) fn best_cell(self) -> Option<usize> {
        (self.best_cell != u16::MAX).then_some(self.best_cell.into())
    }
}

/// A fixed number of slots, in which a new finding replaces the old.
pub(super) struct TranspositionTable(Vec<(u64, Finding)>);

impl TranspositionTable {
    pub(super) fn with_slots(slots: usize) -> Self {
        let blank = Finding::new((Score::LEAST, -Score::LEAST), 0, None);
        Self(vec![(0, blank); slots.next_power_of_two()])
    }

    pub(super) fn get(&self, grid: &Grid) -> Option<Finding> {
        let (key, finding) = self.0[self.slot(grid)];
        (key == identity(grid)).then_some(finding)
    }

    pub(super) fn insert(&mut self, grid: &Grid, finding: Finding) {
        let slot = self.slot(grid);
        self.0[slot] = (identity(grid), finding);
    }

    fn slot(&self, grid: &Grid) -> usize {
        identity(grid) as usize & (self.0.len() - 1)
    }
}

/// The ply is part of a position's identity. It fixes the side to move and the slides left, and
/// lets scores count their plies from the start of the search.
fn identity(grid: &Grid) -> u64 {
    grid.key().wrapping_add(grid.ply().into())
}
