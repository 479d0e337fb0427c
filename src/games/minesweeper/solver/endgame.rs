//! Perfect guessing, once so few arrangements are left that every line of play can be tried.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Budget;
use super::arrangements::{Set, fingerprint, has, list, members, size, spread};
use super::position::Position;
use super::toss::{Toss, tosses};
use super::weight::Weight;

const MOST_ARRANGEMENTS: f64 = 5000.0;
/// A step here is on bits, and costs far less than one of counting.
const SEARCH_WORK: usize = 15_000_000;
/// What it costs to look up or to split a list, beside its length.
const LIST_WORK: usize = 20;

/// The guess that wins in the most arrangements, or `None` if they are too many to search.
pub fn best(position: &Position) -> Option<usize> {
    let cells: Vec<usize> = position.doubts().collect();
    if cells.len() > Set::BITS as usize || position.arrangements / Weight::ONE > MOST_ARRANGEMENTS {
        return None;
    }
    let set = |members: &[usize]| -> Set {
        members.iter().filter_map(|cell| cells.binary_search(cell).ok()).map(|bit| 1 << bit).sum()
    };
    let clue = |members: &[usize], mines: usize| {
        let certain = members.iter().filter(|cell| position.chances[**cell] == 1.0).count();
        (set(members), mines - certain)
    };
    let mut clues: Vec<_> = position.census.clues().map(|c| clue(&c.cells, c.mines)).collect();
    clues.push(clue(&position.unknown().collect::<Vec<_>>(), position.census.mines));
    let toss = |Toss { sides, walls }| [sides[0], sides[1], walls].map(|cells| set(&cells));
    let mut search = Search {
        neighbours: cells.iter().map(|cell| set(&position.doubts_around(*cell))).collect(),
        tosses: tosses(position, usize::MAX).into_iter().map(toss).collect(),
        known: HashMap::new(),
        budget: Budget(SEARCH_WORK),
    };
    let all = list(&clues, &mut search.budget)?;
    search.best_guess(&all, 0)?.0.map(|bit| cells[bit])
}

/// Every method gives `None` once the budget is spent. A count of wins is exact only if it is above
/// the `floor`, which some other guess has reached. Otherwise it may be too high.
struct Search {
    neighbours: Vec<Set>,
    /// The two sides of each, and its walls.
    tosses: Vec<[Set; 3]>,
    /// By fingerprint, the wins and whether they are exact.
    known: HashMap<u64, (usize, bool)>,
    budget: Budget,
}

impl Search {
    /// In how many of these arrangements the best play wins.
    fn wins(&mut self, arrangements: &[Set], floor: usize) -> Option<usize> {
        if arrangements.len() <= floor {
            return Some(arrangements.len());
        }
        self.budget.spend(LIST_WORK + arrangements.len())?;
        // A safe cell whose number tells some of them apart is free to take.
        let (ever, doubt) = spread(arrangements);
        let free = (members(!ever).take_while(|cell| *cell < self.neighbours.len()))
            .find(|cell| self.neighbours[*cell] & doubt != 0 && self.tells(*cell, arrangements));
        if arrangements.len() == 2 {
            return Some(1 + usize::from(free.is_some()));
        }
        let key = fingerprint(arrangements);
        if let Some(&(wins, is_exact)) = self.known.get(&key)
            && (is_exact || wins <= floor)
        {
            return Some(wins);
        }
        let wins = match free {
            Some(cell) => self.wins_after(cell, arrangements, floor)?,
            None => self.best_guess(arrangements, floor)?.1,
        };
        self.known.insert(key, (wins, wins > floor));
        Some(wins)
    }

    /// The best of the cells that are in doubt, and its wins.
    fn best_guess(&mut self, arrangements: &[Set], floor: usize) -> Option<(Option<usize>, usize)> {
        let (_, doubt) = spread(arrangements);
        self.budget.spend(arrangements.len() * size(doubt) / 2 + self.tosses.len())?;
        if let Some(cell) = self.unavoidable(arrangements) {
            return Some((Some(cell), self.wins_after(cell, arrangements, floor)?));
        }
        let survivals = |cell| arrangements.iter().filter(|mines| !has(**mines, cell)).count();
        let mut guesses: Vec<_> = members(doubt).map(|cell| (cell, survivals(cell))).collect();
        guesses
            .sort_by_key(|(cell, count)| (Reverse(*count), size(self.neighbours[*cell] & doubt)));
        // If no cell tells anything, the rest is luck, and one arrangement is won.
        let (mut best, mut most_wins) = (guesses.first().map(|(cell, _)| *cell), 1);
        for (cell, survivals) in guesses {
            if survivals <= most_wins.max(floor) {
                return Some((best, most_wins.max(survivals)));
            }
            if self.tells(cell, arrangements) {
                let wins = self.wins_after(cell, arrangements, most_wins.max(floor))?;
                if wins > most_wins {
                    (best, most_wins) = (Some(cell), wins);
                }
            }
        }
        Some((best, most_wins))
    }

    /// A cell of a toss that no other guess can do better than. Wherever the cell is a mine, the
    /// toss has come about, and one of its sides has to be opened in any case.
    fn unavoidable(&self, arrangements: &[Set]) -> Option<usize> {
        let (ever, doubt) = spread(arrangements);
        let possible = |[a, b, walls]: &&[Set; 3]| (a | b) & !doubt == 0 && walls & !ever == 0;
        self.tosses.iter().filter(possible).find_map(|&[a, b, walls]| {
            let is_tossed = |side: &Set| {
                let mut mined = arrangements.iter().filter(|mines| *mines & side != 0);
                mined.all(|mines| mines & (a | b | walls) == side | walls)
            };
            let side = [a, b].into_iter().find(is_tossed)?;
            let is_walled_pair = size(a) == 1 && walls & doubt == 0;
            let has_one_side = |mines: &Set| [a, b].contains(&(mines & (a | b)));
            members(side).next().filter(|_| is_walled_pair || arrangements.iter().all(has_one_side))
        })
    }

    fn wins_after(&mut self, cell: usize, arrangements: &[Set], floor: usize) -> Option<usize> {
        self.budget.spend(LIST_WORK + 3 * arrangements.len())?;
        // A counting sort by number, which keeps the order of each list and so its fingerprint.
        let safe = arrangements.iter().filter(|mines| !has(**mines, cell));
        let mut counts = [0; 9];
        safe.clone().for_each(|mines| counts[self.number(cell, *mines)] += 1);
        let (mut ends, mut most) = ([0; 9], 0);
        for (end, count) in ends.iter_mut().zip(counts) {
            (*end, most) = (most, most + count);
        }
        let mut sorted = vec![0; most];
        for mines in safe {
            let end = &mut ends[self.number(cell, *mines)];
            sorted[*end] = *mines;
            *end += 1;
        }
        // Each list is taken to be won in full until it has been searched.
        for (end, count) in ends.into_iter().zip(counts) {
            if count > 1 && most > floor {
                most -= count;
                most += self.wins(&sorted[end - count..end], floor.saturating_sub(most))?;
            }
        }
        Some(most)
    }

    /// Whether a cell's number differs among the arrangements in which it is safe.
    fn tells(&self, cell: usize, arrangements: &[Set]) -> bool {
        let safe = arrangements.iter().filter(|mines| !has(**mines, cell));
        let mut numbers = safe.map(|mines| self.number(cell, *mines));
        numbers.next().is_some_and(|first| numbers.any(|number| number != first))
    }

    fn number(&self, cell: usize, mines: Set) -> usize {
        size(self.neighbours[cell] & mines)
    }
}
