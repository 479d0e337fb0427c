//! The board as plain text, which reads the same on any terminal and in a pipe.

use std::fmt;

use crate::games::tictactoe::{Cell, Mark, Position};

/// From this size on, the labels are repeated on the right and below.
const LARGE: usize = 8;

/// A board with its last move as `[X]` and its winning line as `*X*`.
pub(super) struct Picture<'a> {
    pub(super) position: &'a Position,
    pub(super) last: Option<Cell>,
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.board();
        let size = board.size();
        let winning = self.position.winning_line().unwrap_or_default();
        let letters: String = (0..size).map(|x| format!("  {}", column(x))).collect();
        writeln!(f, "   {letters}")?;
        for y in 0..size {
            let mut row = format!("{:>3} ", y + 1);
            for cell in (0..size).map(|x| Cell { x, y }) {
                let mark = board.at(cell).map_or('.', symbol);
                row.extend(if winning.contains(&cell) {
                    ['*', mark, '*']
                } else if self.last == Some(cell) {
                    ['[', mark, ']']
                } else {
                    [' ', mark, ' ']
                });
            }
            if size >= LARGE {
                writeln!(f, "{row} {}", y + 1)?;
            } else {
                writeln!(f, "{}", row.trim_end())?;
            }
        }
        if size >= LARGE {
            writeln!(f, "   {letters}")?;
        }
        Ok(())
    }
}

/// A cell of the board as the player types it: `a1` is the top left.
pub(super) fn name(cell: Cell) -> String {
    format!("{}{}", column(cell.x), cell.y + 1)
}

pub(super) fn symbol(mark: Mark) -> char {
    mark.letter().to_ascii_uppercase()
}

fn column(x: usize) -> char {
    ('a'..='z').nth(x).unwrap_or('?')
}
