//! Approximate chances, for a position that is too tangled to count.

use std::iter::successors;

use super::census::Census;
use super::puzzle::{Clue, Odds, Puzzle};
use super::weight::Weight;

const ROUNDS: usize = 12;

/// Treats the regions as independent, as they nearly are on a large board. A region that was
/// counted keeps its certainties, and no other cell is given one.
pub fn odds(puzzle: &Puzzle, census: &Census, area: usize) -> Odds {
    let density = uncertain(puzzle.mines as f64 / puzzle.cells as f64);
    let mut chances = vec![None; area];
    for _ in 0..ROUNDS {
        puzzle.clues.iter().for_each(|clue| fit(clue, density, &mut chances));
    }

    let mut counted = Vec::new();
    for sweep in &census.sweeps {
        let outside = successors(Some(Weight::ONE), |ways| Some(*ways * ratio(density)));
        sweep.add_chances(&outside.take(sweep.ways().len()).collect::<Vec<_>>(), &mut counted);
    }
    for (cell, chance) in counted {
        chances[cell] = Some(chance);
    }

    let frontier: Vec<(usize, f64)> =
        (0..area).filter_map(|cell| Some((cell, chances[cell]?))).collect();
    let left = puzzle.mines as f64 - frontier.iter().map(|(_, chance)| chance).sum::<f64>();
    Odds { frontier, interior: uncertain(left / census.interior.max(1) as f64) }
}

/// Scales the odds of a clue's cells so that their chances add up more nearly to its mines.
fn fit(clue: &Clue, density: f64, chances: &mut [Option<f64>]) {
    let cells = clue.cells.len() as f64;
    let expected: f64 = clue.cells.iter().map(|cell| chances[*cell].unwrap_or(density)).sum();
    let factor = ratio(uncertain(clue.mines as f64 / cells)) / ratio(expected / cells);
    for cell in clue.cells {
        let odds = ratio(chances[cell].unwrap_or(density)) * factor;
        chances[cell] = Some(uncertain(odds / (1.0 + odds)));
    }
}

/// A chance as odds.
fn ratio(chance: f64) -> f64 {
    chance / (1.0 - chance)
}

fn uncertain(chance: f64) -> f64 {
    chance.clamp(0.0001, 0.9999)
}
