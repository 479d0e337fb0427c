//! The options that concern the match and not the game. Every kind for several takes them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::game::Level;
use crate::json::{self, Invalid, Object};

const MOVE_SECONDS: RangeInclusive<u32> = 5..=604_800;
/// Strangers get a clock, so that nobody waits for ever on one who has left.
const STRANGERS_MOVE_SECONDS: u32 = 60;

/// Who takes the other seats: the first accounts to join by id (`invite`), other accounts that ask
/// for the same options (`anyone`), or the `engine`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    #[default]
    Invite,
    Anyone,
    Engine,
}

/// Where the game's creator sits: in the first seat (`me`), the last (`opponent`), or any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum First {
    #[default]
    Me,
    Opponent,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MatchOptions {
    /// The number of seats. By default it is the least that the game takes.
    pub players: usize,
    pub opponent: Opponent,
    /// Null unless the opponent is the engine.
    pub level: Option<Level>,
    pub first: First,
    /// The time for each move. By default it is 60 against `anyone`, and otherwise unlimited.
    #[schema(minimum = 5, maximum = 604_800)]
    pub move_seconds: Option<u32>,
}

/// The options as a client writes them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    players: Option<usize>,
    opponent: Option<Opponent>,
    level: Option<Level>,
    first: Option<First>,
    move_seconds: Option<u32>,
}

impl MatchOptions {
    pub(super) const NAMES: [&str; 5] = ["players", "opponent", "level", "first", "moveSeconds"];

    /// The defaults, for this many players.
    pub fn new(players: usize) -> Self {
        let (opponent, first) = Default::default();
        Self { players, opponent, level: None, first, move_seconds: None }
    }

    /// Reads them from among a game's options, and fills in the defaults.
    pub(super) fn read(given: &Object, counts: &RangeInclusive<usize>) -> Result<Self, Invalid> {
        let Request { players, opponent, level, first, move_seconds } = json::from_object(given)?;
        let players = players.unwrap_or(*counts.start());
        Invalid::unless_within("players", players, counts.clone())?;
        if let Some(seconds) = move_seconds {
            Invalid::unless_within("moveSeconds", seconds, MOVE_SECONDS)?;
        }
        if level.is_some() && opponent.is_none() {
            return Err(Invalid(r#"level is for the engine; add "opponent":"engine""#.into()));
        }
        let opponent = opponent.unwrap_or_default();
        if players == 1 && opponent != Opponent::Invite {
            return Err(Invalid("an opponent needs players of 2 or more".into()));
        }
        let strangers = opponent == Opponent::Anyone;
        // What does not apply is dropped, so that it cannot keep two seekers apart.
        Ok(Self {
            players,
            opponent,
            level: (opponent == Opponent::Engine).then(|| level.unwrap_or_default()),
            first: if strangers { First::Random } else { first.unwrap_or_default() },
            move_seconds: move_seconds.or(strangers.then_some(STRANGERS_MOVE_SECONDS)),
        })
    }

    pub fn is_solo(&self) -> bool {
        self.players == 1
    }

    /// Whether a match on these terms can be ranked: solo, or between strangers on the usual clock.
    pub(super) fn are_stock(&self, counts: &RangeInclusive<usize>) -> bool {
        let is_usual =
            self.opponent == Opponent::Anyone && self.move_seconds == Some(STRANGERS_MOVE_SECONDS);
        self.players == *counts.start() && (self.is_solo() || is_usual)
    }
}
