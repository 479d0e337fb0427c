//! Exact chances. Only the total number of mines ties the regions and the interior together.

use super::Budget;
use super::puzzle::{Odds, Puzzle};
use super::region::regions;
use super::sweep::Sweep;
use super::weight::Weight;

/// A puzzle's regions, as many of them counted as the budget allowed.
pub struct Census {
    pub sweeps: Vec<Sweep>,
    /// The number of unknown cells that no clue names.
    pub interior: usize,
    mines: usize,
    is_complete: bool,
}

impl Census {
    pub fn take(puzzle: &Puzzle, budget: &mut Budget) -> Self {
        let regions = regions(&puzzle.clues);
        let frontier: usize = regions.iter().flatten().map(|group| group.cells.len()).sum();
        let mut sweeps: Vec<Sweep> =
            regions.iter().filter_map(|region| Sweep::new(region, &puzzle.clues, budget)).collect();
        // The running totals stay short for longest when the least variable regions come first.
        sweeps.sort_by_key(|sweep| sweep.ways().len());
        let is_complete = sweeps.len() == regions.len();
        Self { sweeps, interior: puzzle.cells - frontier, mines: puzzle.mines, is_complete }
    }

    /// The chances and the number of arrangements, or `None` if they are beyond the budget.
    /// With no arrangement, the chances mean nothing.
    pub fn exact(&self, budget: &mut Budget) -> Option<(Odds, Weight)> {
        if !self.is_complete {
            return None;
        }
        let mut odds = Odds { frontier: Vec::new(), interior: 1.0 };
        // From here on, lists are indexed by the number of mines beyond the fewest possible.
        let fewest: usize = self.sweeps.iter().map(Sweep::fewest).sum();
        let is_consistent = self.sweeps.iter().all(|sweep| !sweep.ways().is_empty());
        let Some(spare) = self.mines.checked_sub(fewest).filter(|_| is_consistent) else {
            return Some((odds, Weight::ZERO));
        };

        // The ways to fill the regions before each one, and then all of them.
        let (mut earlier, mut all) = (Vec::new(), vec![Weight::ONE]);
        for sweep in &self.sweeps {
            budget.spend(all.len() * sweep.ways().len())?;
            let next = convolve(&all, sweep.ways());
            earlier.push(std::mem::replace(&mut all, next));
        }

        // The ways to fill the interior with what the regions leave.
        budget.spend(spare)?;
        let mut later = vec![Weight::ZERO; all.len()];
        let (mut total, mut mined, mut free) = (Weight::ZERO, Weight::ZERO, Weight::ZERO);
        for (left, ways) in (0..=spare).zip(Weight::binomials(self.interior)) {
            if let Some(frontier) = all.get(spare - left) {
                later[spare - left] = ways;
                total += *frontier * ways;
                mined += *frontier * ways * left as f64;
                free += *frontier * ways * (self.interior - left) as f64;
            }
        }
        if self.interior > 0 {
            odds.interior = mined.against(free);
        }

        // Going backwards, `later` takes in each region after serving it.
        for (sweep, earlier) in self.sweeps.iter().zip(&earlier).rev() {
            sweep.add_chances(&correlate(&later, earlier), &mut odds.frontier);
            later = correlate(&later, sweep.ways());
        }
        Some((odds, total))
    }
}

/// The ways to fill two parts, by the mines in both together.
fn convolve(first: &[Weight], second: &[Weight]) -> Vec<Weight> {
    let mut both = vec![Weight::ZERO; first.len() + second.len() - 1];
    for (mines, ways) in second.iter().enumerate() {
        for (total, other) in both[mines..].iter_mut().zip(first) {
            *total += *ways * *other;
        }
    }
    both
}

/// The ways to fill a `part` and then `finish`, by the mines used before the part.
fn correlate(finish: &[Weight], part: &[Weight]) -> Vec<Weight> {
    let sum = |window: &[Weight]| window.iter().zip(part).map(|(a, b)| *a * *b).sum();
    finish.windows(part.len()).map(sum).collect()
}
