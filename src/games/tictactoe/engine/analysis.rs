//! Choosing the best move: how much to search on each board, and what to make of the result.

use rand::Rng;
use rand::seq::SliceRandom;

use super::grid::Grid;
use super::score::{Score, Verdict};
use super::search::{Search, Spent};
use super::tactics;
use super::transposition::TranspositionTable;
use crate::games::tictactoe::{Rules, Variant};

/// The work allowed for one move, in the units of [`visit_cost`].
const BUDGET: usize = 32_000_000;
/// How many moves are tried in the given position, and in each that follows it.
const FIRST_BREADTH: usize = 20;
const BREADTH: usize = 10;
/// Beyond the end of a game of 100 slides.
const MAX_DEPTH: u8 = 127;
const MAX_TABLE_SLOTS: usize = 1 << 15;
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

pub(super) fn analyse(grid: &mut Grid, ties: Ties) -> Option<Analysis> {
    match (grid.rules().variant(), grid.rules().size()) {
        (Variant::Classic, ..=4) | (Variant::Slide, ..=3) => solve(grid, ties),
        _ => deepen(grid, ties),
    }
}

/// Searches every move to the end of the game.
fn solve(grid: &mut Grid, ties: Ties) -> Option<Analysis> {
    grid.limit_slides(DECISIVE_SLIDES);
    let mut moves = grid.moves();
    match ties {
        Ties::LowestCell => {}
        Ties::MostUrgent => moves.sort_by_key(|cell| tactics::urgency(grid, *cell)),
        Ties::Random(rng) => {
            moves.shuffle(rng);
            // Against two threats every move is as bad, but one that blocks neither looks careless.
            moves.sort_by_key(|cell| !tactics::blocks(grid, *cell));
        }
    }
    let mut search = Search::new(table_for(grid), usize::MAX, usize::MAX);
    let score = promote_best(&mut search, grid, &mut moves, MAX_DEPTH).ok()?;
    Some(Analysis { cell: *moves.first()?, verdict: score.decision().or(Some(Verdict::Draw)) })
}

/// Searches the likeliest moves ever deeper, until the result is proven or the budget is spent.
fn deepen(grid: &mut Grid, ties: Ties) -> Option<Analysis> {
    let mut moves = tactics::answers(grid, tactics::danger(grid));
    if let Ties::Random(rng) = ties {
        moves.shuffle(rng);
    }
    moves.sort_by_key(|cell| (tactics::urgency(grid, *cell), grid.remoteness(*cell)));
    let is_trimmed = moves.len() > FIRST_BREADTH;
    moves.truncate(FIRST_BREADTH);

    let mut search = Search::new(table_for(grid), BREADTH, BUDGET / visit_cost(grid.rules()));
    let (_, ceiling) = tactics::bounds(grid);
    let mut verdict = None;
    for depth in 0..=MAX_DEPTH {
        let guesses_before = search.guesses();
        let Ok(score) = promote_best(&mut search, grid, &mut moves, depth) else { break };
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
    Some(Analysis { cell: *moves.first()?, verdict })
}

/// Brings the best move to the front, the earliest if several are equal, and gives its score.
/// A search that is cut short leaves there the best of those that it finished.
fn promote_best(
    search: &mut Search,
    grid: &mut Grid,
    moves: &mut [usize],
    depth: u8,
) -> Result<Score, Spent> {
    let (_, ceiling) = tactics::bounds(grid);
    let mut best = Score::LEAST;
    for index in 0..moves.len() {
        let score = search.score_move(grid, moves[index], depth, (best, ceiling))?;
        if score > best {
            best = score;
            moves[..=index].rotate_right(1);
        }
        if best >= ceiling {
            break;
        }
    }
    Ok(best)
}

/// Clearing a large table would take longer than a small search does.
fn table_for(grid: &Grid) -> TranspositionTable {
    TranspositionTable::with_slots(match grid.rules().variant() {
        Variant::Classic => grid.placements_left().pow(3).min(MAX_TABLE_SLOTS),
        Variant::Slide => MAX_TABLE_SLOTS,
    })
}

/// The work of visiting one position: a fixed part, passes over the board, and updating each cell
/// of each line through the move. The factors make a unit take about as long on every board.
fn visit_cost(rules: Rules) -> usize {
    let (size, length) = (rules.size(), rules.win_length());
    let lines_through_a_cell = 4 * length.min(size + 1 - length);
    300 + 3 * size * size + 3 * lines_through_a_cell * length
}
