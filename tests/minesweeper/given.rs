use gridhall::internal::games::minesweeper::{HintReason, Minesweeper, Move};
use gridhall::{Game, Phase};
use serde_json::{Value, json};

use crate::field::{Field, LOST, OVER, WON, resolve};

fn layout(rows: &str) -> Value {
    json!({"layout": rows.split(' ').collect::<Vec<_>>()})
}

#[test]
fn a_layout_gives_the_sizes_and_its_options_can_be_sent_back() {
    let shown = json!({
        "preset": null, "width": 4, "height": 3, "mines": 2, "noGuess": false,
        "layout": ["..*.", "....", "*..."],
    });
    for request in [layout("..*. .... *..."), layout("01X# 12!# F#?#"), shown.clone()] {
        assert_eq!(json!(resolve(request).unwrap()), shown);
    }
}

#[test]
fn the_rows_of_a_won_or_lost_game_give_its_mines_again() {
    let mut outcomes = Vec::new();
    for seed in 0..60 {
        let mut field = Field::custom(5, 4, 3, seed);
        while field.game.outcome().is_none() {
            let play = field.any_move();
            field.play(play);
        }
        let again = Field::start(layout(&field.shown()), seed);
        assert_eq!(again.mines(), field.mines(), "{}", field.shown());
        outcomes.push(field.game.outcome());
    }
    assert!(outcomes.contains(&WON) && outcomes.contains(&LOST));
    assert_eq!(Field::start(layout("1F1"), 0).mines(), [[false, true, false]]);
}

#[test]
fn a_layout_of_a_presets_size_may_name_it_and_is_not_ranked() {
    let mut field = Field::start(json!({}), 0);
    field.reveal((0, 0));
    let options = resolve(json!({"preset": "beginner", "layout": field.state(OVER).rows})).unwrap();
    assert_eq!(json!(options)["preset"], Value::Null);
    assert!(Minesweeper::stock().iter().all(|stock| stock.options != options));
}

#[test]
fn a_refused_layout_is_told_why() {
    let beside = |name: &str, value: Value| json!({"layout": ["*..", "..."], name: value});
    let cases = [
        (json!({"layout": []}), "layout: width must be 1 to 200, not 0"),
        (json!({"layout": "*."}), "layout: invalid type"),
        (json!({"layout": vec!["*."; 201]}), "layout: height must be 1 to 200, not 201"),
        (layout(&"*..".repeat(67)), "layout: width must be 1 to 200, not 201"),
        (layout("*. .. ..."), "layout: row 2 differs in length from row 0"),
        (layout("*. .é"), "layout: 'é' at (1, 1) is not `*` for a mine"),
        (layout("*9"), "'9' at (1, 0)"),
        (layout(".. .."), "layout: mines must be 1 to 3 on a 2x2 board, not 0"),
        (layout("** **"), "mines must be 1 to 3 on a 2x2 board, not 4"),
        (layout("*2 .."), "layout: the 2 at (1, 0) should be 1"),
        (layout("1F##"), "could be the rows of an unfinished game"),
        (layout("1F?"), "could be the rows of an unfinished game"),
        (beside("preset", json!("expert")), "preset conflicts with layout"),
        (beside("width", json!(2)), "width conflicts with layout"),
        (beside("height", json!(3)), "height conflicts with layout"),
        (beside("mines", json!(2)), "whose width, height and mines are 3, 2 and 1"),
        (beside("noGuess", json!(true)), "noGuess conflicts with layout"),
    ];
    for (request, cause) in cases {
        let refusal = resolve(request).unwrap_err().0;
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_first_reveal_starts_the_clock_and_can_lose() {
    let mut field = Field::start(layout("*.. ..."), 0);
    field.play(Move::Flag { x: 1, y: 1 });
    assert!(!field.game.is_timed());
    assert_eq!(field.state(Phase::Playing).rows, ["###", "#F#"]);
    field.reveal((0, 0));
    assert!(field.game.is_timed());
    assert_eq!((field.game.outcome(), field.shown().as_str()), (LOST, "X## #!#"));
}

#[test]
fn the_first_hint_is_a_guess_that_does_not_depend_on_the_layout() {
    let hint = Field::start(layout("*... ...."), 0).hint();
    assert_eq!(hint.reason, HintReason::Guess);
    assert_eq!(hint.chances, [[Some(0.125); 4]; 2]);
    assert_eq!(Field::start(layout(".... ..*."), 0).hint(), hint);
}

#[test]
fn a_game_is_stored_with_its_mines_before_any_reveal() {
    let game = Field::start(layout("*.. ..."), 0).game;
    let stored = json!({"rules": "given", "mines": 1, "clicks": 0, "rows": ["*##", "###"]});
    assert_eq!(json!(game), stored);
    assert_eq!(serde_json::from_value::<Minesweeper>(stored).unwrap(), game);
}
