//! What a player asks for, and what the history keeps of it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::layout::Layout;

/// A move on the cell in column `x` and row `y`, both from 0. Marks are set, not toggled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum Move {
    /// Opens a covered cell, unless a red flag guards it.
    Reveal { x: usize, y: usize },
    /// On an open number with exactly that many red flags around it, opens its other neighbours.
    Chord { x: usize, y: usize },
    /// Puts a red flag on a covered cell.
    Flag { x: usize, y: usize },
    /// Puts a question mark on a covered cell.
    Question { x: usize, y: usize },
    /// Takes the mark off a covered cell.
    Clear { x: usize, y: usize },
}

impl Move {
    /// The column and the row.
    pub const fn point(self) -> (usize, usize) {
        match self {
            Self::Reveal { x, y }
            | Self::Chord { x, y }
            | Self::Flag { x, y }
            | Self::Question { x, y }
            | Self::Clear { x, y } => (x, y),
        }
    }
}

/// A move that had an effect. The first reveal's holds the mines, so it is a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    #[serde(rename = "move")]
    pub(super) play: Move,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) layout: Option<Layout>,
}
