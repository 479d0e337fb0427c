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

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::board::{Board, Cover};
use super::game::{Minesweeper, Rules};
use super::no_guess;
use super::rows::{read_rows, write_rows};
use super::size::Size;
use crate::json::Invalid;

#[derive(Serialize, Deserialize)]
struct Stored {
    rules: Rules,
    /// How many there are, or will be after the first reveal.
    mines: usize,
    clicks: u32,
    rows: Vec<String>,
}

impl<'de> Deserialize<'de> for Minesweeper {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.try_into().map_err(serde::de::Error::custom)
    }
}

impl Serialize for Minesweeper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { rules, board, clicks } = self;
        let rows = write_rows(board.grid(), |cell| symbol(board.is_mine(cell), board.cover(cell)));
        Stored { rules: *rules, mines: board.size().mines(), clicks: *clicks, rows }
            .serialize(serializer)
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
        let expected = if rules == Rules::Given || board.has_open_cell() { mines } else { 0 };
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
