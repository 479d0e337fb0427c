//! Choosing the best move: how much to search on each board, and what to make of the result.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::budget::{Budget, Spent};
use super::grid::Grid;
use super::ordering::urgency;
use super::prospect::Force;
use super::pruning::{PLY, Purpose};
use super::score::{Score, Verdict};
use super::search::Search;
use super::tactics;
use super::transposition::TranspositionTable;
use crate::games::tictactoe::Variant;

/// How many moves are tried in the given position.
const FIRST_BREADTH: usize = 32;
/// The same on an empty board, where the search cannot see far enough to prefer the middle.
const OPENING_BREADTH: usize = 9;
/// The most that chance adds to a move's estimate. Without it, one winning line would always win.
const LUCK: i32 = 12;
/// In plies, and beyond the end of a game of 100 slides.
const MAX_DEPTH: i32 = 127;
const MAX_TABLE_SLOTS: usize = 1 << 16;
/// No forced win on 3×3 takes this many slides, so a game that outlasts them is a draw.
const DECISIVE_SLIDES: u32 = 16;

/// Which of several equally good moves to take.
pub(super) enum Ties<'a> {
    LowestCell,
    MostUrgent,
    Random(&'a mut dyn Rng),
}

pub(super) struct Analysis {
    pub(super) cell: usize,
    /// The result with best play on both sides, if it was proven.
    pub(super) verdict: Option<Verdict>,
}

#[derive(Clone, Copy)]
struct Candidate {
    cell: usize,
    luck: i32,
}

pub(super) fn analyse(grid: &mut Grid, ties: Ties) -> Option<Analysis> {
    match (grid.rules().variant(), grid.rules().size()) {
        (Variant::Classic, ..=4) | (Variant::Slide, ..=3) => solve(grid, ties),
        _ => deepen(grid, ties),
    }
}

/// Searches every move to the end of the game.
fn solve(grid: &mut Grid, ties: Ties) -> Option<Analysis> {
    grid.limit_slides(DECISIVE_SLIDES);
    let mut moves: Vec<_> = grid.moves().iter().collect();
    match ties {
        Ties::LowestCell => {}
        Ties::MostUrgent => moves.sort_by_cached_key(|cell| {
            let [ours, theirs] = tactics::weights(grid, *cell);
            Reverse((necessity(grid, *cell), ours + theirs))
        }),
        Ties::Random(rng) => {
            moves.shuffle(rng);
            // Against two threats every move is as bad, but one that blocks neither looks careless.
            moves.sort_by_key(|cell| !tactics::blocks(grid, *cell));
        }
    }
    let mut search = Search::new(table_for(grid), None);
    let (_, ceiling) = tactics::bounds(grid);
    let (mut best, mut best_cell) = (Score::LEAST, None);
    for cell in moves {
        let score = search.score_move(grid, cell, (MAX_DEPTH * PLY, None), (best, ceiling)).ok()?;
        if score > best {
            (best, best_cell) = (score, Some(cell));
        }
        if best >= ceiling {
            break;
        }
    }
    Some(Analysis { cell: best_cell?, verdict: best.decision().or(Some(Verdict::Draw)) })
}

/// Searches the likeliest moves ever deeper, until the result is proven or the budget is spent.
fn deepen(grid: &mut Grid, ties: Ties) -> Option<Analysis> {
    let mut moves = candidates(grid, ties);
    let is_empty = grid.placements_left() == grid.rules().size().pow(2);
    let breadth = if is_empty { OPENING_BREADTH } else { FIRST_BREADTH };
    let is_trimmed = moves.len() > breadth;
    moves.truncate(breadth);

    let mut search = Search::new(table_for(grid), Some(Budget::for_one_move(grid.rules())));
    let (_, ceiling) = tactics::bounds(grid);
    let mut verdict = None;
    for plies in 0..=MAX_DEPTH {
        let guesses_before = search.guesses();
        let Ok(score) = promote_best(&mut search, grid, &mut moves, plies * PLY) else { break };
        let is_exact = search.guesses() == guesses_before;
        verdict = if is_trimmed && score < ceiling {
            score.doubted().decision()
        } else {
            score.decision().or(is_exact.then_some(Verdict::Draw))
        };
        if verdict.is_some() || is_exact || moves.len() == 1 {
            break;
        }
    }
    Some(Analysis { cell: moves.first()?.cell, verdict })
}

/// The moves that are not known to lose, or else all of them, with the likeliest first.
fn candidates(grid: &Grid, ties: Ties) -> Vec<Candidate> {
    let answers = tactics::answers(grid, tactics::danger(grid));
    let is_settled = tactics::verdict(grid).is_some() || answers.is_empty();
    let cells = if is_settled { grid.moves() } else { answers };
    let mut moves: Vec<_> = cells.iter().map(|cell| Candidate { cell, luck: 0 }).collect();
    if let Ties::Random(rng) = ties {
        moves.shuffle(rng);
        moves.iter_mut().for_each(|candidate| candidate.luck = rng.random_range(0..=LUCK));
    }
    moves.sort_by_cached_key(|&Candidate { cell, .. }| {
        let [ours, theirs] = tactics::weights(grid, cell);
        (
            Reverse((necessity(grid, cell), urgency(grid, cell), ours + theirs)),
            grid.remoteness(cell),
        )
    });
    moves
}

/// Ranks a win above a block, a block above a fork, and a fork above any other move.
fn necessity(grid: &Grid, cell: usize) -> [bool; 3] {
    let force = grid.prospects(cell).0.force;
    [force == Force::Win, tactics::blocks(grid, cell), force == Force::Fork]
}

/// Brings the best move to the front, the earliest if several are equal, and gives its score.
/// A search that is cut short leaves there the best of those that it finished.
fn promote_best(
    search: &mut Search,
    grid: &mut Grid,
    moves: &mut [Candidate],
    depth: i32,
) -> Result<Score, Spent> {
    let (_, ceiling) = tactics::bounds(grid);
    let mut best = Score::LEAST;
    for index in 0..moves.len() {
        let Candidate { cell, luck } = moves[index];
        let reduction = Purpose::Quiet.reduction(depth + PLY, index as i32, true);
        let window = (best.plus(-luck), ceiling);
        let score = search
            .score_move(grid, cell, (depth, (index > 0).then_some(reduction)), window)?
            .plus(luck);
        if score > best {
            best = score;
            moves[..=index].rotate_right(1);
        }
        if best >= ceiling || best.is_proven_win() {
            break;
        }
    }
    Ok(best)
}

/// Clearing a large table would take longer than a small search does.
fn table_for(grid: &Grid) -> TranspositionTable {
    TranspositionTable::with_slots(match grid.rules().variant() {
        Variant::Classic => grid.placements_left().pow(3).min(MAX_TABLE_SLOTS),
        Variant::Slide => MAX_TABLE_SLOTS / 2,
    })
}
