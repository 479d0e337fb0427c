//! What a guess leads to: the numbers that it could show, those of the few cells that it would
//! prove safe, and the next guess. The weights were fitted to how expert games went on from there.

use super::Budget;
use super::candidates::{Breadth, candidates};
use super::position::Position;
use super::toss::Outlook;

/// What a position is worth with one safe cell to reveal, with two, and so on. With more it is 1.
const FEW_SAFE_CELLS: [f64; 4] = [0.93, 0.97, 0.98, 0.99];
/// What a position with no safe cell is worth, less so much for each of its two least risks.
const STUCK: f64 = 0.98;
const RISK_COST: f64 = 0.38;
/// What a fall of 1 in the [`uncertainty`] adds to a position's worth, and the most that counts.
const LEARNING: f64 = 0.019;
const MOST_LEARNT: f64 = 2.5;
/// What a second guess is worth beside its safety, and the power with which that counts.
const NEXT_GUESS: f64 = 0.987;
const NEXT_SAFETY_POWER: f64 = 0.6;
const NEXT_BREADTH: Breadth = Breadth { frontier: 3, interior: 1 };
/// A guess seldom leads to more than this, so one that would need more to be the best is skipped.
const HIGH_WORTH: f64 = 1.02;
/// A line of play that is less likely is judged as it stands.
const LEAST_CHANCE: f64 = 0.03;

/// Every method gives `None` once the budget is spent.
pub struct Lookahead {
    /// That of the real position.
    uncertainty: f64,
    budget: Budget,
}

/// How far a line of play is still followed.
#[derive(Clone, Copy)]
pub struct Depth {
    /// The chance that play takes this line.
    chance: f64,
    guesses: usize,
}

impl Depth {
    pub const SHALLOW: Self = Self { chance: 0.0, guesses: 0 };
    pub const DEEP: Self = Self { chance: 1.0, guesses: 1 };
}

impl Lookahead {
    pub fn new(position: &Position, budget: Budget) -> Self {
        Self { uncertainty: uncertainty(position), budget }
    }

    /// The mean worth of the positions that follow if this cell is safe.
    pub fn after(&mut self, position: &Position, cell: usize, depth: Depth) -> Option<f64> {
        let (mut worth, mut total) = (0.0, 0.0);
        for (chance, next) in position.outcomes(cell, &mut self.budget)? {
            worth +=
                chance * self.worth(&next, Depth { chance: depth.chance * chance, ..depth })?;
            total += chance;
        }
        Some(worth / total)
    }

    fn worth(&mut self, position: &Position, depth: Depth) -> Option<f64> {
        let is_followed = depth.chance > LEAST_CHANCE;
        let safe = position.unknown().filter(|cell| position.chances[*cell] == 0.0);
        let safe: Vec<usize> =
            safe.filter(|cell| !position.is_dead(*cell)).take(FEW_SAFE_CELLS.len() + 1).collect();
        let worth = match safe.len() {
            _ if position.doubts().next().is_none() => 1.0,
            0 if is_followed && depth.guesses > 0 => return self.next_guess(position, depth),
            0 => STUCK - RISK_COST * two_least_risks(position),
            count if count > FEW_SAFE_CELLS.len() => 1.0,
            _ if is_followed => return self.after(position, safe[0], depth),
            count => FEW_SAFE_CELLS[count - 1],
        };
        let learnt = (self.uncertainty - uncertainty(position)).min(MOST_LEARNT);
        Some(worth * (1.0 + LEARNING * learnt))
    }

    fn next_guess(&mut self, position: &Position, depth: Depth) -> Option<f64> {
        self.budget.spend(4 * position.chances.len())?;
        let relief = Outlook::new(position, &mut self.budget).relief;
        let depth = Depth { guesses: depth.guesses - 1, ..depth };
        let mut best = 0.0;
        for cell in candidates(position, &relief, NEXT_BREADTH) {
            let safety = (1.0 - position.chances[cell]) * relief[cell];
            let share = NEXT_GUESS * safety.powf(NEXT_SAFETY_POWER);
            if share * HIGH_WORTH > best {
                best = f64::max(best, share * self.after(position, cell, depth)?);
            }
        }
        Some(best)
    }
}

/// The sum of the cells' variances, which falls as play settles them.
fn uncertainty(position: &Position) -> f64 {
    position.chances.iter().map(|chance| chance * (1.0 - chance)).sum()
}

/// The sum of the chances of the two safest cells that would tell something. With none, what is
/// left is a matter of luck.
fn two_least_risks(position: &Position) -> f64 {
    let mut least = [0.5; 2];
    for cell in position.doubts() {
        let chance = position.chances[cell];
        if chance < least[1] && !position.is_dead(cell) {
            least = [chance.min(least[0]), chance.max(least[0])];
        }
    }
    least[0] + least[1]
}
