//! Alpha-beta search, which keeps what it has proven apart from what it has guessed.

use super::grid::Grid;
use super::score::Score;
use super::tactics::{self, Danger};
use super::transposition::{Finding, TranspositionTable};

/// The search has visited as many positions as it may.
pub(super) struct Spent;

pub(super) struct Search {
    table: TranspositionTable,
    /// The most moves to try in one position.
    breadth: usize,
    visits_left: usize,
    guesses: usize,
}

impl Search {
    pub(super) fn new(table: TranspositionTable, breadth: usize, visits: usize) -> Self {
        Self { table, breadth, visits_left: visits, guesses: 0 }
    }

    /// How often it has relied on an estimate or left moves untried. A score is exact if this did
    /// not rise while it was being found. A win or a loss is proven even if it did.
    pub(super) fn guesses(&self) -> usize {
        self.guesses
    }

    /// What a move is worth to its maker, looking `depth` moves beyond it. A score of `alpha` or
    /// less means only "at most this", and one of `beta` or more "at least this".
    pub(super) fn score_move(
        &mut self,
        grid: &mut Grid,
        cell: usize,
        depth: u8,
        (alpha, beta): (Score, Score),
    ) -> Result<Score, Spent> {
        self.visits_left = self.visits_left.checked_sub(1).ok_or(Spent)?;
        grid.after(cell, |grid| self.score(grid, depth, (-beta, -alpha))).map(|score| -score)
    }

    fn score(
        &mut self,
        grid: &mut Grid,
        depth: u8,
        (alpha, beta): (Score, Score),
    ) -> Result<Score, Spent> {
        if let Some(verdict) = tactics::verdict(grid) {
            return Ok(Score::of(verdict, grid.ply()));
        }
        let (floor, ceiling) = tactics::bounds(grid);
        if let Some(score) = enough_for((floor, ceiling), (alpha, beta)) {
            return Ok(score);
        }
        let known = self.table.get(grid);
        if let Some(known) = known
            && known.depth.is_none_or(|searched| searched >= depth)
            && let Some(score) = enough_for((known.floor, known.ceiling), (alpha, beta))
        {
            self.guesses += usize::from(known.depth.is_some());
            return Ok(score);
        }

        let danger = tactics::danger(grid);
        // Answering a danger costs no depth, so that an attack is followed to its end.
        let deeper = match (danger, depth) {
            (Some(Danger::Threat), _) | (Some(Danger::Fork), 1..) => depth,
            (None, 1..) => depth - 1,
            (_, 0) => {
                self.guesses += 1;
                return Ok(tactics::estimate(grid).clamp(floor, ceiling));
            }
        };
        let mut moves = tactics::answers(grid, danger);
        let is_trimmed = moves.len() > self.breadth;
        self.shortlist(grid, &mut moves, known.map(|known| known.best_cell.into()));

        let (guesses_before, goal) = (self.guesses, beta.min(ceiling));
        let (mut best, mut best_cell) = (Score::LEAST, 0);
        for cell in moves {
            let score = self.score_move(grid, cell, deeper, (alpha.max(floor).max(best), goal))?;
            if score > best {
                (best, best_cell) = (score, cell as u16);
            }
            if best >= goal {
                break;
            }
        }
        if is_trimmed && best < goal {
            self.guesses += 1;
            best = best.doubted();
        }
        let best = best.clamp(floor, ceiling);
        let finding = Finding {
            floor: if best > alpha { best } else { floor },
            ceiling: if best < beta { best } else { ceiling },
            depth: (self.guesses > guesses_before).then_some(depth),
            best_cell,
        };
        self.table.insert(grid, finding);
        Ok(best)
    }

    /// Keeps the most urgent moves, in order, after the one that did best last time.
    fn shortlist(&self, grid: &Grid, moves: &mut Vec<usize>, favourite: Option<usize>) {
        let rank = |cell: &usize| (Some(*cell) != favourite, tactics::urgency(grid, *cell), *cell);
        let mut ranked: Vec<_> = moves.iter().map(rank).collect();
        if ranked.len() > self.breadth {
            ranked.select_nth_unstable(self.breadth);
            ranked.truncate(self.breadth);
        }
        ranked.sort_unstable();
        moves.clear();
        moves.extend(ranked.into_iter().map(|(_, _, cell)| cell));
    }
}

/// The score to give, if these bounds on it already tell the caller all that it asks.
fn enough_for((floor, ceiling): (Score, Score), (alpha, beta): (Score, Score)) -> Option<Score> {
    if floor >= beta || floor == ceiling {
        Some(floor)
    } else {
        (ceiling <= alpha).then_some(ceiling)
    }
}
