//! A move, and why it is the one to play.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::tictactoe::Move;

/// The engine's move for the side to play, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = TicTacToeHint)]
pub struct Hint {
    /// The move, ready to be sent back as it is.
    #[serde(rename = "move")]
    pub play: Move,
    pub reason: HintReason,
    /// The reason as one sentence for the player.
    pub explanation: String,
    /// Whether it is proven that no other move leads to a better result.
    pub exact: bool,
}

/// Why a move is suggested.
///
/// `wins_now`: it ends the game. `forced_win`: it wins against any defence. `blocks`: the opponent
/// would win on that cell. `holds_draw`: best play draws from here. `delays_loss`: best play loses,
/// and this lasts longest. `best_found`: nothing is proven, and the search liked this most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = TicTacToeHintReason)]
pub enum HintReason {
    WinsNow,
    ForcedWin,
    Blocks,
    HoldsDraw,
    DelaysLoss,
    BestFound,
}
