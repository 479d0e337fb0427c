//! The discs on the board.

use serde::{Deserialize, Serialize};

use super::bitboard::{self, BOARD, BOTTOM, DIRECTIONS, HEIGHT, WIDTH};
use crate::rules::Seat;

/// A game of four in a row. It is written as one string a row, top first, of `x`, `o` and `.`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Position {
    /// The discs of the seat to move.
    pub(super) own: u64,
    /// The discs of the seat that has just moved.
    pub(super) other: u64,
}

impl Position {
    /// How many discs have been dropped.
    pub const fn discs(self) -> u32 {
        (self.own | self.other).count_ones()
    }

    pub const fn mover(self) -> Seat {
        if self.discs().is_multiple_of(2) { Seat::FIRST } else { Seat::SECOND }
    }

    pub(super) const fn empty(self) -> u64 {
        BOARD ^ (self.own | self.other)
    }

    /// The lowest empty cell of each column.
    pub(super) const fn playable(self) -> u64 {
        ((self.own | self.other) + BOTTOM) & BOARD
    }

    /// The cell on which a disc dropped in this column would land.
    pub(super) fn landing(self, x: usize) -> Option<u64> {
        bitboard::each(self.playable() & bitboard::column(x)).next()
    }

    /// The position once the mover has taken a playable cell.
    pub(super) const fn after(self, cell: u64) -> Self {
        Self { own: self.other, other: self.own | cell }
    }

    /// Every cell of a run of four or more, which only the last disc can have made.
    pub(super) fn winning_run(self) -> Option<u64> {
        DIRECTIONS.into_iter().find_map(|step| {
            let starts = bitboard::line_starts(self.other, step);
            (starts != 0).then(|| (0..4).fold(0, |run, nth| run | starts << (nth * step)))
        })
    }

    pub(super) fn rows(self) -> Vec<String> {
        let crosses = if self.mover() == Seat::FIRST { self.own } else { self.other };
        let letter = |cell: u64| match (cell & self.empty(), cell & crosses) {
            (0, 0) => 'o',
            (0, _) => 'x',
            _ => '.',
        };
        (0..HEIGHT).map(|y| (0..WIDTH).map(|x| letter(bitboard::cell(x, y))).collect()).collect()
    }
}

impl From<Position> for Vec<String> {
    fn from(position: Position) -> Self {
        position.rows()
    }
}

impl TryFrom<Vec<String>> for Position {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let [crosses, noughts] = ['x', 'o'].map(|letter| {
            let cells = rows.iter().take(HEIGHT).enumerate().flat_map(|(y, row)| {
                let found = row.match_indices(letter).filter(|(x, _)| *x < WIDTH);
                found.map(move |(x, _)| bitboard::cell(x, y))
            });
            cells.sum::<u64>()
        });
        let position = match crosses.count_ones().checked_sub(noughts.count_ones()) {
            Some(0) => Self { own: crosses, other: noughts },
            Some(1) => Self { own: noughts, other: crosses },
            _ => return Err("x must have as many discs as o, or one more"),
        };
        let is_stacked = (crosses | noughts) & position.empty() << 1 == 0;
        let is_board = is_stacked && position.rows() == rows;
        is_board.then_some(position).ok_or("these rows are not a board of four in a row")
    }
}
