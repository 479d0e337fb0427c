//! What a board is, and what each move on it is worth, by plain minimax.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use crate::check::lines;

const EMPTY: char = ' ';

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Board([char; 9]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Playable,
    /// The numbers of marks rule out that o moves next.
    WrongTurn,
    /// The numbers fit, but there is a line or no free cell.
    Finished,
}

impl Kind {
    pub fn boards(self) -> &'static [Board] {
        static BY_KIND: LazyLock<[Vec<Board>; 3]> = LazyLock::new(|| {
            let mut by_kind: [Vec<Board>; 3] = Default::default();
            Board::all().for_each(|board| by_kind[board.kind() as usize].push(board));
            by_kind
        });
        &BY_KIND[self as usize]
    }
}

/// Above 0 a forced win, and the higher the sooner. Below 0 a forced loss, and the lower the sooner.
pub(super) type Worth = i8;

type Worths = HashMap<(Board, char), Worth>;

/// The worth to its mover of every position that can arise, whoever began.
static WORTHS: LazyLock<Worths> = LazyLock::new(|| {
    let mut worths = Worths::new();
    for opener in ['x', 'o'] {
        search(Board([EMPTY; 9]), opener, &mut worths);
    }
    worths
});

fn search(board: Board, mover: char, worths: &mut Worths) -> Worth {
    if let Some(known) = worths.get(&(board, mover)) {
        return *known;
    }
    let other = if mover == 'x' { 'o' } else { 'x' };
    let worth = if board.has_line() {
        -1 - board.free().count() as Worth
    } else {
        board.free().map(|cell| -search(board.with(cell, mover), other, worths)).max().unwrap_or(0)
    };
    worths.insert((board, mover), worth);
    worth
}

impl Board {
    /// All 19,683.
    fn all() -> impl Iterator<Item = Self> {
        let digit = |number: usize, place: usize| number / 3_usize.pow(place as u32) % 3;
        (0..3_usize.pow(9))
            .map(move |number| Self(std::array::from_fn(|at| [EMPTY, 'x', 'o'][digit(number, at)])))
    }

    fn kind(self) -> Kind {
        let count = |mark| self.0.iter().filter(|at| **at == mark).count();
        if !(count('o')..=count('o') + 1).contains(&count('x')) {
            Kind::WrongTurn
        } else if self.has_line() || count(EMPTY) == 0 {
            Kind::Finished
        } else {
            Kind::Playable
        }
    }

    pub(super) fn free(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |cell| self.0[*cell] == EMPTY)
    }

    pub(super) fn with(mut self, cell: usize, mark: char) -> Self {
        self.0[cell] = mark;
        self
    }

    /// Each of o's moves on a playable board, lowest cell first, with its worth to o.
    pub(super) fn moves(self) -> impl Iterator<Item = (usize, Worth)> {
        self.free().filter_map(move |cell| Some((cell, -WORTHS.get(&(self.with(cell, 'o'), 'x'))?)))
    }

    fn has_line(self) -> bool {
        let marks = lines::all().map(|line| line.map(|cell| self.0[cell]));
        marks.into_iter().any(|[a, b, c]| a != EMPTY && a == b && b == c)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_iter(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_on_the_4520_playable_boards_has_a_worth() {
        let playable = Kind::Playable.boards();
        assert_eq!(playable.len(), 4520);
        assert!(playable.iter().all(|board| board.moves().count() == board.free().count()));
    }

    #[test]
    fn only_the_centre_holds_against_a_corner() {
        let moves = Board([EMPTY; 9]).with(0, 'x').moves();
        assert_eq!(moves.filter(|(_, worth)| *worth >= 0).collect::<Vec<_>>(), [(4, 0)]);
    }
}
