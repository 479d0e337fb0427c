//! The order in which to try moves. The search tries few, so this also decides what it sees.

use super::budget::{Budget, Spent};
use super::cells::{CAPACITY, Cells};
use super::grid::Grid;
use super::prospect::Force;

/// Building a line counts for twice as much as spoiling one.
const ATTACK_WEIGHT: i32 = 6;
const DEFENCE_WEIGHT: i32 = 3;
/// A cell with no more urgency than this is idle.
const IDLE: i32 = 100;
/// Among fewer moves than this, even idle ones are worth listing.
const FEW_MOVES: usize = 40;
/// The bonus for the move that last did well at this ply, and for that against the same last move.
const RECENT_SUCCESS: i32 = 140;
/// The most that a cell gains or loses by its record over the whole search.
const BEST_RECORD: i32 = 200;
const RECORD_SCALE: i32 = 1024;

pub(super) fn urgency(grid: &Grid, cell: usize) -> i32 {
    let (ours, theirs) = grid.prospects(cell);
    ours.attack as i32 * ATTACK_WEIGHT + theirs.defence as i32 * DEFENCE_WEIGHT
}

/// Which moves have done well elsewhere in this search.
pub(super) struct Experience {
    by_ply: [u16; CAPACITY],
    /// For each side, and each last move.
    replies: [[u16; CAPACITY]; 2],
    /// For each side and cell, within `RECORD_SCALE` of zero.
    records: [[i32; CAPACITY]; 2],
}

impl Experience {
    pub(super) fn new() -> Self {
        let none = [u16::MAX; CAPACITY];
        Self { by_ply: none, replies: [none; 2], records: [[0; CAPACITY]; 2] }
    }

    /// Notes whether a move searched this deep was good enough to end the search of its position.
    pub(super) fn note(&mut self, grid: &Grid, cell: usize, depth: i32, is_enough: bool) {
        let record = &mut self.records[grid.mover() as usize][cell];
        let (goal, rate) =
            if is_enough { (RECORD_SCALE, depth) } else { (-RECORD_SCALE, depth / 4) };
        *record += (goal - *record) * rate.clamp(0, RECORD_SCALE / 4) / RECORD_SCALE;
        // A four often does well only by putting things off.
        if is_enough && grid.prospects(cell).0.force < Force::BareFour {
            self.by_ply[grid.ply() as usize % CAPACITY] = cell as u16;
            self.replies[grid.mover() as usize][grid.last_move()] = cell as u16;
        }
    }

    fn bonus(&self, grid: &Grid, cell: usize) -> i32 {
        let side = grid.mover() as usize;
        let successes = (cell as u16 == self.by_ply[grid.ply() as usize % CAPACITY]) as i32
            + (cell as u16 == self.replies[side][grid.last_move()]) as i32;
        successes * RECENT_SUCCESS + self.records[side][cell] * BEST_RECORD / RECORD_SCALE
    }
}

/// Moves, best first. Most positions need only one or two, so the others are not even ranked until
/// the favourite has failed, and are then picked out and not sorted.
pub(super) struct Queue {
    favourite: Option<usize>,
    unranked: Option<Cells>,
    /// Each holds a cell in its lowest nine bits.
    ranks: Vec<i32>,
    may_trim: bool,
    is_trimmed: bool,
}

impl Queue {
    /// The favourite must be one of the moves. With `may_trim`, idle ones can be left out.
    pub(super) fn new(mut moves: Cells, favourite: Option<usize>, may_trim: bool) -> Self {
        if let Some(cell) = favourite {
            moves.toggle(cell);
        }
        Self { favourite, unranked: Some(moves), ranks: Vec::new(), may_trim, is_trimmed: false }
    }

    pub(super) fn is_trimmed(&self) -> bool {
        self.is_trimmed
    }

    pub(super) fn pop(
        &mut self,
        grid: &Grid,
        experience: &Experience,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Spent> {
        if let Some(cell) = self.favourite.take() {
            return Ok(Some(cell));
        }
        if let Some(moves) = self.unranked.take() {
            let count = moves.len();
            budget.pay_for_ranking(count)?;
            self.ranks.reserve(count);
            if self.may_trim && count > FEW_MOVES {
                self.rank(grid, experience, moves, IDLE);
            }
            if self.ranks.is_empty() {
                self.rank(grid, experience, moves, -1);
            }
            self.is_trimmed = self.ranks.len() < count;
        }
        let best = self.ranks.iter().copied().max();
        let index = self.ranks.iter().position(|rank| Some(*rank) == best);
        Ok(index.map(|index| (self.ranks.swap_remove(index) & 511) as usize))
    }

    fn rank(&mut self, grid: &Grid, experience: &Experience, moves: Cells, idle: i32) {
        for cell in moves.iter() {
            let urgency = urgency(grid, cell);
            if urgency > idle {
                self.ranks.push((urgency + experience.bonus(grid, cell)) << 9 | cell as i32);
            }
        }
    }
}
