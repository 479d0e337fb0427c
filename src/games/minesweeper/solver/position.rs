//! A counted position, and those that could follow it.

use super::census::Census;
use super::puzzle::{Clue, Odds};
use super::region::regions;
use super::weight::Weight;
use super::{Budget, Fact};
use crate::games::minesweeper::grid::{Cells, Grid};

/// What it costs to cut clues into regions and begin their sweeps, for each clue.
const CLUE_WORK: usize = 25;
/// Once the higher numbers are together less likely than this, they are not counted.
const NEGLIGIBLE: f64 = 0.003;

/// What is known of the board, really or after reveals that are only supposed.
pub struct Position {
    pub grid: Grid,
    pub facts: Vec<Fact>,
    pub census: Census,
    /// Each cell's chance of a mine.
    pub chances: Vec<f64>,
    /// How many fit, or zero if they could not be counted.
    pub arrangements: Weight,
}

impl Position {
    pub fn new(grid: Grid, facts: Vec<Fact>, census: Census, counted: (Odds, Weight)) -> Self {
        let (odds, arrangements) = counted;
        let chance = |fact: &Fact| match fact {
            Fact::Unknown => odds.interior,
            Fact::Mine => 1.0,
            Fact::Safe | Fact::Shown => 0.0,
        };
        let mut chances: Vec<f64> = facts.iter().map(chance).collect();
        for (cell, chance) in odds.frontier {
            chances[cell] = chance;
        }
        Self { grid, facts, census, chances, arrangements }
    }

    /// The cells that are neither open nor a deduced mine.
    pub fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.facts.len()).filter(|cell| self.facts[*cell] == Fact::Unknown)
    }

    pub fn doubts(&self) -> impl Iterator<Item = usize> {
        (0..self.facts.len()).filter(|cell| self.is_in_doubt(*cell))
    }

    pub fn is_in_doubt(&self, cell: usize) -> bool {
        self.chances[cell] > 0.0 && self.chances[cell] < 1.0
    }

    pub fn doubts_around(&self, cell: usize) -> Cells {
        self.grid.neighbours(cell).filter(|next| self.is_in_doubt(next))
    }

    /// The position after each number that an unknown cell could show, with the chance of it.
    pub fn outcomes(&self, cell: usize, budget: &mut Budget) -> Option<Vec<(f64, Self)>> {
        let around = self.doubts_around(cell);
        let (mut rest, mut clues) = self.census.without(&[&around[..], &[cell]].concat());
        rest.interior -= 1;
        clues.iter_mut().for_each(|clue| clue.cells = clue.cells.filter(|other| other != cell));
        let new = clues.len();
        clues.push(Clue { cells: around, mines: 0 });
        let (regions, mut outcomes) = (regions(&clues), Vec::new());
        let safety = 1.0 - self.chances[cell];
        let mut left = safety;
        for mines in 0..=around.len() {
            clues[new].mines = mines;
            budget.spend(CLUE_WORK * clues.len())?;
            let census = rest.with(&regions, &clues, budget);
            if census.has_conflict() {
                continue;
            }
            let mut after = self.recounted(census, budget)?;
            let chance = after.arrangements / self.arrangements;
            if chance > 0.0 {
                (after.facts[cell], after.chances[cell]) = (Fact::Shown, 0.0);
                outcomes.push((chance, after));
                left -= chance;
                if left < NEGLIGIBLE * safety {
                    break;
                }
            }
        }
        Some(outcomes)
    }

    /// The position if these unknown cells were mines, and those were safe.
    pub fn supposing(&self, mines: Cells, safe: Cells, budget: &mut Budget) -> Option<Self> {
        let (rest, mut clues) = self.census.without(&[&mines[..], &safe[..]].concat());
        clues.extend([Clue { cells: mines, mines: mines.len() }, Clue { cells: safe, mines: 0 }]);
        budget.spend(CLUE_WORK * clues.len())?;
        self.recounted(rest.with(&regions(&clues), &clues, budget), budget)
    }

    fn recounted(&self, census: Census, budget: &mut Budget) -> Option<Self> {
        let sweeps: usize = census.sweeps.iter().map(|sweep| sweep.work()).sum();
        budget.spend(sweeps + self.facts.len() / 2)?;
        let counted = census.exact(budget)?;
        Some(Self::new(self.grid, self.facts.clone(), census, counted))
    }

    /// Whether a cell's number is known in advance, because whole clues cover its neighbours.
    pub fn is_dead(&self, cell: usize) -> bool {
        let mut left = self.doubts_around(cell);
        for number in self.grid.within_two(cell).filter(|near| self.facts[*near] == Fact::Shown) {
            let named = self.doubts_around(number);
            if named.iter().all(|other| *other == cell || left.contains(other)) {
                left = left.filter(|other| !named.contains(&other));
            }
        }
        left.is_empty()
    }
}
