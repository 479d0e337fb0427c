//! What every game is built on: the [`Game`] interface, the match around a game, the registry of
//! kinds, the generic engine, the conformance test and tournaments. Nothing here names a particular game.
//!
//! Neither this layer nor the games do I/O, read a clock or have randomness of their own. The time
//! and the generator are arguments, so every game can be replayed and every test repeated.

mod any_game;
mod chance;
mod conformance;
mod game;
mod kind;
mod leaderboard;
mod match_options;
mod matches;
pub mod mcts;
mod outcome;
mod rating;
mod refusal;
mod registry;
mod schema;
mod seat;
pub mod tournament;
mod typed;

pub use any_game::{AnyEvent, AnyGame, AnyMove, Factory, Json, State, StoredGame};
pub use chance::Chance;
pub use conformance::{Violation, check_game};
pub use game::{Engine, Game, Hints, Level, NoOptions, Phase, Viewer};
pub use kind::{GameOptions, Kind, Profile, ScriptId};
pub use leaderboard::{Leaderboard, Measure, Stock, rating_board};
pub use match_options::{Clock, First, MatchOptions, Opponent};
pub use matches::{Action, Match, MatchResult, Occupant, Playable, Status, Verdict};
pub use outcome::Outcome;
pub use rating::{Rating, RatingChange, hundredths};
pub use refusal::Refusal;
pub use registry::Games;
pub use schema::{Schema, Schemas};
pub use seat::{Seat, Seats};
