//! A move, and why it is the one to play.

use serde::Serialize;
use utoipa::ToSchema;

use super::score::Verdict;
use crate::games::tictactoe::Move;

/// The engine's move for the side to play, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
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
/// and this puts it off. `best_found`: nothing is proven, and the search liked this most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum HintReason {
    WinsNow,
    ForcedWin,
    Blocks,
    HoldsDraw,
    DelaysLoss,
    BestFound,
}

impl Hint {
    /// `blocks` is whether the opponent would win on the move's cell, which makes every other move
    /// lose at once.
    pub(super) fn new(play: Move, verdict: Option<Verdict>, blocks: bool) -> Self {
        let (reason, explanation) = match verdict {
            Some(Verdict::Win { plies: 1 }) => (HintReason::WinsNow, "This wins the game.".into()),
            Some(Verdict::Win { plies }) => {
                let moves = plies.div_ceil(2);
                let text = format!("This wins within {moves} moves, whatever your opponent does.");
                (HintReason::ForcedWin, text)
            }
            Some(Verdict::Loss { .. }) => (
                HintReason::DelaysLoss,
                "Your opponent can force a win, so this plays for time.".into(),
            ),
            _ if blocks => {
                (HintReason::Blocks, "Your opponent would win by playing there next.".into())
            }
            Some(Verdict::Draw) => (
                HintReason::HoldsDraw,
                "Best play on both sides ends in a draw, and this keeps to it.".into(),
            ),
            None => (
                HintReason::BestFound,
                "This is the most promising move that the search found.".into(),
            ),
        };
        Self { play, reason, explanation, exact: verdict.is_some() || blocks }
    }
}
