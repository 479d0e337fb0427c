//! Deduction from one number, or from two that share covered cells.

use crate::games::minesweeper::grid::{Cells, Grid};

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Unknown,
    Mine,
    /// Safe, but its number has not been seen.
    Safe,
    Shown,
}

/// One step of deduction.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub number: usize,
    /// The second number, if it took two.
    pub partner: Option<usize>,
    pub safe: Cells,
    pub mines: Cells,
}

/// The numbers still to be looked at, each at most once.
struct Agenda {
    cells: Vec<usize>,
    is_listed: Vec<bool>,
}

impl Agenda {
    fn new(area: usize) -> Self {
        Self { cells: Vec::new(), is_listed: vec![false; area] }
    }

    fn push(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_listed[cell], true) {
            self.cells.push(cell);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        self.cells.pop().inspect(|cell| self.is_listed[*cell] = false)
    }
}

/// Draws conclusions as numbers are shown to it. It looks at a number again only when something
/// around it changes, so a whole board takes time in proportion to its area.
pub struct Deducer {
    grid: Grid,
    facts: Vec<Fact>,
    /// A cell's number, once shown, less the known mines around it.
    missing: Vec<i8>,
    /// How many of a cell's neighbours are unknown.
    unknown: Vec<u8>,
    singles: Agenda,
    pairs: Agenda,
}

impl Deducer {
    pub fn new(grid: Grid) -> Self {
        let area = grid.area();
        Self {
            grid,
            facts: vec![Fact::Unknown; area],
            missing: vec![0; area],
            unknown: (0..area).map(|cell| grid.neighbour_count(cell)).collect(),
            singles: Agenda::new(area),
            pairs: Agenda::new(area),
        }
    }

    pub const fn grid(&self) -> Grid {
        self.grid
    }

    pub fn fact(&self, cell: usize) -> Fact {
        self.facts[cell]
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    pub fn unknown_around(&self, cell: usize) -> Cells {
        self.grid.neighbours(cell).filter(|next| self.facts[next] == Fact::Unknown)
    }

    /// How many mines a number still lacks, if the cell is a number beside unknown cells.
    pub fn missing_around(&self, cell: usize) -> Option<usize> {
        self.is_live(cell).then(|| self.missing[cell].unsigned_abs().into())
    }

    /// Learns the number on a cell, once.
    pub fn show(&mut self, cell: usize, number: u8) {
        if self.facts[cell] == Fact::Unknown {
            self.settle(cell, Fact::Safe);
        }
        self.facts[cell] = Fact::Shown;
        self.missing[cell] += number.cast_signed();
        self.revisit(cell);
    }

    /// Corrects the shown numbers around an unknown cell that has gained or lost a mine.
    pub fn renumber_around(&mut self, cell: usize, change: i8) {
        for next in self.grid.neighbours(cell) {
            if self.facts[next] == Fact::Shown {
                self.missing[next] += change;
                self.revisit(next);
            }
        }
    }

    /// Turns a known mine into a safe cell. The shown numbers around it fall with it, so they
    /// lack what they did before.
    pub fn remove_mine(&mut self, cell: usize) {
        self.facts[cell] = Fact::Safe;
        for next in self.grid.neighbours(cell) {
            self.missing[next] += i8::from(self.facts[next] != Fact::Shown);
        }
    }

    /// Takes the next step, the simplest first, or gives `None` when there is none.
    pub fn deduce(&mut self) -> Option<Finding> {
        let finding = loop {
            let found = if let Some(number) = self.singles.pop() {
                self.read_alone(number)
            } else {
                let number = self.pairs.pop()?;
                self.read_in_pairs(number)
            };
            if let Some(finding) = found {
                break finding;
            }
        };
        finding.safe.into_iter().for_each(|cell| self.settle(cell, Fact::Safe));
        finding.mines.into_iter().for_each(|cell| self.settle(cell, Fact::Mine));
        // The number's other pairs have not been tried.
        self.revisit(finding.number);
        Some(finding)
    }

    fn is_live(&self, cell: usize) -> bool {
        self.unknown[cell] > 0 && matches!(self.facts[cell], Fact::Shown)
    }

    fn revisit(&mut self, cell: usize) {
        if self.is_live(cell) {
            self.singles.push(cell);
        }
    }

    fn settle(&mut self, cell: usize, fact: Fact) {
        self.facts[cell] = fact;
        let mines = i8::from(fact == Fact::Mine);
        for next in self.grid.neighbours(cell) {
            self.unknown[next] -= 1;
            self.missing[next] -= mines;
            self.revisit(next);
        }
    }

    /// A number that lacks no mine, or as many as it has unknown neighbours, settles them all.
    fn read_alone(&mut self, number: usize) -> Option<Finding> {
        let (safe, mines) = match self.missing_around(number)? {
            0 => (self.unknown_around(number), Cells::default()),
            missing if missing == usize::from(self.unknown[number]) => {
                (Cells::default(), self.unknown_around(number))
            }
            _ => {
                self.pairs.push(number);
                return None;
            }
        };
        Some(Finding { number, partner: None, safe, mines })
    }

    /// If one number lacks `n` more mines than another, and has just `n` unknown cells that the
    /// other cannot see, those are mines, and the cells that only the other sees are safe.
    fn read_in_pairs(&self, number: usize) -> Option<Finding> {
        let missing = self.missing_around(number)?;
        let ours = self.unknown_around(number);
        let mut partners = self.grid.within_two(number).filter(|cell| self.is_live(*cell));
        partners.find_map(|partner| {
            let (theirs, they_miss) = (self.unknown_around(partner), self.missing_around(partner)?);
            let only_ours = ours.filter(|cell| !theirs.contains(&cell));
            let only_theirs = theirs.filter(|cell| !ours.contains(&cell));
            let (safe, mines) = if only_ours.is_empty() && only_theirs.is_empty() {
                return None;
            } else if missing == they_miss + only_ours.len() {
                (only_theirs, only_ours)
            } else if they_miss == missing + only_theirs.len() {
                (only_ours, only_theirs)
            } else {
                return None;
            };
            Some(Finding { number, partner: Some(partner), safe, mines })
        })
    }
}
