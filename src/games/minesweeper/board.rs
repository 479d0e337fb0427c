//! The true board: the mines, and what lies on each cell.

use super::grid::{Cells, Grid};
use super::layout::Layout;
use super::size::Size;

/// What lies on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    Plain,
    Flag,
    Question,
    Open,
}

/// Totals that would otherwise take a scan of the board on every move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) laid: usize,
    pub(super) cleared: usize,
    pub(super) exploded: usize,
    pub(super) flagged_mines: usize,
}

impl Tally {
    fn total_for(&mut self, mine: bool, cover: Cover) -> Option<&mut usize> {
        match (mine, cover) {
            (false, Cover::Open) => Some(&mut self.cleared),
            (true, Cover::Open) => Some(&mut self.exploded),
            (true, Cover::Flag) => Some(&mut self.flagged_mines),
            _ => None,
        }
    }
}

/// Every cell of a game. Unless its layout was given, it has no mines until the first reveal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    size: Size,
    mines: Vec<bool>,
    covers: Vec<Cover>,
    tally: Tally,
}

impl Board {
    pub(super) fn new(size: Size) -> Self {
        let area = size.grid().area();
        Self::from_cells(size, vec![false; area], vec![Cover::Plain; area])
    }

    /// Both lists must have one entry for each cell.
    pub(super) fn from_cells(size: Size, mines: Vec<bool>, covers: Vec<Cover>) -> Self {
        let mut tally = Tally::default();
        for (mine, cover) in mines.iter().zip(&covers) {
            tally.laid += usize::from(*mine);
            if let Some(total) = tally.total_for(*mine, *cover) {
                *total += 1;
            }
        }
        Self { size, mines, covers, tally }
    }

    pub(super) const fn size(&self) -> Size {
        self.size
    }

    pub(super) const fn grid(&self) -> Grid {
        self.size.grid()
    }

    pub(super) const fn tally(&self) -> Tally {
        self.tally
    }

    pub(super) const fn is_laid(&self) -> bool {
        self.tally.laid > 0
    }

    pub(super) const fn has_open_cell(&self) -> bool {
        self.tally.cleared + self.tally.exploded > 0
    }

    pub(super) fn is_mine(&self, cell: usize) -> bool {
        self.mines[cell]
    }

    pub(super) fn cover(&self, cell: usize) -> Cover {
        self.covers[cell]
    }

    /// How many mines each cell touches.
    pub(super) fn counts(&self) -> Vec<u8> {
        self.grid().counts(&self.mines)
    }

    /// The layout must [fit](Layout::fits).
    pub(super) fn lay(&mut self, layout: &Layout) {
        *self = Self::from_cells(self.size, layout.mines.clone(), std::mem::take(&mut self.covers));
    }

    pub(super) fn set_cover(&mut self, cell: usize, cover: Cover) {
        if let Some(total) = self.tally.total_for(self.mines[cell], self.covers[cell]) {
            *total -= 1;
        }
        if let Some(total) = self.tally.total_for(self.mines[cell], cover) {
            *total += 1;
        }
        self.covers[cell] = cover;
    }

    /// The cells that a chord here opens: none, unless it is an open cell whose flags match its
    /// number.
    pub(super) fn chorded(&self, cell: usize) -> Cells {
        let neighbours = self.grid().neighbours(cell);
        let flags = neighbours.filter(|next| self.covers[next] == Cover::Flag).len();
        let mines = neighbours.filter(|next| self.mines[next]).len();
        if self.covers[cell] != Cover::Open || flags != mines {
            return Cells::default();
        }
        neighbours.filter(|next| matches!(self.covers[next], Cover::Plain | Cover::Question))
    }

    /// Opens a cell, and spreads from every zero to the cells whose cover `gives_way`.
    pub(super) fn open(&mut self, cell: usize, gives_way: impl Fn(Cover) -> bool) {
        // A chord can uncover several mines, but the first one ends the game.
        if self.mines[cell] {
            if self.tally.exploded == 0 {
                self.set_cover(cell, Cover::Open);
            }
            return;
        }
        self.set_cover(cell, Cover::Open);
        let mut opened = vec![cell];
        while let Some(cell) = opened.pop() {
            let neighbours = self.grid().neighbours(cell);
            if neighbours.iter().any(|next| self.mines[*next]) {
                continue;
            }
            for next in neighbours {
                if gives_way(self.covers[next]) {
                    self.set_cover(next, Cover::Open);
                    opened.push(next);
                }
            }
        }
    }
}
