//! A game in progress: what is legal, what a move does, and who has won.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board, Cell, Mark, Rules, Variant};
use crate::rules::{Outcome, Refusal};

pub const CELL_TAKEN: Refusal = Refusal::rule("cell_taken", "that cell is taken");
pub const NOT_YOUR_PIECE: Refusal =
    Refusal::rule("not_your_piece", "that cell does not hold a piece of yours");
pub const NOT_ADJACENT: Refusal = Refusal::rule(
    "not_adjacent",
    "that piece is not one step from the empty cell along a row, column or long diagonal",
);
const MUST_PLACE: Refusal =
    Refusal::rule("wrong_mode", "the board takes a move of type `place` now");
const MUST_SLIDE: Refusal =
    Refusal::rule("wrong_mode", "the board takes a move of type `slide` now");

/// A tic-tac-toe move. `x` is the column and `y` the row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum Move {
    /// Marks an empty cell.
    Place { x: usize, y: usize },
    /// Moves the piece on this cell into the empty one.
    Slide { x: usize, y: usize },
}

impl Move {
    pub const fn cell(self) -> Cell {
        let (Self::Place { x, y } | Self::Slide { x, y }) = self;
        Cell { x, y }
    }
}

/// The type of move that the board takes now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Place,
    Slide,
}

/// A board, its rules, and the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    rules: Rules,
    board: Board,
    to_move: Mark,
    /// How many more slides make a draw, where any number does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slides_left: Option<u32>,
}

impl Position {
    /// The empty board, with x to move.
    pub fn new(rules: Rules) -> Self {
        Self { rules, board: Board::empty(rules.size()), to_move: Mark::X, slides_left: None }
    }

    /// Any board of the rules' size, whether or not play could reach it.
    pub fn from_board(rules: Rules, board: Board, to_move: Mark) -> Option<Self> {
        (board.size() == rules.size()).then_some(Self { rules, board, to_move, slides_left: None })
    }

    /// Makes the game a draw after this many slides.
    pub fn with_slide_limit(self, slides: u32) -> Self {
        Self { slides_left: Some(slides), ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn mover(&self) -> Mark {
        self.to_move
    }

    pub fn slides_left(&self) -> Option<u32> {
        self.slides_left
    }

    pub fn mode(&self) -> Mode {
        if self.gap().is_some() { Mode::Slide } else { Mode::Place }
    }

    /// The move of the current mode that names this cell.
    pub fn move_at(&self, Cell { x, y }: Cell) -> Move {
        match self.mode() {
            Mode::Place => Move::Place { x, y },
            Mode::Slide => Move::Slide { x, y },
        }
    }

    /// Every legal move, row by row; none once the game is over.
    pub fn moves(&self) -> Vec<Move> {
        if self.ending().is_some() {
            return Vec::new();
        }
        match self.gap() {
            Some(gap) => self.sliders(gap).map(|Cell { x, y }| Move::Slide { x, y }).collect(),
            None => self.board.free_cells().map(|Cell { x, y }| Move::Place { x, y }).collect(),
        }
    }

    /// The position after a move.
    pub fn after(&self, play: Move) -> Result<Self, Refusal> {
        if self.ending().is_some() {
            return Err(Refusal::GAME_OVER);
        }
        self.check(play)?;
        let mut next = self.clone();
        next.make(play);
        Ok(next)
    }

    /// Makes a move that is known to be legal.
    pub fn make(&mut self, play: Move) {
        match self.gap() {
            Some(gap) => {
                self.board.set(play.cell(), None);
                self.board.set(gap, Some(self.to_move));
                self.slides_left = self.slides_left.map(|left| left.saturating_sub(1));
            }
            None => self.board.set(play.cell(), Some(self.to_move)),
        }
        self.to_move = self.to_move.other();
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Outcome> {
        if let Some((mark, _)) = self.board.line(self.rules.win_length()) {
            return Some(Outcome::win(mark.seat(), "line"));
        }
        match self.gap() {
            Some(gap) if self.sliders(gap).next().is_none() => {
                Some(Outcome::win(self.to_move.other().seat(), "blocked"))
            }
            Some(_) if self.slides_left == Some(0) => Some(Outcome::draw("slide_limit")),
            None if self.board.count(None) == 0 => Some(Outcome::draw("board_full")),
            Some(_) | None => None,
        }
    }

    pub fn winning_line(&self) -> Option<Vec<Cell>> {
        self.board.line(self.rules.win_length()).map(|(_, cells)| cells)
    }

    /// The one empty cell, once pieces slide.
    fn gap(&self) -> Option<Cell> {
        let sliding = self.rules.variant() == Variant::Slide && self.board.count(None) == 1;
        if sliding { self.board.free_cells().next() } else { None }
    }

    fn sliders(&self, gap: Cell) -> impl Iterator<Item = Cell> {
        self.board.cells().filter(move |cell| {
            self.board.at(*cell) == Some(self.to_move) && self.board.are_linked(*cell, gap)
        })
    }

    pub(super) fn check_on_board(&self, cell: Cell) -> Result<(), Refusal> {
        let size = self.board.size();
        self.board.index(cell).map(drop).ok_or_else(|| Refusal::off_board(size, size))
    }

    pub(super) fn check(&self, play: Move) -> Result<(), Refusal> {
        let cell = play.cell();
        self.check_on_board(cell)?;
        match (play, self.gap(), self.board.at(cell)) {
            (Move::Place { .. }, Some(_), _) => Err(MUST_SLIDE),
            (Move::Place { .. }, None, Some(_)) => Err(CELL_TAKEN),
            (Move::Place { .. }, None, None) => Ok(()),
            (Move::Slide { .. }, None, _) => Err(MUST_PLACE),
            (Move::Slide { .. }, _, mark) if mark != Some(self.to_move) => Err(NOT_YOUR_PIECE),
            (Move::Slide { .. }, Some(gap), _) if self.board.are_linked(cell, gap) => Ok(()),
            (Move::Slide { .. }, Some(_), _) => Err(NOT_ADJACENT),
        }
    }
}
