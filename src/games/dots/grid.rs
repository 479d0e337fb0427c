//! A rectangle of lines or boxes, each free or a seat's.

use serde::{Deserialize, Serialize};

use crate::rules::Seat;

/// The most boxes along a side. There is one more line than that.
pub(super) const MAX_BOXES: usize = 10;
const MAX_SIDE: usize = MAX_BOXES + 1;

/// It is written as one string a row, of `.` and seats' digits. It is an array, since the engine
/// copies the game for every move that it tries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub(super) struct Grid {
    width: usize,
    height: usize,
    owners: [[Option<Seat>; MAX_SIDE]; MAX_SIDE],
}

impl Grid {
    pub(super) fn empty(width: usize, height: usize) -> Self {
        let owners = [[None; MAX_SIDE]; MAX_SIDE];
        Self { width: width.min(MAX_SIDE), height: height.min(MAX_SIDE), owners }
    }

    pub(super) const fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub(super) const fn contains(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height
    }

    pub(super) const fn is_taken(&self, x: usize, y: usize) -> bool {
        self.contains(x, y) && self.owners[y][x].is_some()
    }

    pub(super) const fn take(&mut self, x: usize, y: usize, seat: Seat) {
        if self.contains(x, y) {
            self.owners[y][x] = Some(seat);
        }
    }

    /// The x and y of each free place, row by row.
    pub(super) fn free(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        places.filter(|(x, y)| !self.is_taken(*x, *y))
    }

    pub(super) fn rows(&self) -> Vec<String> {
        let letter =
            |owner: &Option<Seat>| owner.map_or('.', |seat| (b'0' + u8::from(seat)).into());
        let rows = self.owners.iter().take(self.height);
        rows.map(|row| row.iter().take(self.width).map(letter).collect()).collect()
    }
}

impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        grid.rows()
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let mut grid = Self::empty(rows.first().map_or(0, String::len), rows.len());
        for (y, row) in rows.iter().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                if let Some(seat) = letter.to_digit(10).and_then(|digit| Seat::new(digit as usize))
                {
                    grid.take(x, y, seat);
                }
            }
        }
        (grid.rows() == rows).then_some(grid).ok_or("these rows are not a grid of dots and boxes")
    }
}
