//! The rules of dots and boxes.

use std::ops::RangeInclusive;

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::grid::{Grid, MAX_BOXES};
use super::moves::{Move, Toward};
use crate::json::Invalid;
use crate::rules::{Game, Outcome, Refusal, Seat, Seats, Viewer};

const LINE_TAKEN: Refusal = Refusal::rule("line_taken", "that line is already drawn");
const SIDES: RangeInclusive<usize> = 2..=MAX_BOXES;

/// The size of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Options {
    /// How many boxes there are across.
    #[schema(minimum = 2, maximum = 10)]
    pub width: usize,
    /// How many boxes there are down.
    #[schema(minimum = 2, maximum = 10)]
    pub height: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { width: 4, height: 4 }
    }
}

/// A board of dots and boxes. In its rows, a character is `.` or the digit of a seat.
#[derive(Debug, Serialize, ToSchema)]
pub struct View {
    /// How many boxes each seat has.
    pub scores: Vec<u8>,
    /// Who drew the line to the right of each dot: `height` + 1 rows of `width` characters.
    pub right: Vec<String>,
    /// Who drew the line down from each dot: `height` rows of `width` + 1 characters.
    pub down: Vec<String>,
    /// Who owns each box: `height` rows of `width` characters.
    pub boxes: Vec<String>,
}

/// A game of dots and boxes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dots {
    right: Grid,
    down: Grid,
    boxes: Grid,
    /// Kept as well as `boxes`, so that the engine need not count them after every move.
    scores: [u8; Seat::MAX_COUNT],
    players: usize,
    /// The seats that have not left.
    playing: Seats,
    turn: Seat,
}

impl Dots {
    const fn lines(&self, toward: Toward) -> &Grid {
        match toward {
            Toward::Right => &self.right,
            Toward::Down => &self.down,
        }
    }

    const fn is_enclosed(&self, x: usize, y: usize) -> bool {
        self.right.is_taken(x, y)
            && self.right.is_taken(x, y + 1)
            && self.down.is_taken(x, y)
            && self.down.is_taken(x + 1, y)
    }

    fn pass_turn(&mut self) {
        self.turn = self.playing.after(self.turn).unwrap_or(self.turn);
    }
}

impl Game for Dots {
    const KIND: &'static str = "dots";
    const NAME: &'static str = "Dots and boxes";
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const SECRETS: bool = false;
    const REFUSALS: &'static [&'static str] = &["line_taken"];
    const REASONS: &'static [&'static str] = &["most_boxes"];

    type Options = Options;
    type Move = Move;
    type Event = Move;
    type ShownMove = Move;
    type View = View;

    fn check_options(options: &Options, _: usize) -> Result<(), Invalid> {
        Invalid::unless_within("width", options.width, SIDES)?;
        Invalid::unless_within("height", options.height, SIDES)
    }

    fn setup(&Options { width, height }: &Options, players: usize, _: &mut dyn Rng) -> Self {
        Self {
            right: Grid::empty(width, height + 1),
            down: Grid::empty(width + 1, height),
            boxes: Grid::empty(width, height),
            scores: [0; Seat::MAX_COUNT],
            players,
            playing: Seats::all(players),
            turn: Seat::FIRST,
        }
    }

    fn to_move(&self) -> Seats {
        self.turn.into()
    }

    fn check_move(&self, &Move::Draw { x, y, toward }: &Move) -> Result<(), Refusal> {
        let lines = self.lines(toward);
        if lines.contains(x, y) {
            return Ok(());
        }
        let (width, height) = lines.size();
        let way = if toward == Toward::Right { "to the right" } else { "down" };
        let bounds = format!("x must be below {width} and y below {height}");
        Err(Refusal::new("off_board", format!("that line is off the board: going {way}, {bounds}")))
    }

    fn decide(&self, _: Seat, play: &Move, _: &mut dyn Rng) -> Result<Option<Move>, Refusal> {
        self.check_move(play)?;
        let Move::Draw { x, y, toward } = *play;
        if self.lines(toward).is_taken(x, y) { Err(LINE_TAKEN) } else { Ok(Some(*play)) }
    }

    fn apply(&mut self, seat: Seat, &Move::Draw { x, y, toward }: &Move) {
        let (lines, other_side) = match toward {
            Toward::Right => (&mut self.right, y.checked_sub(1).map(|y| (x, y))),
            Toward::Down => (&mut self.down, x.checked_sub(1).map(|x| (x, y))),
        };
        lines.take(x, y, seat);
        let score_before = self.scores[seat.index()];
        for (x, y) in [Some((x, y)), other_side].into_iter().flatten() {
            if self.is_enclosed(x, y) {
                self.boxes.take(x, y, seat);
                self.scores[seat.index()] += 1;
            }
        }
        if self.scores[seat.index()] == score_before {
            self.pass_turn();
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let (width, height) = self.boxes.size();
        let taken: usize = self.scores.iter().copied().map(usize::from).sum();
        // A seat that left is last, so the engine does not go on racing it.
        let score = |seat: Seat| self.playing.contains(seat).then_some(self.scores[seat.index()]);
        (taken == width * height)
            .then(|| Outcome::by_score(Seats::all(self.players).iter().map(score), "most_boxes"))
    }

    fn view(&self, _: Viewer) -> View {
        View {
            scores: self.scores.into_iter().take(self.players).collect(),
            right: self.right.rows(),
            down: self.down.rows(),
            boxes: self.boxes.rows(),
        }
    }

    fn show_move(play: &Move, _: Seat, _: Viewer) -> Option<Move> {
        Some(*play)
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        for toward in [Toward::Right, Toward::Down] {
            moves.extend(self.lines(toward).free().map(|(x, y)| Move::Draw { x, y, toward }));
        }
        Some(moves)
    }

    /// Its lines and boxes stay on the board.
    fn leave(&mut self, seat: Seat) -> bool {
        self.playing = self.playing.without(seat);
        if self.turn == seat {
            self.pass_turn();
        }
        true
    }
}
