use gridhall::Game;
use gridhall::internal::games::minesweeper::{Minesweeper, Options};
use serde_json::json;

use crate::field::resolve;

#[test]
fn options_are_filled_in_and_can_be_stored_or_sent_back() {
    let cases = [
        (json!({}), json!("beginner"), [9, 9, 10], false),
        (json!({"preset": "intermediate"}), json!("intermediate"), [16, 16, 40], false),
        (json!({"preset": "expert", "noGuess": true}), json!("expert"), [30, 16, 99], true),
        (json!({"width": 9, "height": 9, "mines": 10}), json!(null), [9, 9, 10], false),
    ];
    for (request, preset, [width, height, mines], no_guess) in cases {
        let options = resolve(request).unwrap();
        let shown = json!({
            "preset": preset, "width": width, "height": height, "mines": mines, "noGuess": no_guess,
        });
        assert_eq!(json!(options), shown);
        let is_stock = Minesweeper::stock().iter().any(|stock| stock.options == options);
        assert_eq!(is_stock, !preset.is_null());
        assert_eq!(serde_json::from_value::<Options>(shown.clone()).unwrap(), options);
        assert_eq!(resolve(shown), Ok(options));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let sized = |width, height, mines| json!({"width": width, "height": height, "mines": mines});
    let no_guess = |width, height, mines| json!({"width": width, "height": height, "mines": mines, "noGuess": true});
    let cases = [
        (json!({"preset": "expert", "mines": 99}), "either preset or width, height and mines"),
        (json!({"preset": "expert", "width": 9, "height": 9, "mines": 10}), "either preset or"),
        (json!({"mines": 5}), "width is missing"),
        (json!({"width": 5, "mines": 5}), "height is missing"),
        (json!({"width": 5, "height": 5}), "mines is missing"),
        (json!({"preset": "hard"}), "preset: unknown variant `hard`"),
        (sized(201, 9, 1), "width must be 1 to 200, not 201"),
        (sized(9, u64::MAX, 1), "height must be 1 to 200"),
        (sized(1, 1, 1), "at least two cells"),
        (sized(9, 9, 0), "mines must be 1 to 80 on a 9x9 board, not 0"),
        (no_guess(30, 4, 1), "noGuess needs a width and height of 5 or more"),
        (no_guess(30, 16, 193), "noGuess allows at most 192 mines on a 30x16 board, not 193"),
    ];
    for (request, cause) in cases {
        let refusal = resolve(request).unwrap_err().0;
        assert!(refusal.contains(cause), "{refusal}");
    }
}
