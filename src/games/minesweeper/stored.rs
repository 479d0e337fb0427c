//! The stored form of a game. Saved games outlive releases, so this format may only gain fields.
//!
//! ```json
//! {"rules":"standard","mines":2,"clicks":2,"rows":["...F#","...#*"]}
//! ```
//!
//! |      | covered | red flag | question mark | open |
//! |------|---------|----------|---------------|------|
//! | safe | `#`     | `f`      | `q`           | `.`  |
//! | mine | `*`     | `F`      | `Q`           | `X`  |
//!
//! Whatever follows from these, such as the numbers and the outcome, is left out, so it can never
//! disagree with them.

use serde::{Deserialize, Serialize};

use super::Minesweeper;
use super::board::{Board, Cover};
use super::game::Rules;
use super::grid::Grid;
use super::no_guess;
use super::size::Size;
use crate::json::Invalid;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    rules: Rules,
    /// How many there are, or will be after the first reveal.
    mines: usize,
    clicks: u32,
    rows: Vec<String>,
}

impl From<Minesweeper> for Stored {
    fn from(Minesweeper { rules, board, clicks }: Minesweeper) -> Self {
        let rows = write_rows(board.grid(), |cell| symbol(board.is_mine(cell), board.cover(cell)));
        Self { rules, mines: board.size().mines(), clicks, rows }
    }
}

impl TryFrom<Stored> for Minesweeper {
    type Error = Invalid;

    fn try_from(Stored { rules, mines, clicks, rows }: Stored) -> Result<Self, Invalid> {
        let (grid, cells) = read_rows(&rows, meaning)?;
        let size = Size::new(grid.width, grid.height, mines)?;
        let (is_mine, covers) = cells.into_iter().unzip();
        let board = Board::from_cells(size, is_mine, covers);
        let tally = board.tally();
        let expected = if tally.cleared + tally.exploded == 0 { 0 } else { mines };
        if tally.laid != expected {
            return Err(Invalid(format!("the rows hold {} mines, not {expected}", tally.laid)));
        }
        if tally.exploded > 1 {
            return Err(Invalid("more than one mine has gone off".into()));
        }
        if rules == Rules::NoGuess && !board.is_laid() {
            no_guess::check(size)?;
        }
        Ok(Self { rules, board, clicks })
    }
}

const fn symbol(mine: bool, cover: Cover) -> char {
    match (mine, cover) {
        (false, Cover::Plain) => '#',
        (false, Cover::Flag) => 'f',
        (false, Cover::Question) => 'q',
        (false, Cover::Open) => '.',
        (true, Cover::Plain) => '*',
        (true, Cover::Flag) => 'F',
        (true, Cover::Question) => 'Q',
        (true, Cover::Open) => 'X',
    }
}

const fn meaning(symbol: u8) -> Option<(bool, Cover)> {
    Some(match symbol {
        b'#' => (false, Cover::Plain),
        b'f' => (false, Cover::Flag),
        b'q' => (false, Cover::Question),
        b'.' => (false, Cover::Open),
        b'*' => (true, Cover::Plain),
        b'F' => (true, Cover::Flag),
        b'Q' => (true, Cover::Question),
        b'X' => (true, Cover::Open),
        _ => return None,
    })
}

/// One string for each row, and one character for each cell.
pub(super) fn write_rows(grid: Grid, symbol: impl Fn(usize) -> char) -> Vec<String> {
    let row = |y| (y * grid.width..(y + 1) * grid.width).map(&symbol).collect();
    (0..grid.height).map(row).collect()
}

/// The reverse of [`write_rows`]. Errors quote no cell, since they may be logged or shown.
pub(super) fn read_rows<T>(
    rows: &[String],
    meaning: impl Fn(u8) -> Option<T>,
) -> Result<(Grid, Vec<T>), Invalid> {
    let grid = Grid { width: rows.first().map_or(0, String::len), height: rows.len() };
    if rows.iter().any(|row| row.len() != grid.width) {
        return Err(Invalid("the rows differ in length".into()));
    }
    let mut cells = Vec::with_capacity(grid.area());
    for row in rows {
        for symbol in row.bytes() {
            cells.push(meaning(symbol).ok_or_else(|| Invalid("a cell is unreadable".into()))?);
        }
    }
    Ok((grid, cells))
}
