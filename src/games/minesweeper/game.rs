//! The rules.

use std::ops::RangeInclusive;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::board::{Board, Cover};
use super::grid::Cells;
use super::layout::Layout;
use super::size::Size;
use super::statistics::ThreeBv;
use super::{Event, Hint, Move, Options, Preset, View, no_guess};
use crate::json::Invalid;
use crate::rules::{Game, Hints, Outcome, Refusal, Seat, Seats, Stock, Viewer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Rules {
    Standard,
    /// The standard rules, on a board that deduction alone can clear.
    NoGuess,
    /// The standard rules, on mines that were laid before the first reveal.
    Given,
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    fn new(size: Size, rules: Rules) -> Self {
        Self { rules, board: Board::new(size), clicks: 0 }
    }

    /// A game under the classic protocol's rules: a flagged cell can be opened, which removes the
    /// flag, and a win needs every mine flagged as well as every safe cell open.
    pub fn classic(width: usize, height: usize, mines: usize) -> Result<Self, Invalid> {
        Ok(Self::new(Size::new(width, height, mines)?, Rules::Classic))
    }

    /// Whether this move is the reveal that lays the mines.
    fn lays_mines(&self, play: Move) -> bool {
        !self.board.is_laid() && matches!(self.effect(play), Ok(Some(Effect::Reveal(_))))
    }

    fn cell_of(&self, play: Move) -> Result<usize, Refusal> {
        let (grid, (x, y)) = (self.board.grid(), play.point());
        grid.cell_at(x, y).ok_or_else(|| Refusal::off_board(grid.width, grid.height))
    }

    /// Depends only on what the player can see, so that a move with no effect tells nothing.
    fn effect(&self, play: Move) -> Result<Option<Effect>, Refusal> {
        let cell = self.cell_of(play)?;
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
            Rules::NoGuess => no_guess::layout(self.board.size(), first, rng),
            _ => Layout::random(self.board.size(), first, rng),
        }
    }

    fn open(&mut self, cell: usize) {
        let rules = self.rules;
        self.board.open(cell, |cover| rules.lets_open(cover));
    }
}

impl Game for Minesweeper {
    const KIND: &'static str = "minesweeper";
    const NAME: &'static str = "Minesweeper";
    const PLAYERS: RangeInclusive<usize> = 1..=1;
    const SECRETS: bool = true;
    const REASONS: &'static [&'static str] = &["cleared", "mine"];

    type Options = Options;
    type Move = Move;
    type Event = Event;
    type ShownMove = Move;
    type View = View;

    fn setup(options: &Options, _: usize, _: &mut dyn Rng) -> Self {
        let Some(layout) = &options.layout else {
            let rules = if options.no_guess { Rules::NoGuess } else { Rules::Standard };
            return Self::new(options.size, rules);
        };
        let mut game = Self::new(options.size, Rules::Given);
        game.board.lay(layout);
        game
    }

    fn to_move(&self) -> Seats {
        Seat::FIRST.into()
    }

    fn check_move(&self, play: &Move) -> Result<(), Refusal> {
        self.cell_of(*play).map(drop)
    }

    fn decide(&self, _: Seat, play: &Move, rng: &mut dyn Rng) -> Result<Option<Event>, Refusal> {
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
    fn apply(&mut self, _: Seat, event: &Event) {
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
            return Some(Outcome::loss("mine"));
        }
        let is_cleared = tally.cleared + mines == self.board.grid().area();
        let has_flags = self.rules != Rules::Classic || tally.flagged_mines == mines;
        (is_cleared && has_flags).then_some(Outcome::win(Seat::FIRST, "cleared"))
    }

    fn view(&self, viewer: Viewer) -> View {
        View::new(&self.board, self.clicks, viewer.phase)
    }

    fn show_move(event: &Event, _: Seat, _: Viewer) -> Option<Move> {
        Some(event.play)
    }

    fn hints() -> Option<Hints<Self>> {
        Some(Hints::new(|view, _| Hint::new(view)))
    }

    fn stock() -> Vec<Stock<Options>> {
        [false, true].map(|no_guess| Preset::ALL.map(|preset| preset.stock(no_guess))).concat()
    }

    fn counts(&self) -> bool {
        let preset = Preset::ALL.into_iter().find(|preset| preset.size() == self.board.size());
        preset
            .is_some_and(|preset| ThreeBv::of(&self.board).total >= preset.least_ranked_three_bv())
    }

    fn is_timed(&self) -> bool {
        self.board.has_open_cell()
    }

    fn is_costly(&self, play: &Move) -> bool {
        self.rules == Rules::NoGuess && self.lays_mines(*play)
    }
}
