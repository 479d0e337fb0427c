//! Wins by an unbroken run of threats. Each leaves one reply, so they are cheap to follow far.

use super::budget::{Budget, Spent};
use super::grid::Grid;
use super::prospect::Force;
use super::score::{Score, Verdict};
use super::tactics;

const MOST_THREATS: i32 = 8;

/// The score of such a win for the side to move. What it finds is proven, but it can miss one.
pub(super) fn win(grid: &mut Grid, budget: &mut Budget) -> Result<Option<Score>, Spent> {
    go_on(grid, budget, None, MOST_THREATS)
}

fn go_on(
    grid: &mut Grid,
    budget: &mut Budget,
    last: Option<usize>,
    threats_left: i32,
) -> Result<Option<Score>, Spent> {
    if threats_left == 0 || grid.placements_left() <= tactics::REACH {
        return Ok(None);
    }
    // A block can make a threat of its own, and then the run goes on only if blocking that does too.
    if let Some(cell) = grid.theirs(Force::Win).first() {
        let is_threat = grid.prospects(cell).0.force >= Force::BareFour;
        return if is_threat { threaten(grid, budget, cell, threats_left) } else { Ok(None) };
    }
    for force in [Force::FourThree, Force::Four] {
        if grid.ours(force).is_empty() {
            continue;
        }
        for cell in grid.ours(force).iter() {
            // Otherwise unrelated threats would be tried in every order.
            let follows = last.is_none_or(|last| grid.lines().tracks().are_aligned(last, cell));
            if (follows || force == Force::FourThree)
                && let Some(win) = threaten(grid, budget, cell, threats_left)?
            {
                return Ok(Some(win));
            }
        }
    }
    Ok(None)
}

fn threaten(
    grid: &mut Grid,
    budget: &mut Budget,
    cell: usize,
    threats_left: i32,
) -> Result<Option<Score>, Spent> {
    budget.pay_for_move()?;
    grid.after(cell, |grid| {
        let sequels = [Force::Four, Force::FourThree, Force::Fork];
        let has_sequel = sequels.into_iter().any(|force| !grid.theirs(force).is_empty());
        let Some(block) = grid.theirs(Force::Win).first().filter(|_| has_sequel) else {
            return Ok(None);
        };
        budget.pay_for_move()?;
        grid.after(block, |grid| match tactics::verdict(grid) {
            Some(win @ Verdict::Win { .. }) => Ok(Some(Score::of(win, grid.ply()))),
            Some(_) => Ok(None),
            None => go_on(grid, budget, Some(cell), threats_left - 1),
        })
    })
}
