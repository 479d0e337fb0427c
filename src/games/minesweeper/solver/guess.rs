//! Choosing a guess. The safest cell is not always the best, since its number may tell nothing and
//! force another guess. So many cells get a shallow look ahead, and the best of those a deep one.

use super::Budget;
use super::candidates::{Breadth, candidates, rank};
use super::lookahead::{Depth, Lookahead};
use super::position::Position;
use super::toss::Outlook;

const TOSS_WORK: usize = 300_000;
const LOOKAHEAD_WORK: usize = 3_000_000;
const BREADTH: Breadth = Breadth { frontier: 14, interior: 8 };
/// A deep look goes to at most so many cells, which have at least this share of the top score.
const FINALISTS: usize = 6;
const LEAST_SCORE: f64 = 0.97;
/// The powers of a cell's safety and relief in its score. Safety counts for less than its face,
/// since a risk that is put off often has to be taken later.
const SAFETY_POWER: f64 = 0.8;
const RELIEF_POWER: f64 = 0.5;

/// For a position that could not be counted, and so cannot be looked into.
pub fn safest(position: &Position) -> Option<usize> {
    candidates(position, &vec![1.0; position.chances.len()], BREADTH).first().copied()
}

/// `None` if only mines are left.
pub fn best(position: &Position) -> Option<usize> {
    let Outlook { unavoidable, relief } = Outlook::new(position, &mut Budget(TOSS_WORK));
    if unavoidable.is_some() {
        return unavoidable;
    }
    let mut cells = candidates(position, &relief, BREADTH);
    let mut lookahead = Lookahead::new(position, Budget(LOOKAHEAD_WORK));
    for depth in [Depth::SHALLOW, Depth::DEEP] {
        if cells.len() == 1 {
            break;
        }
        let score = |cell: &usize| {
            let safety = (1.0 - position.chances[*cell]).powf(SAFETY_POWER);
            let relief = relief[*cell].powf(RELIEF_POWER);
            Some((safety * relief * lookahead.after(position, *cell, depth)?, *cell))
        };
        // If the budget runs out, the choice is among the cells that were judged by then.
        let mut scores: Vec<(f64, usize)> = cells.iter().map_while(score).collect();
        scores.sort_by_key(|(score, _)| rank(*score));
        let Some(&(top, _)) = scores.first() else { break };
        let close = scores.iter().take_while(|(score, _)| *score >= top * LEAST_SCORE);
        cells = close.take(FINALISTS).map(|(_, cell)| *cell).collect();
    }
    cells.first().copied()
}
