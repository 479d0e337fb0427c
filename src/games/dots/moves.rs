//! A line to draw.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A move in dots and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum Move {
    /// Draws the line from the dot (x, y) to the next one. Dots count from 0 at the top left.
    Draw { x: usize, y: usize, toward: Toward },
}

/// The way that a line runs from its dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Toward {
    Right,
    Down,
}
