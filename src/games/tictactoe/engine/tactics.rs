//! What can be told about a position without searching it.
//!
//! A *threat* is a line one mark short. A *fork* is a move that makes threats on two cells, which
//! cannot both be blocked. Each argument here runs for a few placements, and holds only if that
//! many are left: the last cell of a slide game is never placed on.

use super::cells::Cells;
use super::grid::Grid;
use super::prospect::Force;
use super::score::{Score, Verdict};

/// The placements in the longest argument: a wasted move, a fork, a block and the win.
pub(super) const REACH: usize = 4;

// The terms of an estimate, set by hand. The side to move builds on its cells first, so their worth
// is scaled up, in sixteenths.
const OUR_SCALE: i32 = 23;
const TURN: i32 = 45;
const OUR_DOUBLE_ATTACK: i32 = 100;
const THEIR_FORK: i32 = 150;

/// What the side to move must answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Danger {
    Threat,
    Fork,
}

/// The result for the side to move, if the game is over or ends by force within three plies.
pub(super) fn verdict(grid: &Grid) -> Option<Verdict> {
    let placements = grid.placements_left();
    if let Some(ending) = grid.ending() {
        Some(ending)
    } else if placements >= 1 && !grid.ours(Force::Win).is_empty() {
        Some(Verdict::Win { plies: 1 })
    } else if is_threatened(grid) {
        grid.theirs(Force::Win).iter().nth(1).map(|_| Verdict::Loss { plies: 2 })
    } else {
        let can_fork = placements >= 3 && !grid.ours(Force::Fork).is_empty();
        can_fork.then_some(Verdict::Win { plies: 3 })
    }
}

/// The least and the most that an unfinished game can be worth to the side to move.
pub(super) fn bounds(grid: &Grid) -> (Score, Score) {
    let mover = grid.mover();
    let at_best = |mark, verdict| {
        Score::of(if grid.is_containable(mark) { Verdict::Draw } else { verdict }, grid.ply())
    };
    (at_best(mover.other(), Verdict::Loss { plies: 2 }), at_best(mover, Verdict::Win { plies: 1 }))
}

/// A guess at the score.
pub(super) fn estimate(grid: &Grid) -> Score {
    let (lines, mover) = (grid.lines(), grid.mover());
    let any = |cells: &Cells| i32::from(!cells.is_empty());
    let attacks = any(grid.ours(Force::TwoOpenThrees)) + any(grid.ours(Force::FourThree));
    let ours = lines.worth(mover) * OUR_SCALE / 16 + attacks * OUR_DOUBLE_ATTACK + TURN;
    let theirs = lines.worth(mover.other()) + any(grid.theirs(Force::Fork)) * THEIR_FORK;
    Score::estimate(ours - theirs)
}

pub(super) fn danger(grid: &Grid) -> Option<Danger> {
    if is_threatened(grid) {
        Some(Danger::Threat)
    } else {
        let is_near = grid.placements_left() >= REACH && !grid.theirs(Force::Fork).is_empty();
        is_near.then_some(Danger::Fork)
    }
}

/// The legal moves, less those that ignore the danger and so lose by force. It assumes that the
/// position has no [`verdict`].
pub(super) fn answers(grid: &Grid, danger: Option<Danger>) -> Cells {
    match danger {
        None => grid.moves(),
        Some(Danger::Threat) => *grid.theirs(Force::Win),
        Some(Danger::Fork) => {
            let forks = grid.theirs(Force::Fork).iter();
            let defences = forks.fold(grid.moves(), |cells, fork| cells & spoilers(grid, fork));
            let threats = [Force::BareFour, Force::Four, Force::FourThree];
            threats.into_iter().fold(defences, |cells, force| cells | *grid.ours(force))
        }
    }
}

/// The cells that stop the opponent's fork: its own, and its threats' if it would make only two.
fn spoilers(grid: &Grid, fork: usize) -> Cells {
    let threats = grid.lines().tracks().completions(fork, grid.mover().other());
    let mut cells = if threats.iter().nth(2).is_none() { threats } else { Cells::default() };
    cells.toggle(fork);
    cells
}

/// Whether the opponent would win by placing on this free cell next.
pub(super) fn blocks(grid: &Grid, cell: usize) -> bool {
    grid.placements_left() >= 2 && grid.theirs(Force::Win).has(cell)
}

/// What the open lines through a cell would be worth with a mark on it, to the side to move and
/// then its opponent. It is blind to shapes, but tells cells apart however long the lines are.
pub(super) fn weights(grid: &Grid, cell: usize) -> [i32; 2] {
    const BY_MARKS_MISSING: [i32; 5] = [20_000, 1_200, 300, 50, 6];
    let weight = |marks: usize| {
        let nearness = BY_MARKS_MISSING.get(grid.rules().win_length() - marks).unwrap_or(&0);
        nearness + (marks * marks) as i32
    };
    [grid.mover(), grid.mover().other()].map(|mark| {
        grid.lines().tracks().open_lines(cell, mark).map(|marks| weight(marks + 1)).sum()
    })
}

fn is_threatened(grid: &Grid) -> bool {
    grid.placements_left() >= 2 && !grid.theirs(Force::Win).is_empty()
}
