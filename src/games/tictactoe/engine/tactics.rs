//! What can be told about a position without searching it.
//!
//! A *threat* is a line one mark short. A *fork* is a move that makes threats on two cells, which
//! cannot both be blocked. Each argument here runs for a few placements, and holds only if that
//! many are left: the last cell of a slide game is never placed on.

use std::cmp::Reverse;

use super::grid::Grid;
use super::score::{Score, Verdict};
use crate::games::tictactoe::{Mark, Variant};

/// The placements in the longest argument: a wasted move, a fork, a block and the win.
pub(super) const REACH: usize = 4;

/// What the side to move must answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Danger {
    Threat,
    Fork,
}

/// The result for the side to move, if the game is over or ends by force within three plies.
pub(super) fn verdict(grid: &Grid) -> Option<Verdict> {
    let (mover, placements) = (grid.mover(), grid.placements_left());
    if let Some(ending) = grid.ending() {
        Some(ending)
    } else if placements >= 1 && grid.lines().short_by(1, mover) > 0 {
        Some(Verdict::Win { plies: 1 })
    } else if is_threatened(grid) {
        let mut to_block = grid.free_cells().filter(|cell| blocks(grid, *cell));
        to_block.nth(1).map(|_| Verdict::Loss { plies: 2 })
    } else {
        (placements >= 3 && can_fork(grid, mover)).then_some(Verdict::Win { plies: 3 })
    }
}

/// The least and the most that an unfinished game can be worth to the side to move.
pub(super) fn bounds(grid: &Grid) -> (Score, Score) {
    let mover = grid.mover();
    let at_best = |mark, verdict| {
        // Sliding reopens spoilt lines.
        let is_classic = grid.rules().variant() == Variant::Classic;
        let is_held = is_classic && grid.lines().is_containable(mark, mover);
        Score::of(if is_held { Verdict::Draw } else { verdict }, grid.ply())
    };
    (at_best(mover.other(), Verdict::Loss { plies: 2 }), at_best(mover, Verdict::Win { plies: 1 }))
}

/// A guess at the score. The lines of the side to move count for more, as it extends one first.
pub(super) fn estimate(grid: &Grid) -> Score {
    let [ours, theirs] =
        [grid.mover(), grid.mover().other()].map(|mark| grid.lines().strength(mark));
    Score::estimate(ours + ours / 2 - theirs)
}

pub(super) fn danger(grid: &Grid) -> Option<Danger> {
    if is_threatened(grid) {
        Some(Danger::Threat)
    } else {
        let is_near = grid.placements_left() >= REACH && can_fork(grid, grid.mover().other());
        is_near.then_some(Danger::Fork)
    }
}

/// The legal moves, less those that ignore the danger and so lose by force.
pub(super) fn answers(grid: &Grid, danger: Option<Danger>) -> Vec<usize> {
    let mut moves = grid.moves();
    if let Some(danger) = danger {
        moves.retain(|cell| {
            let (ours, theirs) = grid.prospects(*cell);
            ours.wins + theirs.wins > 0
                || (danger == Danger::Fork && ours.threats + theirs.threats > 0)
        });
    }
    moves
}

/// Whether the opponent would win by placing on this free cell next.
pub(super) fn blocks(grid: &Grid, cell: usize) -> bool {
    grid.placements_left() >= 2 && grid.prospects(cell).1.wins > 0
}

/// A key that sorts wins first, then blocks, then the cells that matter most to both sides.
pub(super) fn urgency(grid: &Grid, cell: usize) -> Reverse<i32> {
    let (ours, theirs) = grid.prospects(cell);
    let decisive = i32::from(ours.wins > 0) << 29 | i32::from(theirs.wins > 0) << 28;
    Reverse(decisive + ours.weight + theirs.weight)
}

fn is_threatened(grid: &Grid) -> bool {
    grid.placements_left() >= 2 && grid.lines().short_by(1, grid.mover().other()) > 0
}

fn can_fork(grid: &Grid, mark: Mark) -> bool {
    let lines = grid.lines();
    // Two lines can lack the same cell, and then one mark blocks both.
    let forks = |cell| {
        let mut lacking =
            lines.threatened(cell, mark).filter(|at| *at != cell && grid.is_free(*at));
        lacking.next().is_some_and(|first| lacking.any(|other| other != first))
    };
    lines.short_by(2, mark) >= 2
        && grid.free_cells().any(|cell| lines.prospect(cell, mark).threats >= 2 && forks(cell))
}
