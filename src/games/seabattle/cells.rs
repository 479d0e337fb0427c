//! Sets of a sea's cells.

use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};

/// A sea is this many cells wide and high.
pub const SIDE: usize = 10;

/// A set of cells, one bit each, row by row. It is stored as two numbers, since few readers of JSON
/// take one of 100 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "[u64; 2]", from = "[u64; 2]")]
pub struct Cells(u128);

impl Cells {
    pub const NONE: Self = Self(0);
    const ALL: Self = Self((1 << (SIDE * SIDE)) - 1);

    /// The set of this one cell, if it is on the board.
    pub fn at(x: usize, y: usize) -> Option<Self> {
        (x < SIDE && y < SIDE).then(|| Self(1 << (y * SIDE + x)))
    }

    pub fn contains(self, x: usize, y: usize) -> bool {
        Self::at(x, y).is_some_and(|cell| self.overlaps(cell))
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The x and y of each cell, row by row.
    pub fn iter(mut self) -> impl Iterator<Item = (usize, usize)> {
        std::iter::from_fn(move || {
            let index = self.0.trailing_zeros() as usize;
            self.0 &= self.0.checked_sub(1)?;
            Some((index % SIDE, index / SIDE))
        })
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Cells {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0) & Self::ALL
    }
}

impl FromIterator<Self> for Cells {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl From<Cells> for [u64; 2] {
    fn from(Cells(bits): Cells) -> Self {
        [(bits >> 64) as u64, bits as u64]
    }
}

impl From<[u64; 2]> for Cells {
    fn from([high, low]: [u64; 2]) -> Self {
        Self(u128::from(high) << 64 | u128::from(low)) & Self::ALL
    }
}
