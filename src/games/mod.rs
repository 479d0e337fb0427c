//! The rules. Nothing here does I/O, reads a clock or has randomness of its own: the time and the
//! generator are arguments, so every game can be replayed and every test repeated.

mod contest;
mod hosted;
pub mod minesweeper;
mod outcome;
mod refusal;
mod registry;
mod stopwatch;
pub mod tictactoe;

use rand::Rng;

pub use contest::{Action, Match, Status};
pub use hosted::{First, Hosted, Level, Opponent, Ranking, Terms};
pub use outcome::{Outcome, Reason, Seat};
pub use refusal::Refusal;
pub use registry::{AnyEvent, AnyGame, AnyHint, AnyMove, AnyState, AnyView, Kind, NewGame};

/// The rules of one game. Seats, clocks, pausing and resigning belong to the [`Match`] around it.
pub trait Game {
    /// What a player asks for.
    type Move;
    /// What then happened, with whatever chance decided, so that a replay needs no seed.
    type Event;
    /// What a player may know. Replies, engines and hints are made from this alone.
    type View;

    /// Whether the game has one seat rather than two.
    fn is_solo(&self) -> bool;

    /// The seat to move.
    fn turn(&self) -> Seat;

    /// Judges a move by the seat to move in an unfinished game, and changes nothing.
    /// `None` is a move that is allowed but has no effect.
    fn decide(&self, play: &Self::Move, rng: &mut dyn Rng) -> Result<Option<Self::Event>, Refusal>;

    /// Applies an event that [`decide`](Self::decide) gave for this very state.
    fn apply(&mut self, event: &Self::Event);

    /// How the game ended by its own rules, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// What a player may see. The phase can be `Finished` with no outcome, after a resignation.
    fn view(&self, phase: Phase) -> Self::View;

    /// Whether play has got far enough for the stopwatch to run.
    fn is_timed(&self) -> bool {
        true
    }
}

/// Where the match around a game stands, which decides how much of the game is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Playing,
    Paused,
    Finished { elapsed_ms: u64 },
}
