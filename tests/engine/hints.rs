use gridhall::internal::games::tictactoe::Move;
use gridhall::internal::games::tictactoe::engine::{self, HintReason};
use serde_json::json;

use crate::{classic, played};

#[test]
fn a_hint_names_the_move_and_the_strongest_reason_for_it() {
    for (cells, (x, y), reason) in [
        (&[][..], (1, 1), HintReason::HoldsDraw),
        (&[0, 3, 1, 4], (2, 0), HintReason::WinsNow),
        (&[0, 4, 1], (2, 0), HintReason::Blocks),
        (&[0, 4, 8, 2], (0, 2), HintReason::ForcedWin),
        (&[0, 1, 4], (2, 2), HintReason::DelaysLoss),
    ] {
        let hint = engine::hint(&played(classic(3, 3), cells)).unwrap();
        assert_eq!((hint.play, hint.reason, hint.exact), (Move::Place { x, y }, reason, true));
    }
}

#[test]
fn a_hint_that_is_only_a_guess_says_so() {
    let hint = engine::hint(&classic(15, 5)).unwrap();
    assert_eq!((hint.reason, hint.exact), (HintReason::BestFound, false));
}

#[test]
fn a_hint_on_the_wire() {
    assert_eq!(
        json!(engine::hint(&played(classic(3, 3), &[0, 4, 8, 2]))),
        json!({
            "move": {"type": "place", "x": 0, "y": 2},
            "reason": "forced_win",
            "explanation": "This wins within 2 moves, whatever your opponent does.",
            "exact": true,
        })
    );
}
