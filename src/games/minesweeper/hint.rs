//! Advice, made from the player's view alone.

use serde::Serialize;
use utoipa::ToSchema;

use super::Move;

/// The best move, and why.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = MinesweeperHint)]
pub struct Hint {
    /// A `reveal`, or a `clear` when a red flag guards the cell to reveal.
    #[serde(rename = "move")]
    pub play: Move,
    pub reason: HintReason,
    /// The reason as one sentence, with cells written as (x, y).
    pub explanation: String,
    /// False when the position was too tangled to count, so that `chances` are estimates.
    /// A chance of 0 or 1 is certain even then.
    pub exact: bool,
    /// Each covered cell's chance of being a mine, to six decimal places, as `chances[y][x]`.
    /// An open cell has null. The player's flags play no part.
    pub chances: Vec<Vec<Option<f64>>>,
}

/// Why a cell is the one to reveal. It is certainly safe unless the reason is `guess`.
///
/// `first_reveal`: no mine is laid yet. `deduction`: one number, or two together, rule a mine out.
/// `enumeration`: no arrangement of the mines that fits the board has one there. `guess`: no cell
/// is known to be safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = MinesweeperHintReason)]
pub enum HintReason {
    FirstReveal,
    Deduction,
    Enumeration,
    Guess,
}
