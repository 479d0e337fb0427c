//! A faulty script costs one move, and tells its author where and why.

use serde_json::json;

use super::{add, count, counters};
use crate::support::{App, Player};

/// Adding 3 meets the fault. Gives what the player is told, once the game has gone on unharmed.
async fn detail_of(play: &str, members: &str) -> String {
    let app = App::counting("", &format!("if (move.by === 3) {{ {play} }}"), members).await;
    let (game, players) = counters(&app, 2).await;
    let before = app.stored().await;
    let detail = players[0].play(&game, add(3)).await.is_problem(409, "script_failed");
    assert_eq!(app.stored().await, before);
    assert_eq!(count(&players, &game, &[1]).await[0]["state"]["total"], 1);
    detail
}

async fn assert_faults(cases: &[(&str, &str, &str, &str)]) {
    for (play, members, place, cause) in cases {
        let detail = detail_of(play, members).await;
        let is_placed = detail.starts_with(&format!("count.js:{place}"));
        assert!(is_placed && detail.contains(cause), "{play}{members}: {detail}");
    }
}

#[tokio::test]
async fn a_runaway_move_is_refused() {
    assert_faults(&[
        ("for (;;) try { for (;;); } catch {}", "", "10:", "in play: it ran for more than 500 ms"),
        ("state.a = 1;\n\n// why\nwhile (true) {}", "", "13: ", "more than 500 ms"),
        ("/(a+)+$/.test('a'.repeat(60) + 'b');", "", "10:", "more than 500 ms"),
        ("for (const all = []; ; ) all.push(new Uint8Array(2e7));", "", "10:", "32 MB of memory"),
        ("const deeper = () => deeper() + 1; deeper();", "", "10:", "call stack size"),
    ])
    .await;
}

#[tokio::test]
async fn an_exception_is_refused_on_one_line() {
    assert_faults(&[
        ("state.no.such = 1;", "", "10:", "TypeError: cannot set property 'such' of undefined"),
        ("throw new Error('a\\n\\x1b[2J\\ud800');", "", "10:", "Error: a\\n\\u{1b}[2J\u{fffd}"),
        ("throw { code: 7 };", "", "8: ", r#"{"code":7}"#),
        ("random.int(0);", "", "10:", "random.int needs a whole number from 1, not 0"),
        ("random.int(1, 6);", "", "10:", "takes only n"),
        ("refuse('Not a code');", "", "10:", "snake_case"),
        ("Array.prototype.last = 1;", "", "10:", "TypeError"),
    ])
    .await;
}

#[tokio::test]
async fn a_state_that_is_not_json_or_too_large_is_refused() {
    assert_faults(&[
        ("state.seen = new Set();", "", "8: ", "state.seen is an instance of Set"),
        ("state.cells = [0, [1, undefined]];", "", "8: ", "state.cells[1][1] is undefined"),
        ("state.total = 0 / 0;", "", "8: ", "state.total is NaN"),
        ("state.act = () => {};", "", "8: ", "state.act is a function"),
        ("state.self = state;", "", "8: ", "in a circle"),
        ("state.text = 'é'.repeat(140000);", "", "8: ", "274 KB, and the most is 256 KB"),
    ])
    .await;
}

/// Otherwise the move would be stored, and its game could not be shown or played again.
#[tokio::test]
async fn a_move_is_refused_if_any_member_fails_on_the_state_that_it_makes() {
    assert_faults(&[
        (
            "",
            "view: (s, seat) => s.total === 3 && seat === null ? s.a.b : s, secrets: false",
            "12:",
            "in view: TypeError",
        ),
        (
            "",
            "board: (s) => s.total === 3 ? [1] : null",
            "12: ",
            "in board: it must give an array of rows",
        ),
        (
            "",
            "showMove: (move) => move.by === 3 ? 3 : move",
            "12: ",
            "in showMove: a move must be an object",
        ),
        ("", "legalMoves: (s) => s.total === 3 ? [{ type: 'resign' }] : []", "12: ", "are taken"),
        (
            "",
            "legalMoves: (s) => Array(s.total === 3 ? 9000 : 1).fill({ type: 'add' })",
            "",
            "the most is 100 KB",
        ),
        ("", "toMove: (s) => s.total === 3 ? [] : [0]", "12: ", "nobody is to move"),
        ("", "toMove: (s) => s.total === 3 ? [2] : [0]", "12: ", "seats from 0 to 1, not [2]"),
        (
            "",
            "result: (s) => s.total === 3 ? { winner: '0' } : null",
            "12: ",
            r#"from 0 to 1, not "0""#,
        ),
        ("", "result: (s) => s.total === 3 ? { places: [1] } : null", "12: ", "places must be 2"),
    ])
    .await;
}

#[tokio::test]
async fn a_refusal_that_the_script_catches_still_refuses() {
    let play = "try { refuse('not_now'); } catch {}";
    let (game, players) = counters(&App::counting("", play, "").await, 2).await;
    assert_eq!(players[0].play(&game, add(1)).await.is_problem(409, "not_now"), "not now");
}

#[tokio::test]
async fn a_setup_that_fails_makes_no_game() {
    let ada = Player::guest(&App::counting("", "", "setup: () => null.x").await).await;
    let detail =
        ada.post("/games", json!({"kind": "count"})).await.is_problem(409, "script_failed");
    assert!(detail.starts_with("count.js:12:"), "{detail}");
    assert_eq!(ada.look("/me/games").await["items"], json!([]));
}

#[tokio::test]
async fn an_engine_that_meets_an_endless_loop_in_its_search_still_moves() {
    let app = App::counting("", "if (state.total > 6) for (;;);", "").await;
    let ada = Player::guest(&app).await;
    let game = ada.create("count", json!({"opponent": "engine"})).await;
    let answered = ada.play(&game, add(1)).await.has(200).json();
    assert_eq!((&answered["moveCount"], &answered["turn"]), (&json!(2), &json!(0)));
}

#[tokio::test]
async fn a_random_engine_passes_over_listed_moves_that_are_refused() {
    let app = App::counting("", "if (move.by > 1) refuse('no');", "view: (state) => state").await;
    let ada = Player::guest(&app).await;
    let game = ada.create("count", json!({"opponent": "engine"})).await;
    for total in [2, 4, 6, 8] {
        assert_eq!(ada.play(&game, add(1)).await.has(200).json()["state"]["total"], total);
    }
}

#[tokio::test]
async fn a_play_that_returns_a_new_state_is_told_to_change_its_own() {
    let members = "play: (state, { move }) => move.by === 3 ? { ...state, total: state.turn++ + 3 } : { was: state.total++ }";
    assert!(detail_of("", members).await.contains("12: in play: it returned a new state"));
}

#[tokio::test]
async fn a_play_that_only_returns_a_value_records_no_move() {
    for value in ["false", "'too many'", "({ total: 3 })", "[3]"] {
        let members =
            format!("play: (state, {{ move }}) => move.by === 3 ? {value} : ++state.total");
        let detail = detail_of("", &members).await;
        assert!(detail.contains("must change the state or call refuse"), "{value}: {detail}");
    }
}

#[tokio::test]
async fn a_game_in_which_only_the_engine_is_ever_to_move_is_aborted() {
    let members = "legalMoves: () => [{ type: 'add', by: 0 }], toMove: () => [0]";
    let ada = Player::guest(&App::counting("", "", members).await).await;
    let options = json!({"opponent": "engine", "first": "opponent"});
    let create = || ada.post_once("key", "/games", json!({"kind": "count", "options": options}));
    // A slow store takes more than one request's time for so many moves.
    let mut created = create().await;
    while created.status == 503 {
        created = create().await;
    }
    let game = created.has(201).json();
    assert_eq!(game["result"], super::super::result("aborted", None, "stalled"));
    assert_eq!(game["moveCount"], 1000);
}
