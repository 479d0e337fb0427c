//! `gridhall play`, driven through the real binary.
#![cfg(test)]
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn start(options: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_gridhall"))
        .arg("play")
        .args(options.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// What a game that ends cleanly prints, given all of its input at once.
fn play(options: &str, input: impl AsRef<[u8]>) -> String {
    let mut game = start(options);
    game.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// What a whole game prints when the player asks for a hint at every turn and follows it.
fn follow_hints(options: &str) -> String {
    let mut game = start(options);
    let (mut keyboard, mut screen) = (game.stdin.take().unwrap(), String::new());
    writeln!(keyboard, "hint").unwrap();
    for line in BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if let Some((_, advice)) = line.split_once("Try ") {
            let (cell, _) = advice.split_once('.').unwrap();
            keyboard.write_all(format!("{cell}\nhint\n").as_bytes()).unwrap();
        }
        screen += &format!("{line}\n");
    }
    assert!(game.wait().unwrap().success());
    screen
}

#[track_caller]
fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "no {text:?} in:\n{screen}");
}

#[test]
fn the_board_shows_the_last_move() {
    assert_eq!(
        play("", "a1\nquit\n"),
        "You are X. Get 3 in a row to win.
Type a cell, such as b2, or hint, help or quit.

     a  b  c
  1  .  .  .
  2  .  .  .
  3  .  .  .

Your move as X: The engine plays b2.

     a  b  c
  1  X  .  .
  2  . [O] .
  3  .  .  .

Your move as X: Bye.
"
    );
}

#[test]
fn a_careless_player_loses_and_sees_the_winning_line() {
    let screen = play("", "a1\nb1\na2\n");
    let ending = "  1  X  X *O*\n  2  X *O* .\n  3 *O* .  .\n\nThe engine wins.\n";
    assert!(screen.ends_with(ending), "{screen}");
}

#[test]
fn following_the_hints_gets_the_result_of_perfect_play() {
    for (options, ending) in [
        ("", "A draw: the board is full."),
        ("--first engine", "A draw: the board is full."),
        ("--size 4 --win-length 3", "You win."),
        ("--variant slide", "You win"),
        ("--variant slide --first engine", "The engine wins"),
    ] {
        assert_shows(follow_hints(options).lines().last().unwrap(), ending);
    }
}

#[test]
fn slides_count_down_to_a_draw_and_may_name_the_empty_cell_too() {
    let options = "--variant slide --seed 2";
    let game = follow_hints(options);
    let moves: Vec<_> = game.split("Try ").skip(1).map(|advice| &advice[..2]).collect();
    let (placements, piece) = (moves[..4].join("\n"), moves[4]);
    let attempts = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"].map(|target| {
        let screen = play(options, format!("{placements}\n{piece}-{target}\n"));
        assert_shows(&screen, "; 100 to a draw): ");
        screen
    });
    let count = |text| attempts.iter().filter(|screen| screen.contains(text)).count();
    assert_eq!(count("A piece can slide only into the empty cell."), 8);
    assert_eq!(count("; 98 to a draw): "), 1);
}

#[test]
fn the_level_decides_whether_the_engine_can_lose() {
    let wins = |level| {
        let options = format!("--variant slide --first engine --level {level}");
        (0..20).any(|seed| follow_hints(&format!("{options} --seed {seed}")).contains("You win"))
    };
    assert_eq!(["easy", "medium", "best"].map(wins), [true, true, false]);
}

#[test]
fn the_first_to_move_is_x() {
    let screen = play("--first engine", "");
    assert_shows(&screen, "[X]");
    assert_shows(&screen, "Your move as O");
    let starts = |seed| play(&format!("--first random --seed {seed}"), "").contains("You are X");
    assert!((0..20).any(starts) && !(0..20).all(starts));
}

#[test]
fn a_cell_can_be_typed_in_many_ways() {
    let expected = play("--seed 1", "c1\n");
    assert_shows(&expected, "  1  .  .  X");
    for typed in ["C1\n", "  c 1\t\n", "c1\r\n", "1c\n", "c,1\n", "(C, 1)\n", "c1"] {
        assert_eq!(play("--seed 1", typed), expected, "{typed:?}");
    }
}

#[test]
fn a_typo_says_why_and_asks_again() {
    for (typed, why) in [
        (&b"middle"[..], "\"middle\" is not a cell."),
        (b"5", "\"5\" is not a cell."),
        (b"b1 c1", "\"b1 c1\" is not a cell."),
        (b"a99999999999999999999999", "\"a9999999999999999999\" is not a cell."),
        (b"\xff\xfe", "\"\u{fffd}\u{fffd}\" is not a cell."),
        (b"d1", "That is off the board, which runs from a1 to c3."),
        (b"a0", "That is off the board"),
        (b"B2", "b2 is taken."),
        (b"help", "You are X."),
        (b"", "Your move as X: "),
    ] {
        let screen = play("", [b"a1\n", typed, b"\nb1\n"].concat());
        assert_shows(&screen, &format!("Your move as X: {why}"));
        assert_shows(&screen, "  1  X  X [O]");
    }
}

#[test]
fn typed_escapes_do_not_reach_the_terminal() {
    let screen = play("", "\x1b[2J\x07\u{9b}1m\u{202e}x\n");
    assert_shows(&screen, r"\u{1b}[2J");
    assert!(screen.chars().all(|it| it == '\n' || (' '..='~').contains(&it)), "{screen:?}");
}

#[test]
fn quitting_and_the_end_of_input_leave_cleanly() {
    for input in ["", "a1\n", " QUIT \r\na1\n", "q\n"] {
        assert!(play("", input).ends_with("Bye.\n"), "{input:?}");
    }
}

#[test]
fn a_closed_output_leaves_cleanly() {
    let mut game = start("");
    drop(game.stdout.take());
    let output = game.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_largest_board_is_labelled_on_every_side_and_fits_80_columns() {
    let screen = play("--size 19 --level easy", "s19\n");
    assert_shows(&screen, "Get 5 in a row");
    assert_shows(&screen, ".  X  19\n     a  b  c");
    assert!(screen.lines().all(|line| line.len() < 80));
}

#[test]
fn options_that_do_not_fit_together_are_refused() {
    for (options, why) in [
        ("--size 20", "size must be 3 to 19, not 20"),
        ("--size 10 --variant slide", "size must be 3 to 9 in the slide variant"),
        ("--win-length 4", "the win length must be 3 to the size, 3, not 4"),
        ("--level hard", "possible values: easy, medium, best"),
    ] {
        let output = start(options).wait_with_output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert_shows(&String::from_utf8(output.stderr).unwrap(), why);
    }
}
