//! Four in a row as a [`Game`].

use std::ops::RangeInclusive;

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bitboard::{self, HEIGHT, WIDTH};
use super::{Position, engine};
use crate::rules::{Engine, Game, NoOptions, Outcome, Refusal, Seat, Seats, Viewer};

const COLUMN_FULL: Refusal = Refusal::rule("column_full", "that column is full");

/// A move in four in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum Move {
    /// Drops a disc into column `x`, from 0 at the left.
    Drop { x: usize },
}

impl Move {
    pub(super) const fn onto(cell: u64) -> Self {
        Self::Drop { x: bitboard::column_of(cell) }
    }
}

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Cell {
    pub x: usize,
    pub y: usize,
}

/// A board of four in a row. Seat 0 is x.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Six rows, top first, each of seven of `x`, `o` and `.`.
    pub rows: Vec<String>,
    /// The whole run that won, if one did.
    #[schema(required)]
    pub winning_line: Option<Vec<Cell>>,
    /// For the engine. Nothing in it is secret.
    #[serde(skip)]
    position: Position,
}

impl Game for Position {
    const KIND: &'static str = "fourinarow";
    const NAME: &'static str = "Four in a row";
    const PLAYERS: RangeInclusive<usize> = 2..=2;
    const SECRETS: bool = false;
    const REFUSALS: &'static [&'static str] = &["column_full"];
    const REASONS: &'static [&'static str] = &["line", "board_full"];
    const ENGINE: Option<Engine<Self>> =
        Some(|view, _, level, rng| engine::choose(view.position, level, rng));

    type Options = NoOptions;
    type Move = Move;
    type Event = Move;
    type ShownMove = Move;
    type View = View;

    fn setup(_: &NoOptions, _: usize, _: &mut dyn Rng) -> Self {
        Self::default()
    }

    fn to_move(&self) -> Seats {
        self.mover().into()
    }

    fn check_move(&self, &Move::Drop { x }: &Move) -> Result<(), Refusal> {
        if x < WIDTH { Ok(()) } else { Err(Refusal::off_board(WIDTH, HEIGHT)) }
    }

    fn decide(&self, _: Seat, play: &Move, _: &mut dyn Rng) -> Result<Option<Move>, Refusal> {
        self.check_move(play)?;
        let Move::Drop { x } = *play;
        self.landing(x).map(|_| Some(*play)).ok_or(COLUMN_FULL)
    }

    fn apply(&mut self, _: Seat, &Move::Drop { x }: &Move) {
        if let Some(cell) = self.landing(x) {
            *self = self.after(cell);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if bitboard::has_line(self.other) {
            return Some(Outcome::win(self.mover().other(), "line"));
        }
        (self.empty() == 0).then(|| Outcome::draw("board_full"))
    }

    fn view(&self, _: Viewer) -> View {
        let winning_line = self.winning_run().map(|run| {
            let cells = (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| Cell { x, y }));
            cells.filter(|cell| run & bitboard::cell(cell.x, cell.y) != 0).collect()
        });
        View { rows: self.rows(), winning_line, position: *self }
    }

    fn show_move(play: &Move, _: Seat, _: Viewer) -> Option<Move> {
        Some(*play)
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<Move>> {
        Some(bitboard::each(self.playable()).map(Move::onto).collect())
    }
}
