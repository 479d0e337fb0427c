//! Where a search with a budget spends it: deeply on forcing moves, and little on unlikely ones.
//!
//! Depths are in sixteenths of a ply, and margins in the points of an estimate. All are set by hand.

use super::grid::Grid;
use super::prospect::Force;
use super::score::{Score, Window};

pub(super) const PLY: i32 = 16;
/// How far past its depth the search still answers a fork, as an estimate would misjudge it.
pub(super) const OVERTIME: i32 = 4 * PLY;

const THREAT_COST: i32 = 12;
/// With this margin and as much again for each ply, the side to move is taken to be safely ahead.
const AHEAD: i32 = 60;
/// With this margin, and the second for each ply squared, it is taken to be too far behind.
const BEHIND: i32 = 100;
const BEHIND_BY_PLY: i32 = 20;
/// The most that a double attack is expected to gain.
const LAST_CHANCE: i32 = 200;
/// How many moves are tried with no depth left, and how many more for each ply.
const BREADTH: i32 = 4;
const BREADTH_BY_PLY: i32 = 2;
/// How many more are tried while all so far lose.
const DESPERATE_BREADTH: i32 = 12;

/// What a move is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Quiet,
    /// An open three or a four, which must be answered.
    Attack,
    /// A four that leads nowhere.
    BareFour,
    /// A mark in the way of a fork.
    Defence,
    /// A four that only puts a fork off, unless it leads somewhere.
    Delay {
        is_bare: bool,
    },
}

impl Purpose {
    pub(super) fn of(grid: &Grid, cell: usize, is_in_danger: bool) -> Self {
        let (ours, theirs) = grid.prospects(cell);
        match ours.force {
            force if is_in_danger && force >= Force::BareFour && theirs.force < Force::BareFour => {
                Self::Delay { is_bare: force == Force::BareFour }
            }
            _ if is_in_danger => Self::Defence,
            Force::Quiet => Self::Quiet,
            Force::BareFour => Self::BareFour,
            _ => Self::Attack,
        }
    }

    /// The depth that the move uses up. The block of a four uses none.
    pub(super) fn cost(self) -> i32 {
        match self {
            Self::Quiet | Self::Delay { .. } => PLY,
            Self::Attack | Self::BareFour => THREAT_COST,
            Self::Defence => PLY / 2,
        }
    }

    /// Whether to leave the move out, when it follows `tried` others and the best scored `best`.
    pub(super) fn is_skipped(self, depth: i32, tried: i32, best: Score) -> bool {
        match self {
            Self::Defence => false,
            Self::Delay { is_bare } => {
                depth <= 0 || (is_bare && !best.is_losing() && depth < 4 * PLY)
            }
            Self::Quiet | Self::Attack | Self::BareFour => {
                let extra = if best.is_losing() { DESPERATE_BREADTH } else { 0 };
                tried >= BREADTH + depth.max(0) * BREADTH_BY_PLY / PLY + extra
            }
        }
    }

    /// How much less deep to look at first, when the move follows `tried` others.
    pub(super) fn reduction(self, depth: i32, tried: i32, is_main_line: bool) -> i32 {
        let late = log(tried + 1) * log(depth / 8) / 32;
        let late = if is_main_line { late * 5 / 8 } else { late };
        let reduction = match self {
            Self::Quiet => late,
            Self::Attack => late / 2,
            Self::BareFour => late / 2 + PLY,
            Self::Defence => PLY / 2,
            Self::Delay { is_bare } => PLY + PLY * i32::from(is_bare),
        };
        // The reply is still searched, not only estimated.
        reduction.min(depth - self.cost() - 1).max(0)
    }
}

/// A deep search goes badly without a move to try first, so it is made shallower to find one.
pub(super) fn unguided(depth: i32) -> i32 {
    if depth >= 4 * PLY { depth - PLY / 2 } else { depth }
}

/// Whether a calm position's estimate is so far outside the window that a search would not bring
/// it back.
pub(super) fn is_foregone(grid: &Grid, estimate: Score, depth: i32, (alpha, beta): Window) -> bool {
    if depth <= 0 {
        let has_chance = depth > -PLY && estimate.plus(LAST_CHANCE) > alpha;
        return estimate >= beta || !has_chance;
    }
    let is_ahead = estimate.plus(-AHEAD - AHEAD * depth / PLY) >= beta
        && grid.theirs(Force::FourThree).is_empty();
    let is_behind = estimate.plus(BEHIND + BEHIND_BY_PLY * depth * depth / (PLY * PLY)) <= alpha;
    alpha.next() == beta && beta.is_estimate() && (is_ahead || is_behind)
}

/// About the logarithm to base 2, in sixteenths. Whole numbers give the same result on any machine.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    16 * whole + (number << 4 >> whole) - 16
}
