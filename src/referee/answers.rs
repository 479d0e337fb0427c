//! A bot's answers, and the tree of positions that they open to an opponent.
//!
//! The tree is walked for every message, so positions are a few integers here.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::games::tictactoe::{Board, Mark};

const CELLS: u8 = 9;
const BOARDS: usize = 3_usize.pow(CELLS as u32);
/// What each cell is worth in a board's number.
const PLACES: [usize; CELLS as usize] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];
const FULL: u16 = (1 << CELLS) - 1;

/// For each set of cells, whether it holds three in a row.
static HAS_LINE: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let board = |set| {
        Board::from_marks((0..CELLS).map(|cell| holds(set, cell).then_some(Mark::X)).collect())
    };
    (0..=FULL).map(|set| board(set).is_some_and(|board| board.line(3).is_some())).collect()
});

const fn holds(set: u16, cell: u8) -> bool {
    set >> cell & 1 == 1
}

/// The cells of a set, lowest first.
struct Cells(u16);

impl Iterator for Cells {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let lowest = self.0.trailing_zeros() as u8;
        self.0 &= self.0.checked_sub(1)?;
        Some(lowest)
    }
}

/// A position that play has reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    /// The board in base 3, with 1 for x and 2 for o.
    number: usize,
    /// The cells of the side to move, and of the side that has just moved.
    mover: u16,
    other: u16,
}

impl Spot {
    pub(super) fn after(moves: &[u8]) -> Self {
        moves.iter().fold(Self::default(), |spot, cell| spot.play(*cell))
    }

    /// The positions in which a bot can first be asked, each with the referee's opening, if any.
    pub(super) fn openings() -> impl Iterator<Item = (Option<u8>, Self)> {
        let empty = Self::default();
        empty.moves().map(|(cell, spot)| (Some(cell), spot)).chain([(None, empty)])
    }

    /// Each legal move, and where it leads.
    pub(super) fn moves(self) -> impl Iterator<Item = (u8, Self)> {
        self.free().map(move |cell| (cell, self.play(cell)))
    }

    fn free(self) -> Cells {
        Cells(if self.is_over() { 0 } else { FULL & !(self.mover | self.other) })
    }

    fn play(self, cell: u8) -> Self {
        let digit = if self.mover.count_ones() == self.other.count_ones() { 1 } else { 2 };
        let number = self.number + digit * PLACES[usize::from(cell)];
        Self { number, mover: self.other, other: self.mover | 1 << cell }
    }

    fn is_over(self) -> bool {
        self.mover | self.other == FULL || HAS_LINE[usize::from(self.other)]
    }
}

/// For each board, the set of cells that the bot has played there.
///
/// It is written as the answered boards, with `*` on each answer: `x...*....` is a centre reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Answers(Vec<u16>);

impl Default for Answers {
    fn default() -> Self {
        Self(vec![0; BOARDS])
    }
}

impl Answers {
    /// Says whether the answer is a new one.
    pub(super) fn add(&mut self, asked: Spot, cell: u8) -> bool {
        let known = &mut self.0[asked.number];
        let is_new = !holds(*known, cell);
        *known |= 1 << cell;
        is_new
    }

    pub(super) fn answered(&self) -> usize {
        self.0.iter().filter(|answers| **answers != 0).count()
    }

    /// How many positions an opponent can reach, given these answers, that have none.
    pub(super) fn unanswered(&self) -> usize {
        let mut frontier: Vec<_> = Spot::openings().map(|(_, spot)| spot).collect();
        let (mut seen, mut unanswered) = (vec![false; BOARDS], 0);
        while let Some(spot) = frontier.pop() {
            if spot.is_over() || std::mem::replace(&mut seen[spot.number], true) {
                continue;
            }
            let given = self.0[spot.number];
            unanswered += usize::from(given == 0);
            frontier.extend(
                Cells(given).flat_map(|cell| spot.play(cell).moves()).map(|(_, asked)| asked),
            );
        }
        unanswered
    }

    /// Whether none is unanswered, found without counting.
    pub(super) fn are_complete(&self) -> bool {
        let mut prospects = self.prospects();
        Spot::openings().all(|(_, spot)| prospects.of(spot) == 0.0)
    }

    pub(super) fn prospects(&self) -> Prospects<'_> {
        Prospects { answers: &self.0, seen: vec![false; BOARDS], chances: vec![0.0; BOARDS] }
    }
}

/// A walk over the positions in which the bot is to move, which works each out once.
pub(super) struct Prospects<'a> {
    answers: &'a [u16],
    seen: Vec<bool>,
    chances: Vec<f32>,
}

impl Prospects<'_> {
    /// The referee's chance of leading the bot from here to an unanswered position, if the bot
    /// picks evenly among its known answers.
    pub(super) fn of(&mut self, spot: Spot) -> f32 {
        if !std::mem::replace(&mut self.seen[spot.number], true) && !spot.is_over() {
            self.chances[spot.number] = match self.answers[spot.number] {
                0 => 1.0,
                given => {
                    Cells(given).map(|cell| self.best_reply(spot.play(cell))).sum::<f32>()
                        / given.count_ones() as f32
                }
            };
        }
        self.chances[spot.number]
    }

    fn best_reply(&mut self, answered: Spot) -> f32 {
        let mut best = 0.0;
        for cell in answered.free() {
            best = self.of(answered.play(cell)).max(best);
            if best >= 1.0 {
                break;
            }
        }
        best
    }
}

impl From<Answers> for String {
    fn from(Answers(answers): Answers) -> Self {
        let draw = |(number, given): (usize, &u16)| -> Self {
            let letter = |cell: u8| match number / PLACES[usize::from(cell)] % 3 {
                1 => 'x',
                2 => 'o',
                _ if holds(*given, cell) => '*',
                _ => '.',
            };
            (0..CELLS).map(letter).collect()
        };
        answers
            .iter()
            .enumerate()
            .filter(|(_, given)| **given != 0)
            .map(draw)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl TryFrom<String> for Answers {
    type Error = &'static str;

    fn try_from(boards: String) -> Result<Self, Self::Error> {
        let mut answers = Self::default();
        for board in boards.split_whitespace() {
            let (mut number, mut given) = (0, 0);
            for (cell, letter) in (0..CELLS).zip(board.chars()) {
                match letter {
                    'x' => number += PLACES[usize::from(cell)],
                    'o' => number += 2 * PLACES[usize::from(cell)],
                    '*' => given |= 1 << cell,
                    '.' => {}
                    _ => return Err("a cell is `x`, `o`, `*` or `.`"),
                }
            }
            answers.0[number] = given;
        }
        Ok(answers)
    }
}
