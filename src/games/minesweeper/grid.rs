//! Geometry. A cell is its index, counted row by row from the top left.

use std::{array, iter};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Grid {
    pub(super) const fn area(self) -> usize {
        self.width * self.height
    }

    pub(super) fn cell_at(self, x: usize, y: usize) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// A cell's column and row.
    pub(super) const fn point(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub(super) fn neighbours(self, cell: usize) -> Cells {
        let (x, y) = self.point(cell);
        let mut found = Cells::default();
        for row in y.saturating_sub(1)..self.height.min(y + 2) {
            for column in x.saturating_sub(1)..self.width.min(x + 2) {
                if column != x || row != y {
                    found.push(row * self.width + column);
                }
            }
        }
        found
    }

    /// How many mines each cell touches.
    pub(super) fn counts(self, mines: &[bool]) -> Vec<u8> {
        let mut counts = vec![0; self.area()];
        for mine in (0..self.area()).filter(|cell| mines[*cell]) {
            for neighbour in self.neighbours(mine) {
                counts[neighbour] += 1;
            }
        }
        counts
    }
}

/// Some of one cell's neighbours, kept off the heap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    cells: [usize; 8],
    len: usize,
}

impl Cells {
    pub(super) fn push(&mut self, cell: usize) {
        self.cells[self.len] = cell;
        self.len += 1;
    }

    pub(super) fn filter(self, keep: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self::default();
        self.iter().filter(|cell| keep(**cell)).for_each(|cell| kept.push(*cell));
        kept
    }
}

impl std::ops::Deref for Cells {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.cells[..self.len]
    }
}

impl IntoIterator for Cells {
    type Item = usize;
    type IntoIter = iter::Take<array::IntoIter<usize, 8>>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter().take(self.len)
    }
}
