//! Where the mines are.

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::rows::{read_rows, write_rows};
use super::size::Size;
use crate::json::Invalid;

/// Which cells hold a mine. It is stored as rows, with `*` for a mine and `.` for none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub(super) struct Layout {
    pub(super) grid: Grid,
    pub(super) mines: Vec<bool>,
}

impl Layout {
    /// Any layout, each as likely as the next, that spares the first cell, and its neighbours too
    /// if the mines fit elsewhere.
    pub(super) fn random(size: Size, first: usize, rng: &mut dyn Rng) -> Self {
        let grid = size.grid();
        let neighbours = grid.neighbours(first);
        let has_room = size.mines() + neighbours.len() < grid.area();
        let is_spared = |cell: &usize| *cell == first || has_room && neighbours.contains(cell);
        let mut sites: Vec<usize> = (0..grid.area()).filter(|cell| !is_spared(cell)).collect();
        let mut mines = vec![false; grid.area()];
        for site in sites.partial_shuffle(rng, size.mines()).0 {
            mines[*site] = true;
        }
        Self { grid, mines }
    }

    pub(super) fn fits(&self, size: Size) -> bool {
        self.grid == size.grid() && self.mines.iter().filter(|mine| **mine).count() == size.mines()
    }
}

impl From<Layout> for Vec<String> {
    fn from(layout: Layout) -> Self {
        write_rows(layout.grid, |cell| if layout.mines[cell] { '*' } else { '.' })
    }
}

impl TryFrom<Vec<String>> for Layout {
    type Error = Invalid;

    fn try_from(rows: Vec<String>) -> Result<Self, Invalid> {
        let (grid, mines) = read_rows(&rows, |symbol| match symbol {
            b'*' => Some(true),
            b'.' => Some(false),
            _ => None,
        })?;
        Ok(Self { grid, mines })
    }
}
