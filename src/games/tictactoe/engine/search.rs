//! Alpha-beta search, which keeps what it has proven apart from what it has guessed.

use super::budget::{Budget, Spent};
use super::cells::Cells;
use super::fours;
use super::grid::Grid;
use super::ordering::{Experience, Queue};
use super::prospect::Force;
use super::pruning::{self, OVERTIME, Purpose};
use super::score::{Score, Verdict, Window, enough_for};
use super::tactics::{self, Danger, REACH};
use super::transposition::{EXACT, Finding, TranspositionTable};

pub(super) struct Search {
    table: TranspositionTable,
    experience: Experience,
    budget: Budget,
    /// Whether it may leave moves out, and settle for a win that is not the fastest.
    is_selective: bool,
    guesses: usize,
}

impl Search {
    /// Without a budget, it tries every move that could matter.
    pub(super) fn new(table: TranspositionTable, budget: Option<Budget>) -> Self {
        let is_selective = budget.is_some();
        let budget = budget.unwrap_or(Budget::UNLIMITED);
        Self { table, experience: Experience::new(), budget, is_selective, guesses: 0 }
    }

    /// How often it has relied on an estimate or left moves untried. A result is exact if this did
    /// not rise while it was being found. A win or a loss is proven even if it did.
    pub(super) fn guesses(&self) -> usize {
        self.guesses
    }

    /// What a move is worth to its maker, looking `depth` beyond it. With a `reduction`, it first
    /// looks that much less deep, and only for whether the move is any better than `alpha`.
    pub(super) fn score_move(
        &mut self,
        grid: &mut Grid,
        cell: usize,
        (depth, reduction): (i32, Option<i32>),
        (alpha, beta): Window,
    ) -> Result<Score, Spent> {
        self.budget.pay_for_move()?;
        grid.after(cell, |grid| {
            if let Some(reduction) = reduction.filter(|_| self.is_selective) {
                let narrow = (-alpha.next(), -alpha);
                let mut score = -self.score(grid, depth - reduction, narrow)?;
                if score > alpha && reduction > 0 && !score.is_proven_win() {
                    score = -self.score(grid, depth, narrow)?;
                }
                if score <= alpha || score >= beta {
                    return Ok(score);
                }
            }
            Ok(-self.score(grid, depth, (-beta, -alpha))?)
        })
    }

    fn score(&mut self, grid: &mut Grid, mut depth: i32, window: Window) -> Result<Score, Spent> {
        if let Some(verdict) = tactics::verdict(grid) {
            return Ok(Score::of(verdict, grid.ply()));
        }
        let (floor, ceiling) = tactics::bounds(grid);
        if let Some(score) = enough_for((floor, ceiling), window) {
            return Ok(score);
        }
        let danger = tactics::danger(grid);
        if danger == Some(Danger::Threat)
            && let Some(block) = grid.theirs(Force::Win).first()
        {
            return self.score_move(grid, block, (depth, None), window);
        }
        let known = self.table.get(grid);
        if let Some(score) = known.and_then(|known| self.recall(known, depth, window)) {
            return Ok(score);
        }

        let (guesses_before, is_in_danger) = (self.guesses, danger.is_some());
        let (alpha, beta) = window;
        let estimate = tactics::estimate(grid).clamp(floor, ceiling);
        let favourite = known.and_then(|known| known.best_cell());
        if self.is_selective {
            let is_leaf = depth <= if is_in_danger { -OVERTIME } else { 0 };
            let needs_a_win = !is_leaf || estimate < beta;
            if known.is_none()
                && needs_a_win
                && let Some(win) = fours::win(grid, &mut self.budget)?
            {
                self.table.insert(grid, Finding::new((win, ceiling), 0, None));
                return Ok(win);
            }
            let is_foregone = || pruning::is_foregone(grid, estimate, depth, window);
            if (is_in_danger && is_leaf) || (!is_in_danger && is_foregone()) {
                self.guesses += 1;
                return Ok(estimate);
            }
            if favourite.is_none() {
                depth = pruning::unguided(depth);
            }
        }
        // The moves to try, and the score if none of them does better.
        let (moves, fallback) = if is_in_danger {
            let loss = Score::of(Verdict::Loss { plies: REACH as u16 }, grid.ply());
            (tactics::answers(grid, danger), loss)
        } else if depth > 0 {
            (grid.moves(), floor)
        } else {
            self.guesses += 1;
            let attacks = *grid.ours(Force::TwoOpenThrees) | *grid.ours(Force::FourThree);
            if attacks.is_empty() || grid.placements_left() <= REACH {
                return Ok(estimate);
            }
            (attacks, estimate)
        };
        let first = (fallback, favourite.filter(|cell| moves.has(*cell)));
        let (best, cell) = self.try_moves(grid, moves, first, depth, (alpha, beta.min(ceiling)))?;
        let best = best.clamp(floor, ceiling);
        let bounds =
            (if best > alpha { best } else { floor }, if best < beta { best } else { ceiling });
        let depth = if self.guesses > guesses_before { depth as i16 } else { EXACT };
        self.table.insert(grid, Finding::new(bounds, depth, cell));
        Ok(best)
    }

    /// The score to give, if an earlier search of the position is enough.
    fn recall(&mut self, known: Finding, depth: i32, window: Window) -> Option<Score> {
        let score = enough_for((known.floor, known.ceiling), window)?;
        let is_proven = known.floor.is_proven_win() || (-known.ceiling).is_proven_win();
        if !is_proven && i32::from(known.depth) < depth {
            return None;
        }
        self.guesses += usize::from(!is_proven && known.depth != EXACT);
        Some(score)
    }

    /// Improves on a score and on the move to try first.
    fn try_moves(
        &mut self,
        grid: &mut Grid,
        moves: Cells,
        (mut best, mut best_cell): (Score, Option<usize>),
        depth: i32,
        (alpha, beta): Window,
    ) -> Result<(Score, Option<usize>), Spent> {
        let is_in_danger = tactics::danger(grid).is_some();
        let mut queue = Queue::new(moves, best_cell, self.is_selective && !is_in_danger);
        let (mut has_skipped, mut tried) = (false, 0);
        while best < beta
            && let Some(cell) = queue.pop(grid, &self.experience, &mut self.budget)?
        {
            let purpose = Purpose::of(grid, cell, is_in_danger);
            if self.is_selective && tried > 0 && purpose.is_skipped(depth, tried, best) {
                has_skipped = true;
                if is_in_danger { continue } else { break }
            }
            let reduction =
                (tried > 0).then(|| purpose.reduction(depth, tried, alpha.next() < beta));
            let depths = (depth - purpose.cost(), reduction);
            let score = self.score_move(grid, cell, depths, (alpha.max(best), beta))?;
            if score > alpha.max(best) {
                best_cell = Some(cell);
            }
            (best, tried) = (best.max(score), tried + 1);
            if !is_in_danger {
                self.experience.note(grid, cell, depth, best >= beta);
            }
        }
        if (has_skipped || queue.is_trimmed()) && best < beta {
            self.guesses += 1;
            best = best.doubted();
        }
        Ok((best, best_cell))
    }
}
