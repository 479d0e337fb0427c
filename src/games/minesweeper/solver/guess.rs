//! Choosing a guess. The safest cell is not always the best, since its number may tell nothing and
//! force another guess, so each of the safer cells is judged by looking one reveal ahead.

use super::census::Census;
use super::puzzle::{Clue, Puzzle};
use super::weight::Weight;
use super::{Analysis, Budget, Deducer, Fact};

/// How many cells are judged that touch a number, and how many that touch none.
const FRONTIER_CANDIDATES: usize = 8;
const INTERIOR_CANDIDATES: usize = 4;
/// A candidate is at least this safe, as a share of the safety of the safest cell.
const LEAST_SAFETY: f64 = 0.9;
/// What it is worth to have a safe cell next, where 1 is a guess that is sure to succeed.
const PROGRESS: f64 = 1.1;
/// What it costs to cut a puzzle into regions, for each of its clues.
const CLUE_WORK: usize = 50;

pub fn best(analysis: &Analysis, deducer: &Deducer) -> Option<usize> {
    let candidates = candidates(&analysis.chances, deducer);
    let (mut best, mut best_score) = (*candidates.first()?, 0.0);
    let Some(arrangements) = analysis.arrangements else { return Some(best) };
    let mut budget = Budget::new();
    for cell in candidates {
        if (1.0 - analysis.chances[cell]) * PROGRESS <= best_score {
            break;
        }
        let Some(worth) = worth(cell, &analysis.puzzle, deducer, &mut budget) else { break };
        // Rounding must not let a later candidate win a tie.
        if worth / arrangements > best_score + 1e-9 {
            (best, best_score) = (cell, worth / arrangements);
        }
    }
    Some(best)
}

/// The safest first and, among equals, those with the fewest unknown neighbours, such as corners,
/// whose numbers are the likeliest to settle something.
fn candidates(chances: &[f64], deducer: &Deducer) -> Vec<usize> {
    let grid = deducer.grid();
    let mut cells: Vec<usize> = (0..grid.area())
        .filter(|cell| deducer.fact(*cell) == Fact::Unknown && chances[*cell] < 1.0)
        .collect();
    let safest = cells.iter().map(|cell| 1.0 - chances[*cell]).fold(0.0, f64::max);
    cells.retain(|cell| 1.0 - chances[*cell] >= safest * LEAST_SAFETY);
    cells.sort_by_cached_key(|cell| {
        ((chances[*cell] * 1e9).round() as u64, deducer.unknown_around(*cell).len())
    });
    let (mut frontier, mut interior) = (0..FRONTIER_CANDIDATES, 0..INTERIOR_CANDIDATES);
    cells.retain(|cell| {
        let is_named = grid.neighbours(*cell).iter().any(|next| deducer.fact(*next) == Fact::Shown);
        let places = if is_named { &mut frontier } else { &mut interior };
        places.next().is_some()
    });
    cells
}

/// The arrangements in which a cell is safe, each scaled by how safe the move after would be.
fn worth(cell: usize, puzzle: &Puzzle, deducer: &Deducer, budget: &mut Budget) -> Option<Weight> {
    let cells = deducer.unknown_around(cell);
    let mut worth = Weight::ZERO;
    for mines in 0..=cells.len() {
        budget.spend(CLUE_WORK * puzzle.clues.len())?;
        let after = puzzle.after_reveal(cell, Clue { cells, mines });
        let (odds, arrangements) = Census::take(&after, budget).exact(budget)?;
        let risk = odds.frontier.iter().map(|(_, chance)| *chance).fold(odds.interior, f64::min);
        let is_won = after.cells == after.mines;
        worth += arrangements * if risk == 0.0 || is_won { PROGRESS } else { 1.0 - risk };
    }
    Some(worth)
}
