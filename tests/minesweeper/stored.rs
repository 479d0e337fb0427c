use gridhall::internal::games::minesweeper::Hint;
use gridhall::internal::games::minesweeper::{Event, Minesweeper, Move};
use gridhall::{Game, Seat, Viewer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::field::{Field, LOST, OVER, WON};

#[test]
fn the_stored_form_is_fixed() {
    let text = r##"{"rules":"noGuess","mines":4,"clicks":7,"rows":["#fq.","*FQX"]}"##;
    let field = Field::new(serde_json::from_str(text).unwrap(), 0);
    assert_eq!((field.shown().as_str(), field.game.outcome()), ("#!?2 *F*X", LOST));
    assert_eq!(serde_json::to_string(&field.game).unwrap(), text);

    let mut field = Field::custom(3, 1, 1, 0);
    let events = [field.play(Move::Flag { x: 2, y: 0 }), field.reveal((0, 0))];
    assert_eq!(
        json!(events),
        json!([
            {"move": {"type": "flag", "x": 2, "y": 0}},
            {"move": {"type": "reveal", "x": 0, "y": 0}, "layout": ["..*"]},
        ])
    );
}

#[test]
fn the_longest_game_ends_at_the_size_that_it_began() {
    let bytes = |field: &Field| serde_json::to_string(&field.game).unwrap().len();
    let mut field = Field::custom(200, 200, 12_000, 0);
    let at_first = bytes(&field);
    assert!(at_first < 41_000);
    assert!(json!(field.reveal((0, 0))).to_string().len() < 41_000);
    field.scatter(1.0);
    assert_eq!(field.game.outcome(), WON);
    assert!(field.state(OVER).statistics.unwrap().clicks > 20_000);
    // Only the count of clicks has more digits.
    assert_eq!(bytes(&field), at_first + 4);
}

#[test]
fn a_corrupt_game_is_refused() {
    let cases = [
        ("standard", 1, json!([]), "width must be"),
        ("standard", 1, json!(["#".repeat(201)]), "width must be"),
        ("standard", 1, json!([".*", "#"]), "differ in length"),
        ("standard", 1, json!([".*é"]), "unreadable"),
        ("standard", 2, json!(["##"]), "mines must be"),
        ("standard", 2, json!([".*#"]), "hold 1 mines, not 2"),
        ("standard", 1, json!([".##"]), "hold 0 mines, not 1"),
        ("standard", 1, json!(["#*#"]), "hold 1 mines, not 0"),
        ("standard", 2, json!([".XX"]), "more than one"),
        ("noGuess", 1, json!(["###"]), "noGuess needs"),
        ("hexagonal", 1, json!(["###"]), "unknown variant"),
    ];
    for (rules, mines, rows, cause) in cases {
        let stored = json!({"rules": rules, "mines": mines, "clicks": 0, "rows": rows});
        let error = serde_json::from_value::<Minesweeper>(stored).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_event_that_does_not_fit_changes_nothing() {
    let reveal = |x| json!({"type": "reveal", "x": x, "y": 0});
    let (new, begun) = (Field::custom(3, 1, 1, 0).game, Field::drawn(".*#").game);
    let cases = [
        (&new, json!({"move": reveal(0)})),
        (&new, json!({"move": reveal(0), "layout": [".*"]})),
        (&new, json!({"move": reveal(0), "layout": [".**"]})),
        (&new, json!({"move": reveal(3), "layout": ["..*"]})),
        (&begun, json!({"move": reveal(2), "layout": ["..*"]})),
    ];
    for (before, event) in cases {
        let mut game = before.clone();
        game.apply(Seat::FIRST, &serde_json::from_value::<Event>(event).unwrap());
        assert_eq!(game, *before);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_game_that_can_be_read_can_be_shown_played_and_written(
        rows in "(\\.[#fq.*FQ]{3}[*F])( [#fq.*FQ]{5}){0,3}",
        rules in "standard|noGuess|classic",
    ) {
        let mut field = Field::drawn_under(&rules, &rows);
        for _ in 0..8 {
            let hint = Hint::new(&field.game.view(Viewer::playing(Seat::FIRST)));
            let statistics = field.state(OVER).statistics.unwrap();
            prop_assert!(hint.is_some() || statistics.solved_three_bv == statistics.three_bv);
            let play = field.any_move();
            field.play(play);
            let read: Minesweeper = serde_json::from_value(json!(field.game)).unwrap();
            prop_assert_eq!(&read, &field.game);
            if read.outcome().is_some() {
                break;
            }
        }
    }
}
