//! What a game adds to its rules to be offered by the native API.

use rand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Game;
use crate::json::Invalid;

/// A game with options, a shape on the wire, hints and leaderboards.
pub trait Hosted: Game + Sized {
    /// The options as a client writes them: unchecked, and all optional.
    type Request;
    /// The options checked, with their defaults filled in. They are stored, and shown in replies.
    type Options;
    /// A view as replies show it.
    type State;
    type Hint;

    /// Every leaderboard of this game.
    const RANKINGS: &'static [Ranking];

    fn resolve(request: Self::Request) -> Result<Self::Options, Invalid>;

    /// The game before any move.
    fn start(options: &Self::Options) -> Self;

    fn terms(options: &Self::Options) -> Terms;

    fn present(view: &Self::View) -> Self::State;

    /// The move that led to an event, without anything that chance decided.
    fn move_of(event: &Self::Event) -> Self::Move;

    /// Whether deciding this move may take a search, and so needs a thread of its own.
    fn is_costly(&self, _play: &Self::Move) -> bool {
        false
    }

    /// The best move and why, or `None` once the game is over. This may take a search.
    fn hint(view: &Self::View) -> Option<Self::Hint>;

    /// The engine's move, in a game that has an engine. This may take a search.
    fn engine_move(_view: &Self::View, _level: Level, _rng: &mut dyn Rng) -> Option<Self::Move> {
        None
    }

    /// The leaderboard on which this ranked game counts, asked once it has finished.
    /// `None` makes it unranked after all.
    fn ranking(&self, options: &Self::Options) -> Option<Ranking>;
}

/// The options that concern the match rather than the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// `None` in a solo game.
    pub opponent: Option<Opponent>,
    pub level: Level,
    pub first: First,
    pub move_seconds: Option<u32>,
    pub ranked: bool,
}

impl Terms {
    pub const fn solo(ranked: bool) -> Self {
        Self { opponent: None, level: Level::Best, first: First::Me, move_seconds: None, ranked }
    }
}

/// Who takes the other seat: the first account to join by id (`invite`), another account that
/// asks for the same options (`anyone`), or the `engine`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    #[default]
    Invite,
    Anyone,
    Engine,
}

/// How well the engine plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    #[default]
    Best,
}

/// Who starts, as the game's creator sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum First {
    #[default]
    Me,
    Opponent,
    Random,
}

/// A leaderboard: its name, and what it measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// A point for each win; the most come first.
    Wins(&'static str),
    /// The best winning time in milliseconds; the least comes first.
    BestTime(&'static str),
}

impl Ranking {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wins(name) | Self::BestTime(name) => name,
        }
    }
}
