//! The levels that a person can beat. They err as people do: by not looking far enough ahead, or
//! by minding only their own lines.

use std::cmp::Reverse;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::grid::Grid;
use super::score::{Score, Verdict};
use super::tactics;
use crate::games::tictactoe::Rules;

/// How far a player looks, in plies. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Foresight {
    Wins = 1,
    Blocks = 2,
    Forks = 4,
}

/// How one move is played.
pub(super) struct Style {
    foresight: Foresight,
    /// Whether spoiling the opponent's lines counts even when nothing is threatened.
    is_wary: bool,
    /// How many of the most attractive moves it picks from.
    choices: usize,
}

impl Style {
    pub(super) fn easy(rules: Rules, rng: &mut dyn Rng) -> Self {
        let alertness = if is_drawish(rules) { 0.5 } else { 0.75 };
        let foresight =
            if rng.random_bool(alertness) { Foresight::Blocks } else { Foresight::Wins };
        Self { foresight, is_wary: false, choices: 5 }
    }

    pub(super) fn medium(rules: Rules, rng: &mut dyn Rng) -> Self {
        let is_drawish = is_drawish(rules);
        let lapse = if is_drawish { Foresight::Wins } else { Foresight::Blocks };
        let foresight = if rng.random_bool(0.75) { Foresight::Forks } else { lapse };
        Self { foresight, is_wary: !is_drawish, choices: 3 }
    }

    /// One of the most attractive among the moves that come out best as far as it looks.
    pub(super) fn pick(&self, grid: &mut Grid, rng: &mut dyn Rng) -> Option<usize> {
        let graded: Vec<_> =
            grid.moves().iter().map(|cell| (self.grade(grid, cell), cell)).collect();
        let (best, _) = graded.iter().max()?;
        let mut cells: Vec<_> =
            graded.iter().filter(|(grade, _)| grade == best).map(|(_, cell)| *cell).collect();
        cells.shuffle(rng);
        cells
            .sort_by_cached_key(|cell| (Reverse(self.appeal(grid, *cell)), grid.remoteness(*cell)));
        cells.truncate(self.choices);
        cells.choose(rng).copied()
    }

    fn grade(&self, grid: &mut Grid, cell: usize) -> (Score, bool) {
        let score = -grid.after(cell, |grid| foresee(grid, self.foresight as u16 - 1));
        (score, self.foresight != Foresight::Wins && tactics::blocks(grid, cell))
    }

    fn appeal(&self, grid: &Grid, cell: usize) -> i32 {
        let [ours, theirs] = tactics::weights(grid, cell);
        ours + if self.is_wary { theirs } else { 0 }
    }
}

/// Whether lines are so long for the board that a player who keeps an eye on them never loses.
fn is_drawish(rules: Rules) -> bool {
    match rules.win_length() {
        ..=3 => false,
        length @ 4..=5 => rules.size() < 2 * length,
        _ => true,
    }
}

/// The score for the side to move, counting as a draw whatever takes more than `horizon` plies.
fn foresee(grid: &mut Grid, horizon: u16) -> Score {
    match tactics::verdict(grid) {
        Some(verdict @ (Verdict::Win { plies } | Verdict::Loss { plies })) if plies <= horizon => {
            Score::of(verdict, grid.ply())
        }
        // Tactics do not cover slides, but there are so few moves by then that all can be tried.
        None if horizon > 0 && grid.placements_left() < tactics::REACH => {
            let moves = grid.moves();
            let score = |cell| -grid.after(cell, |grid| foresee(grid, horizon - 1));
            moves.iter().map(score).max().unwrap_or(Score::DRAW)
        }
        Some(_) | None => Score::DRAW,
    }
}
