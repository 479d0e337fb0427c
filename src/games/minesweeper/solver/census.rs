//! Exact chances. Only the total number of mines ties the regions and the interior together.

use std::rc::Rc;

use super::Budget;
use super::puzzle::{Clue, Odds, Puzzle};
use super::region::{Group, regions};
use super::sweep::Sweep;
use super::weight::Weight;

/// A puzzle's regions, as many of them counted as the budget allowed.
#[derive(Clone)]
pub struct Census {
    /// Shared, since a supposed reveal leaves most regions as they were.
    pub sweeps: Vec<Rc<Sweep>>,
    /// The number of unknown cells that no clue names.
    pub interior: usize,
    pub mines: usize,
    is_complete: bool,
}

impl Census {
    pub fn take(puzzle: &Puzzle, budget: &mut Budget) -> Self {
        let (interior, mines) = (puzzle.cells, puzzle.mines);
        let empty = Self { sweeps: Vec::new(), interior, mines, is_complete: true };
        empty.with(&regions(&puzzle.clues), &puzzle.clues, budget)
    }

    pub fn frontier(&self) -> impl Iterator<Item = usize> {
        self.sweeps.iter().flat_map(|sweep| sweep.cells())
    }

    /// Whether the clues of some region contradict each other.
    pub fn has_conflict(&self) -> bool {
        self.sweeps.iter().any(|sweep| sweep.ways().is_empty())
    }

    pub fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.sweeps.iter().flat_map(|sweep| &sweep.clues)
    }

    /// Takes out the regions that hold any of these cells. Gives the rest, in which the cells of
    /// those regions are interior, and the clues that went with them.
    pub fn without(&self, cells: &[usize]) -> (Self, Vec<Clue>) {
        let (mut rest, mut clues) = (self.clone(), Vec::new());
        rest.sweeps.retain(|sweep| {
            let is_touched = sweep.cells().any(|cell| cells.contains(&cell));
            if is_touched {
                rest.interior += sweep.cells().count();
                clues.extend(&sweep.clues);
            }
            !is_touched
        });
        (rest, clues)
    }

    /// Counts these regions too, whose cells were interior.
    pub fn with(&self, regions: &[Vec<Group>], clues: &[Clue], budget: &mut Budget) -> Self {
        let mut all = self.clone();
        for region in regions {
            all.interior -= region.iter().map(|group| group.cells.len()).sum::<usize>();
            match Sweep::new(region, clues, budget) {
                Some(sweep) => all.sweeps.push(Rc::new(sweep)),
                None => all.is_complete = false,
            }
        }
        // The running totals stay short for longest when the least variable regions come first.
        all.sweeps.sort_by_key(|sweep| sweep.ways().len());
        all
    }

    /// The chances and the number of arrangements, or `None` if they are beyond the budget.
    /// With no arrangement, the chances mean nothing.
    pub fn exact(&self, budget: &mut Budget) -> Option<(Odds, Weight)> {
        if !self.is_complete {
            return None;
        }
        let mut odds =
            Odds { frontier: Vec::with_capacity(self.frontier().count()), interior: 1.0 };
        // From here on, lists are indexed by the number of mines beyond the fewest possible.
        let fewest: usize = self.sweeps.iter().map(|sweep| sweep.fewest()).sum();
        let Some(spare) = self.mines.checked_sub(fewest).filter(|_| !self.has_conflict()) else {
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
