//! The rules.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::board::{Board, Cover};
use super::grid::Cells;
use super::layout::Layout;
use super::size::Size;
use super::stored::Stored;
use super::{Event, Move, View, no_guess};
use crate::games::{Game, Outcome, Phase, Reason, Refusal, Seat};
use crate::json::Invalid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Rules {
    Standard,
    /// The standard rules, on a board that deduction alone can clear.
    NoGuess,
    /// Flags guard nothing, and a win needs one on every mine.
    Classic,
}

impl Rules {
    fn lets_open(self, cover: Cover) -> bool {
        match cover {
            Cover::Plain | Cover::Question => true,
            Cover::Flag => self == Self::Classic,
            Cover::Open => false,
        }
    }
}

/// A game of Minesweeper, mines and all. A player gets only its [`View`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Minesweeper {
    pub(super) rules: Rules,
    pub(super) board: Board,
    /// The moves that had an effect.
    pub(super) clicks: u32,
}

/// What a move does to the board.
enum Effect {
    Reveal(usize),
    Chord(Cells),
    Mark(usize, Cover),
}

impl Minesweeper {
    pub(super) fn new(size: Size, rules: Rules) -> Self {
        Self { rules, board: Board::new(size), clicks: 0 }
    }

    /// A game under the classic protocol's rules: a flagged cell can be opened, which removes the
    /// flag, and a win needs every mine flagged as well as every safe cell open.
    pub fn classic(width: usize, height: usize, mines: usize) -> Result<Self, Invalid> {
        Ok(Self::new(Size::new(width, height, mines)?, Rules::Classic))
    }

    /// Whether this move is the reveal that lays the mines.
    pub(super) fn lays_mines(&self, play: Move) -> bool {
        !self.board.is_laid() && matches!(self.effect(play), Ok(Some(Effect::Reveal(_))))
    }

    /// Depends only on what the player can see, so that a move with no effect tells nothing.
    fn effect(&self, play: Move) -> Result<Option<Effect>, Refusal> {
        let (grid, (x, y)) = (self.board.grid(), play.point());
        let off_board = Refusal::OffBoard { width: grid.width, height: grid.height };
        let cell = grid.cell_at(x, y).ok_or(off_board)?;
        let cover = self.board.cover(cell);
        let mark = |new| (cover != Cover::Open && cover != new).then_some(Effect::Mark(cell, new));
        Ok(match play {
            Move::Reveal { .. } => self.rules.lets_open(cover).then_some(Effect::Reveal(cell)),
            Move::Chord { .. } => {
                let cells = self.board.chorded(cell);
                (!cells.is_empty()).then_some(Effect::Chord(cells))
            }
            Move::Flag { .. } => mark(Cover::Flag),
            Move::Question { .. } => mark(Cover::Question),
            Move::Clear { .. } => mark(Cover::Plain),
        })
    }

    fn choose_layout(&self, first: usize, rng: &mut dyn Rng) -> Layout {
        match self.rules {
            Rules::Standard | Rules::Classic => Layout::random(self.board.size(), first, rng),
            Rules::NoGuess => no_guess::layout(self.board.size(), first, rng),
        }
    }

    fn open(&mut self, cell: usize) {
        let rules = self.rules;
        self.board.open(cell, |cover| rules.lets_open(cover));
    }
}

impl Game for Minesweeper {
    type Move = Move;
    type Event = Event;
    type View = View;

    fn is_solo(&self) -> bool {
        true
    }

    fn turn(&self) -> Seat {
        Seat::First
    }

    fn decide(&self, play: &Move, rng: &mut dyn Rng) -> Result<Option<Event>, Refusal> {
        let layout = match self.effect(*play)? {
            None => return Ok(None),
            Some(Effect::Reveal(cell)) if !self.board.is_laid() => {
                Some(self.choose_layout(cell, rng))
            }
            Some(_) => None,
        };
        Ok(Some(Event { play: *play, layout }))
    }

    /// Events come back from a store, so one that does not fit this game is ignored.
    fn apply(&mut self, event: &Event) {
        let Ok(Some(effect)) = self.effect(event.play) else { return };
        match (&event.layout, self.lays_mines(event.play)) {
            (Some(layout), true) if layout.fits(self.board.size()) => self.board.lay(layout),
            (None, false) => {}
            _ => return,
        }
        match effect {
            Effect::Reveal(cell) => self.open(cell),
            Effect::Chord(cells) => cells.into_iter().for_each(|cell| self.open(cell)),
            Effect::Mark(cell, cover) => self.board.set_cover(cell, cover),
        }
        self.clicks = self.clicks.saturating_add(1);
    }

    fn outcome(&self) -> Option<Outcome> {
        let (tally, mines) = (self.board.tally(), self.board.size().mines());
        if tally.exploded > 0 {
            return Some(Outcome::Loss { reason: Reason::Mine });
        }
        let is_cleared = tally.cleared + mines == self.board.grid().area();
        let has_flags = self.rules != Rules::Classic || tally.flagged_mines == mines;
        (is_cleared && has_flags)
            .then_some(Outcome::Win { winner: Seat::First, reason: Reason::Cleared })
    }

    fn view(&self, phase: Phase) -> View {
        View::new(&self.board, self.clicks, phase)
    }

    fn is_timed(&self) -> bool {
        self.board.is_laid()
    }
}
