use gridhall::games::minesweeper::{Event, Minesweeper, Move};
use gridhall::games::{Game, Hosted, Phase};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::table::{LOST, OVER, Table, WON};

#[test]
fn the_stored_form_is_fixed() {
    let text = r##"{"rules":"noGuess","mines":4,"clicks":7,"rows":["#fq.","*FQX"]}"##;
    let table = Table::new(serde_json::from_str(text).unwrap(), 0);
    assert_eq!((table.shown().as_str(), table.game.outcome()), ("#!?2 *F*X", LOST));
    assert_eq!(serde_json::to_string(&table.game).unwrap(), text);

    let mut table = Table::custom(3, 1, 1, 0);
    let events = [table.play(Move::Flag { x: 2, y: 0 }), table.reveal((0, 0))];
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
    let bytes = |table: &Table| serde_json::to_string(&table.game).unwrap().len();
    let mut table = Table::custom(200, 200, 12_000, 0);
    let at_first = bytes(&table);
    assert!(at_first < 41_000);
    assert!(json!(table.reveal((0, 0))).to_string().len() < 41_000);
    table.scatter(1.0);
    assert_eq!(table.game.outcome(), WON);
    assert!(table.state(OVER).statistics.unwrap().clicks > 20_000);
    // Only the count of clicks has more digits.
    assert_eq!(bytes(&table), at_first + 4);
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
    let (new, begun) = (Table::custom(3, 1, 1, 0).game, Table::drawn(".*#").game);
    let cases = [
        (&new, json!({"move": reveal(0)})),
        (&new, json!({"move": reveal(0), "layout": [".*"]})),
        (&new, json!({"move": reveal(0), "layout": [".**"]})),
        (&new, json!({"move": reveal(3), "layout": ["..*"]})),
        (&begun, json!({"move": reveal(2), "layout": ["..*"]})),
    ];
    for (before, event) in cases {
        let mut game = before.clone();
        game.apply(&serde_json::from_value::<Event>(event).unwrap());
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
        let mut table = Table::drawn_under(&rules, &rows);
        for _ in 0..8 {
            let hint = Minesweeper::hint(&table.game.view(Phase::Playing));
            let statistics = table.state(OVER).statistics.unwrap();
            prop_assert!(hint.is_some() || statistics.solved_three_bv == statistics.three_bv);
            let play = table.any_move();
            table.play(play);
            let read: Minesweeper = serde_json::from_value(json!(table.game)).unwrap();
            prop_assert_eq!(&read, &table.game);
            if read.outcome().is_some() {
                break;
            }
        }
    }
}
