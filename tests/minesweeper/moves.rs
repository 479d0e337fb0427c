use gridhall::internal::games::minesweeper::{Minesweeper, Move};
use gridhall::{Game, Phase, Refusal, Seat, Viewer};
use serde_json::json;

use crate::field::during;
use crate::field::{Field, LOST, OVER, WON};

#[test]
fn numbers_agree_with_a_naive_count() {
    for (width, height, mines) in [(10, 16, 40), (16, 10, 40), (1, 30, 8), (30, 1, 8), (1, 2, 1)] {
        for seed in 0..5 {
            let mut field = Field::custom(width, height, mines, seed);
            field.reveal((0, 0));
            field.scatter(1.0);
            assert_eq!(field.game.outcome(), WON);
            let (mines, view) = (field.mines(), field.game.view(during(OVER)));
            for (x, y) in field.points() {
                let count = field.around((x, y)).iter().filter(|(x, y)| mines[*y][*x]).count();
                let expected = (!mines[y][x]).then_some(count as u8);
                assert_eq!(view.tile(x, y).unwrap().adjacent_mines(), expected);
            }
        }
    }
}

#[test]
fn the_largest_flood_needs_no_deep_stack() {
    let flood = || {
        let mut field = Field::custom(200, 200, 1, 0);
        field.reveal((100, 100));
        field.game.outcome()
    };
    let thread = std::thread::Builder::new().stack_size(64 * 1024).spawn(flood).unwrap();
    assert_eq!(thread.join().unwrap(), WON);
}

#[test]
fn a_flood_stops_at_numbers_and_red_flags_but_not_at_question_marks() {
    let mut field = Field::drawn("#q##*. #f#### ####*#");
    field.reveal((0, 0));
    assert_eq!(field.shown(), "0001#1 0F02## 0001##");
}

#[test]
fn chords() {
    // Before, what the player then sees after a chord in the middle, and the outcome.
    let cases = [
        ("satisfied", "F### #.#* ####", Some("F11# 111# 001#"), None),
        ("no flag", "*### #.## ####", None, None),
        ("too few flags", "F*## #.## ####", None, None),
        ("too many flags", "Ff## #.## ####", None, None),
        ("a question mark is no flag", "Q### #.## ####", None, None),
        ("nothing left to open", "F..* ...# ...#", None, None),
        ("on a covered cell", "F### #### ###.", None, None),
        ("on a flag", "F### #f## ###.", None, None),
        ("a question mark is opened", "F#q* #.## ###*", Some("F11# 112# 001#"), None),
        ("a zero floods", "F### #.## ####", Some("F100 1100 0000"), WON),
        ("a wrong flag", "*f#* #.## ###*", Some("X!1* 112# 001*"), LOST),
        ("one right, one wrong", "Ff** #.## ###*", Some("F!X* 123# 001*"), LOST),
        ("only one mine goes off", "*f*# f.## ###*", Some("X!*# !22# 001*"), LOST),
    ];
    for (name, before, after, outcome) in cases {
        let mut field = Field::drawn(before);
        let shown = field.play(Move::Chord { x: 1, y: 1 }).map(|_| field.shown());
        assert_eq!((shown.as_deref(), field.game.outcome()), (after, outcome), "{name}");
    }
}

#[test]
fn marks_are_set_and_not_toggled() {
    let (x, y) = (1, 0);
    let marks = [(Move::Flag { x, y }, "1F#"), (Move::Question { x, y }, "1?#")];
    let marks = [marks[0], marks[1], (Move::Clear { x, y }, "1##")];
    for (first, _) in marks {
        for (second, shown) in marks {
            let mut field = Field::drawn(".*#");
            field.play(first);
            assert_eq!(field.play(second).is_some(), first != second);
            assert_eq!(field.shown(), shown);
        }
    }
}

#[test]
fn an_open_cell_takes_no_mark_and_no_second_reveal() {
    let (x, y) = (0, 0);
    for play in [Move::Reveal { x, y }, Move::Flag { x, y }, Move::Question { x, y }] {
        assert_eq!(Field::drawn(".*#").play(play), None);
    }
    assert_eq!(Field::drawn(".*#").play(Move::Clear { x, y }), None);
}

#[test]
fn a_red_flag_guards_its_cell_and_a_question_mark_does_not() {
    let mut field = Field::drawn(".FQ#");
    assert_eq!(field.reveal((1, 0)), None);
    field.reveal((2, 0));
    assert_eq!((field.shown().as_str(), field.game.outcome()), ("1FX#", LOST));
}

#[test]
fn the_end_shows_mines_and_wrong_flags() {
    let field = Field::drawn(".*FQfq#");
    assert_eq!(field.state(Phase::Playing).rows, ["1#F?F?#"]);
    assert_eq!(field.state(OVER).rows, ["1*F*!?#"]);
}

#[test]
fn remaining_mines_count_red_flags_and_go_below_zero() {
    assert_eq!(Field::drawn(".*Qq").state(Phase::Playing).remaining_mines, 2);
    assert_eq!(Field::drawn(".Fff").state(Phase::Playing).remaining_mines, -2);
}

#[test]
fn a_move_off_the_board_is_refused() {
    let mut field = Field::custom(4, 3, 2, 0);
    for (x, y) in [(4, 0), (0, 3), (usize::MAX, usize::MAX)] {
        for play in [Move::Reveal { x, y }, Move::Chord { x, y }, Move::Clear { x, y }] {
            let refusal = field.game.decide(Seat::FIRST, &play, &mut field.rng);
            assert_eq!(refusal, Err(Refusal::off_board(4, 3)));
        }
    }
}

#[test]
fn a_move_is_tagged_by_type_and_takes_no_other_field() {
    let read = |value| serde_json::from_value::<Move>(value).ok();
    assert_eq!(read(json!({"type": "chord", "x": 1, "y": 2})), Some(Move::Chord { x: 1, y: 2 }));
    assert_eq!(read(json!({"type": "chord", "x": 1, "y": 2, "z": 3})), None);
    assert_eq!(read(json!({"type": "chord", "x": -1, "y": 2})), None);
}

#[test]
fn stored_events_replay_a_game_with_no_generator() {
    for seed in 0..20 {
        let mut field = Field::start(json!({"noGuess": seed % 2 == 0}), seed);
        let mut replay = field.game.clone();
        while field.game.outcome().is_none() {
            let play = field.any_move();
            if let Some(event) = field.play(play) {
                assert_eq!(
                    Minesweeper::show_move(&event, Seat::FIRST, Viewer::playing(Seat::FIRST)),
                    Some(play)
                );
                replay.apply(Seat::FIRST, &serde_json::from_value(json!(event)).unwrap());
            }
            assert_eq!(replay, field.game);
        }
    }
}
