//! Geometry. A cell is its index, counted row by row from the top left.

use std::ops::Deref;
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

    pub(super) fn neighbour_count(self, cell: usize) -> u8 {
        let (x, y) = self.point(cell);
        let span = |at: usize, side: usize| 1 + u8::from(at > 0) + u8::from(at + 1 < side);
        span(x, self.width) * span(y, self.height) - 1
    }

    /// The cells that can share a neighbour with this one, itself included.
    pub(super) fn within_two(self, cell: usize) -> impl Iterator<Item = usize> {
        let (x, y) = self.point(cell);
        let (left, right) = (x.saturating_sub(2), self.width.min(x + 3));
        let rows = y.saturating_sub(2)..self.height.min(y + 3);
        rows.flat_map(move |row| row * self.width + left..row * self.width + right)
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

/// At most eight indexes, such as some of one cell's neighbours, kept off the heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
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
        self.iter().copied().filter(|cell| keep(*cell)).collect()
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut all = Self::default();
        cells.into_iter().for_each(|cell| all.push(cell));
        all
    }
}

impl Deref for Cells {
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
