//! Who plays, and how a game ends.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A place at the table, written as 0 or 1. The first seat starts, and is a solo game's only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH.get(usize::from(number)).copied().ok_or("a seat is 0 or 1")
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "outcome", rename_all = "camelCase")]
pub enum Outcome {
    Win {
        winner: Seat,
        reason: Reason,
    },
    /// Only a solo game is lost with nobody winning.
    Loss {
        reason: Reason,
    },
    Draw {
        reason: Reason,
    },
    /// The game never started.
    Aborted {
        reason: Reason,
    },
}

impl Outcome {
    pub const fn winner(self) -> Option<Seat> {
        match self {
            Self::Win { winner, .. } => Some(winner),
            Self::Loss { .. } | Self::Draw { .. } | Self::Aborted { .. } => None,
        }
    }
}

/// Why a game ended.
///
/// `line`: enough marks in a row. `board_full`: no cell is left. `blocked`: the loser had no slide.
/// `slide_limit`: too many slides. `cleared`: every safe cell is open. `mine`: one went off.
/// `resigned`: a player gave up. `timeout`: a move's deadline passed. `abandoned`: the owner of a
/// waiting game left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Line,
    BoardFull,
    Blocked,
    SlideLimit,
    Cleared,
    Mine,
    Resigned,
    Timeout,
    Abandoned,
}
