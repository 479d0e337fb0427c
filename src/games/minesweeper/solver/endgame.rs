//! Perfect guessing, once so few arrangements are left that every line of play can be tried.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::puzzle::Puzzle;
use super::weight::Weight;
use super::{Budget, Deducer, Fact};
use crate::games::minesweeper::grid::Cells;

const MOST_ARRANGEMENTS: f64 = 1000.0;

/// A set of the unknown cells, one bit each. An arrangement is the set of its mines.
type Set = u64;

/// The guess that wins in the most arrangements, or `None` if they are too many to search.
pub fn best(puzzle: &Puzzle, arrangements: Weight, deducer: &Deducer) -> Option<usize> {
    if puzzle.cells > Set::BITS as usize || arrangements / Weight::ONE > MOST_ARRANGEMENTS {
        return None;
    }
    let cells: Vec<usize> =
        (0..deducer.grid().area()).filter(|cell| deducer.fact(*cell) == Fact::Unknown).collect();
    let set = |members: Cells| -> Set {
        members.iter().filter_map(|cell| cells.binary_search(cell).ok()).map(|bit| 1 << bit).sum()
    };
    let mut clues: Vec<(Set, usize)> =
        puzzle.clues.iter().map(|clue| (set(clue.cells), clue.mines)).collect();
    clues.push(((0..cells.len()).map(|bit| 1 << bit).sum(), puzzle.mines));
    let mut search = Search {
        neighbours: cells.iter().map(|cell| set(deducer.unknown_around(*cell))).collect(),
        known_wins: BTreeMap::new(),
        budget: Budget::new(),
    };
    let mut all = Vec::new();
    search.list(&clues, 0, 0, &mut all)?;
    search.best_guess(&all)?.0.map(|bit| cells[bit])
}

/// Every method gives `None` once the budget is spent.
struct Search {
    neighbours: Vec<Set>,
    known_wins: BTreeMap<Vec<Set>, usize>,
    budget: Budget,
}

impl Search {
    /// Lists the arrangements that have these `mines` on the `decided` cells, clue by clue.
    fn list(
        &mut self,
        clues: &[(Set, usize)],
        decided: Set,
        mines: Set,
        found: &mut Vec<Set>,
    ) -> Option<()> {
        self.budget.spend(clues.len())?;
        let can_hold = |(cells, wanted): &(Set, usize)| {
            (size(cells & mines)..=size(cells & (mines | !decided))).contains(wanted)
        };
        if !clues.iter().all(can_hold) {
            return Some(());
        }
        match clues.iter().map(|(cells, _)| cells & !decided).find(|open| *open != 0) {
            None => found.push(mines),
            Some(open) => {
                let cell = 1 << open.trailing_zeros();
                self.list(clues, decided | cell, mines, found)?;
                self.list(clues, decided | cell, mines | cell, found)?;
            }
        }
        Some(())
    }

    /// In how many of these arrangements the best play wins.
    fn wins(&mut self, arrangements: &[Set]) -> Option<usize> {
        if arrangements.len() == 1 {
            return Some(1);
        }
        if let Some(wins) = self.known_wins.get(arrangements) {
            return Some(*wins);
        }
        self.budget.spend(arrangements.len() * self.neighbours.len())?;
        // A safe cell whose number tells some of them apart is free to take.
        let ever_mined = arrangements.iter().fold(0, |cells, mines| cells | mines);
        let free = (0..self.neighbours.len()).find(|cell| {
            let number = |mines: &Set| self.number(*cell, *mines);
            !has(ever_mined, *cell)
                && arrangements.windows(2).any(|pair| number(&pair[0]) != number(&pair[1]))
        });
        let wins = match free {
            Some(cell) => self.wins_after(cell, arrangements)?,
            None => self.best_guess(arrangements)?.1,
        };
        self.known_wins.insert(arrangements.to_vec(), wins);
        Some(wins)
    }

    /// The best of the cells that are in doubt, and its wins.
    fn best_guess(&mut self, arrangements: &[Set]) -> Option<(Option<usize>, usize)> {
        let survivals = |cell| arrangements.iter().filter(|mines| !has(**mines, cell)).count();
        let mut guesses: Vec<(usize, usize)> = (0..self.neighbours.len())
            .map(|cell| (cell, survivals(cell)))
            .filter(|(_, survivals)| *survivals < arrangements.len())
            .collect();
        guesses.sort_by_key(|(_, survivals)| Reverse(*survivals));
        let (mut best, mut most_wins) = (None, 0);
        for (cell, survivals) in guesses {
            if survivals <= most_wins {
                break;
            }
            let wins = self.wins_after(cell, arrangements)?;
            if wins > most_wins {
                (best, most_wins) = (Some(cell), wins);
            }
        }
        Some((best, most_wins))
    }

    fn wins_after(&mut self, cell: usize, arrangements: &[Set]) -> Option<usize> {
        self.budget.spend(arrangements.len())?;
        let mut by_number: [Vec<Set>; 9] = Default::default();
        for mines in arrangements.iter().filter(|mines| !has(**mines, cell)) {
            by_number[self.number(cell, *mines)].push(*mines);
        }
        by_number.iter().filter(|alike| !alike.is_empty()).map(|alike| self.wins(alike)).sum()
    }

    fn number(&self, cell: usize, mines: Set) -> usize {
        size(self.neighbours[cell] & mines)
    }
}

const fn size(set: Set) -> usize {
    set.count_ones() as usize
}

const fn has(set: Set, cell: usize) -> bool {
    set >> cell & 1 == 1
}
