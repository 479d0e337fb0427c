//! One run of the solver over a layout, mending it on the way.
//!
//! Neither kind of repair spoils a step already taken, so the run never starts again:
//!
//! - Mines may move freely among the unknown cells. A step from one number left none of its
//!   neighbours unknown. A step from two left only cells that both touch, and rests on the
//!   difference between the two, which a change to such a cell does not alter.
//! - The mines of a step that found nothing but mines may all be taken away. The same step then
//!   proves those cells safe, and later steps only needed them to be known.

use rand::{Rng, RngExt};

use crate::games::minesweeper::grid::Cells;
use crate::games::minesweeper::layout::Layout;
use crate::games::minesweeper::solver::{Deducer, Fact};

/// Filling in more of the board than one cell in this many would leave a visible lump of mines.
const CELLS_PER_FILLED: usize = 20;

/// The unknown cells of one kind, mines or safe.
#[derive(Default)]
struct Pool {
    /// Also cells that have since become known, which are dropped as they are drawn.
    cells: Vec<usize>,
    unknown: usize,
}

pub(super) struct Attempt<'a> {
    layout: Layout,
    rng: &'a mut dyn Rng,
    deducer: Deducer,
    mines: Pool,
    safe: Pool,
    /// The share of the board that is mines.
    density: f64,
    /// The shown numbers that have not yet been tried as a place to mend.
    numbers: Vec<usize>,
    /// The sets of known mines that may be taken away, and may border on unknown cells.
    walls: Vec<Cells>,
    /// Those that turned out not to.
    spares: Vec<Cells>,
}

impl<'a> Attempt<'a> {
    /// The layout, changed so that it needs no guess, or `None` if this run found no way.
    /// The first cell must be a zero, and stays one.
    pub(super) fn run(layout: Layout, first: usize, rng: &'a mut dyn Rng) -> Option<Layout> {
        let mut attempt = Self::new(layout, rng);
        attempt.open(first);
        attempt.deduce();
        while attempt.safe.unknown > 0 {
            if let Some((cells, mine)) = attempt.choose_stall() {
                attempt.make_all(cells, mine);
            } else {
                let mines = attempt.choose_wall().or_else(|| attempt.choose_spare())?;
                attempt.take_away(mines);
            }
            attempt.deduce();
        }
        Some(attempt.layout)
    }

    fn new(layout: Layout, rng: &'a mut dyn Rng) -> Self {
        let grid = layout.grid;
        let (mines, safe): (Vec<_>, Vec<_>) =
            (0..grid.area()).partition(|cell| layout.mines[*cell]);
        Self {
            layout,
            rng,
            deducer: Deducer::new(grid),
            density: mines.len() as f64 / grid.area() as f64,
            mines: Pool { unknown: mines.len(), cells: mines },
            safe: Pool { unknown: safe.len(), cells: safe },
            numbers: Vec::new(),
            walls: Vec::new(),
            spares: Vec::new(),
        }
    }

    fn open(&mut self, cell: usize) {
        let neighbours = self.layout.grid.neighbours(cell);
        let number = neighbours.iter().map(|next| u8::from(self.layout.mines[*next])).sum();
        self.deducer.show(cell, number);
        self.numbers.push(cell);
        self.safe.unknown -= 1;
    }

    fn deduce(&mut self) {
        while let Some(finding) = self.deducer.deduce() {
            self.mines.unknown -= finding.mines.len();
            if finding.safe.is_empty() {
                self.walls.push(finding.mines);
            }
            finding.safe.into_iter().for_each(|cell| self.open(cell));
        }
    }

    /// The unknown neighbours of some number, and whether to make them all mines or all safe.
    fn choose_stall(&mut self) -> Option<(Cells, bool)> {
        loop {
            let number = draw(&mut self.numbers, self.rng)?;
            let Some(mines) = self.deducer.missing_around(number) else { continue };
            let cells = self.deducer.unknown_around(number);
            let can_fill = self.mines.unknown >= cells.len();
            let can_empty = self.safe.unknown >= cells.len();
            if can_fill && (!can_empty || self.would_rather_fill(cells.len() - mines)) {
                return Some((cells, true));
            }
            if can_empty {
                return Some((cells, false));
            }
        }
    }

    /// Emptying makes more progress, but alone it would sweep the mines to the far side of the
    /// board. So the denser the unknown cells grow, the more often a small gap is filled instead.
    fn would_rather_fill(&mut self, gap: usize) -> bool {
        let unknown = self.mines.unknown + self.safe.unknown;
        let surplus = self.mines.unknown as f64 / unknown as f64 - self.density;
        gap <= 2 && self.rng.random::<f64>() < (surplus * 20.0).min(0.9)
    }

    /// Known mines that shut unknown cells in.
    fn choose_wall(&mut self) -> Option<Cells> {
        loop {
            let mines = draw(&mut self.walls, self.rng)?;
            let is_wall = mines.iter().any(|mine| !self.deducer.unknown_around(*mine).is_empty());
            if is_wall && mines.len() <= self.safe.unknown {
                return Some(mines);
            }
            self.spares.push(mines);
        }
    }

    /// Known mines with which to fill in the last safe cells, which cannot be reached.
    fn choose_spare(&mut self) -> Option<Cells> {
        let gaps = self.safe.unknown;
        if gaps > self.layout.grid.area() / CELLS_PER_FILLED {
            return None;
        }
        std::iter::from_fn(|| draw(&mut self.spares, self.rng)).find(|mines| mines.len() <= gaps)
    }

    /// Trades with unknown cells elsewhere. The next deduction settles these cells, so the pools
    /// need not list them rightly.
    fn make_all(&mut self, cells: Cells, mine: bool) {
        for cell in cells.filter(|cell| self.layout.mines[cell] != mine) {
            self.flip(cell);
            self.flip_any(mine, &cells);
        }
    }

    /// Moves known mines to unknown cells, and opens the cells where they were.
    fn take_away(&mut self, mines: Cells) {
        for mine in mines {
            self.layout.mines[mine] = false;
            self.deducer.remove_mine(mine);
            self.flip_any(false, &[]);
        }
        self.mines.unknown += mines.len();
        mines.into_iter().for_each(|cell| self.open(cell));
    }

    /// Flips a random unknown cell of one kind. The caller has made sure that there is one.
    fn flip_any(&mut self, mine: bool, except: &[usize]) {
        let (from, to) = match mine {
            true => (&mut self.mines.cells, &mut self.safe.cells),
            false => (&mut self.safe.cells, &mut self.mines.cells),
        };
        let found = std::iter::from_fn(|| draw(from, self.rng))
            .find(|cell| self.deducer.fact(*cell) == Fact::Unknown && !except.contains(cell));
        if let Some(cell) = found {
            to.push(cell);
            self.flip(cell);
        }
    }

    fn flip(&mut self, cell: usize) {
        self.layout.mines[cell] ^= true;
        self.deducer.renumber_around(cell, if self.layout.mines[cell] { 1 } else { -1 });
    }
}

/// Takes an item out at random.
fn draw<T>(items: &mut Vec<T>, rng: &mut dyn Rng) -> Option<T> {
    (!items.is_empty()).then(|| items.swap_remove(rng.random_range(0..items.len())))
}
