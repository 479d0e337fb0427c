//! How hard a board was, and how well it was played.

use serde::Serialize;
use utoipa::ToSchema;

use super::board::{Board, Cover};

/// The measures of a finished game. The rates are rounded to three decimal places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    /// The board's 3BV: the fewest reveals that clear it. 0 if no mine was laid.
    pub three_bv: u32,
    /// The part of the 3BV that was cleared, which after a win is all of it.
    pub solved_three_bv: u32,
    /// `solvedThreeBv` for each second of play, or null if no time passed.
    #[schema(required)]
    pub three_bv_per_second: Option<f64>,
    /// Every reveal, chord and mark, whether or not it had an effect.
    pub clicks: u32,
    /// The clicks that had an effect.
    pub effective_clicks: u32,
    /// `solvedThreeBv` for each click, or null if there was none. Chords can take it above 1.
    #[schema(required)]
    pub efficiency: Option<f64>,
    /// `solvedThreeBv` for each effective click, or null if there was none.
    #[schema(required)]
    pub throughput: Option<f64>,
}

impl Statistics {
    pub(super) fn new(board: &Board, effective_clicks: u32, wasted: u32, elapsed_ms: u64) -> Self {
        let ThreeBv { total, solved } = ThreeBv::of(board);
        let clicks = effective_clicks.saturating_add(wasted);
        let rate =
            |per: f64| (per > 0.0).then(|| (f64::from(solved) / per * 1000.0).round() / 1000.0);
        Self {
            three_bv: total,
            solved_three_bv: solved,
            three_bv_per_second: rate(elapsed_ms as f64 / 1000.0),
            clicks,
            effective_clicks,
            efficiency: rate(clicks.into()),
            throughput: rate(effective_clicks.into()),
        }
    }
}

/// One for each patch of zeros, and one for each number that touches no zero.
#[derive(Default)]
pub(super) struct ThreeBv {
    pub(super) total: u32,
    solved: u32,
}

impl ThreeBv {
    pub(super) fn of(board: &Board) -> Self {
        let mut found = Self::default();
        if !board.is_laid() {
            return found;
        }
        let (grid, counts) = (board.grid(), board.counts());
        let is_open = |cell| board.cover(cell) == Cover::Open;
        let safe_cells = (0..grid.area()).filter(|cell| !board.is_mine(*cell));
        let mut flooded = vec![false; grid.area()];
        for start in safe_cells.clone().filter(|cell| counts[*cell] == 0) {
            if std::mem::replace(&mut flooded[start], true) {
                continue;
            }
            let (mut zeros, mut is_solved) = (vec![start], true);
            while let Some(zero) = zeros.pop() {
                is_solved &= is_open(zero);
                for next in grid.neighbours(zero) {
                    if !std::mem::replace(&mut flooded[next], true) && counts[next] == 0 {
                        zeros.push(next);
                    }
                }
            }
            found.add(is_solved);
        }
        safe_cells.filter(|cell| !flooded[*cell]).for_each(|cell| found.add(is_open(cell)));
        found
    }

    fn add(&mut self, is_solved: bool) {
        self.total += 1;
        self.solved += u32::from(is_solved);
    }
}
