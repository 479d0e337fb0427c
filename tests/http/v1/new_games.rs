//! Four in a row, dots and boxes, and sea battle, against people and against the engine.

use serde_json::{Value, json};

use super::any_game::seated;
use super::{SECOND, result};
use crate::support::{App, Player};

fn drop_in(x: usize) -> Value {
    json!({"type": "drop", "x": x})
}

fn draw(x: usize, y: usize, toward: &str) -> Value {
    json!({"type": "draw", "x": x, "y": y, "toward": toward})
}

/// One ship in each of five rows from `top`, at the left.
fn deploy(top: usize) -> Value {
    let ship = |(y, length)| json!({"x": 0, "y": y, "length": length, "toward": "right"});
    json!({"type": "deploy", "ships": (top..).zip([2, 3, 3, 4, 5]).map(ship).collect::<Vec<_>>()})
}

/// Whoever is to move makes their first legal move, until the game is over.
async fn play_out(game: &str, players: &[Player]) -> Value {
    let mut latest = players[0].look(game).await;
    while let Some(seat) = latest["turn"].as_u64() {
        let player = &players[seat as usize];
        let play = player.look(game).await["state"]["legalMoves"][0].take();
        latest = player.play(game, play).await.has(200).json();
    }
    assert_eq!(latest["status"], "finished");
    latest
}

/// Plays each level from seat 0, and checks the reason for which each game ends.
async fn play_each_level(kind: &str, mut options: Value, opening: Option<Value>, reasons: &[&str]) {
    let ada = [Player::guest(&App::new().await).await];
    for level in ["easy", "medium", "best"] {
        (options["opponent"], options["level"]) = (json!("engine"), json!(level));
        let game = ada[0].create(kind, options.clone()).await;
        if let Some(opening) = &opening {
            ada[0].play(&game, opening.clone()).await.has(200);
        }
        let end = play_out(&game, &ada).await["result"].take();
        assert!(reasons.contains(&end["reason"].as_str().unwrap()), "{level}: {end}");
    }
}

#[tokio::test]
async fn four_in_a_row_is_played_to_a_line() {
    let (game, players) = seated(&App::new().await, "fourinarow", json!({})).await;
    for player in players.iter().cycle().take(6) {
        player.play(&game, drop_in(6)).await.has(200);
    }
    players[0].play(&game, drop_in(6)).await.is_problem(409, "column_full");
    players[0].play(&game, drop_in(7)).await.is_problem(400, "off_board");
    let state = players[0].look(&game).await["state"].take();
    assert_eq!(state["legalMoves"], (0..6).map(drop_in).collect::<Value>());
    assert_eq!(state["winningLine"], Value::Null);

    for (player, x) in players.iter().cycle().zip([0, 0, 1, 1, 2, 2, 3]) {
        player.play(&game, drop_in(x)).await.has(200);
    }
    let end = players[1].look(&game).await;
    assert_eq!(end["result"], result("win", Some(0), "line"));
    let rows = ["......o", "......x", "......o", "......x", "ooo...o", "xxxx..x"];
    let line: Value = (0..4).map(|x| json!({"x": x, "y": 5})).collect();
    assert_eq!(end["state"], json!({"rows": rows, "winningLine": line, "legalMoves": []}));
}

#[tokio::test]
async fn four_in_a_row_is_played_against_each_level() {
    play_each_level("fourinarow", json!({}), None, &["line", "board_full"]).await;
}

#[tokio::test]
async fn in_dots_a_box_earns_another_move() {
    let (game, players) = seated(&App::new().await, "dots", json!({"width": 3, "height": 2})).await;
    let sides = [draw(0, 0, "right"), draw(0, 0, "down"), draw(0, 1, "right"), draw(1, 0, "down")];
    for (player, side) in players.iter().cycle().zip(sides) {
        player.play(&game, side).await.has(200);
    }
    let closed = players[0].look(&game).await;
    let state = json!({
        "scores": [0, 1],
        "right": ["0..", "0..", "..."],
        "down": ["11..", "...."],
        "boxes": ["1..", "..."],
        "legalMoves": [],
    });
    assert_eq!([&closed["turn"], &closed["state"]], [&json!(1), &state]);
    players[1].play(&game, draw(0, 0, "down")).await.is_problem(409, "line_taken");
    let detail = players[1].play(&game, draw(0, 2, "down")).await.is_problem(400, "off_board");
    assert!(detail.ends_with("x must be below 4 and y below 2"), "{detail}");
    assert_eq!(play_out(&game, &players).await["result"]["reason"], "most_boxes");
}

#[tokio::test]
async fn dots_checks_its_options() {
    let ada = Player::guest(&App::new().await).await;
    for (options, cause) in [
        (json!({"width": 11}), "width must be 2 to 10, not 11"),
        (json!({"height": 1}), "height must be 2 to 10, not 1"),
        (json!({"players": 5}), "players must be 2 to 4, not 5"),
    ] {
        let reply = ada.post("/games", json!({"kind": "dots", "options": options})).await;
        assert!(reply.is_problem(400, "malformed").contains(cause), "{reply:?}");
    }
}

#[tokio::test]
async fn dots_goes_on_without_one_of_three_who_resigns_or_runs_out_of_time() {
    let app = App::new().await;
    for resigns in [true, false] {
        let options = json!({"players": 3, "width": 2, "height": 2, "moveSeconds": 10});
        let (game, players) = seated(&app, "dots", options).await;
        let sides =
            [draw(0, 0, "right"), draw(0, 0, "down"), draw(0, 1, "right"), draw(1, 0, "down")];
        for (player, side) in players.iter().cycle().zip(sides) {
            player.play(&game, side).await.has(200);
        }
        if resigns {
            players[0].resign(&game).await.has(200);
        } else {
            app.clock.advance(SECOND * 11);
        }
        assert_eq!(players[1].look(&game).await["toMove"], json!([1]));
        players[0].play(&game, draw(1, 0, "right")).await.is_problem(409, "game_over");
        let end = play_out(&game, &players).await;
        assert_eq!([&end["state"]["scores"][0], &end["result"]["places"][0]], [1, 3]);
        assert_eq!(end["result"]["reason"], "most_boxes");
    }
}

#[tokio::test]
async fn dots_is_played_against_each_level() {
    let options = json!({"players": 3, "width": 2, "height": 2});
    play_each_level("dots", options, None, &["most_boxes"]).await;
}

#[tokio::test]
async fn sea_battle_is_played_until_a_fleet_is_sunk() {
    let (game, players) = seated(&App::new().await, "seabattle", json!({})).await;
    let begun = players[0].look(&game).await;
    assert_eq!((&begun["toMove"], begun["state"].get("legalMoves")), (&json!([0, 1]), None));
    players[0].at(&game, "fire", 0, 0).await.is_problem(409, "wrong_mode");
    players[0].play(&game, deploy(6)).await.is_problem(400, "off_board");
    let no_ships = json!({"type": "deploy", "ships": []});
    players[0].play(&game, no_ships).await.is_problem(409, "wrong_fleet");
    players[1].play(&game, deploy(0)).await.has(200);
    players[1].play(&game, deploy(1)).await.is_problem(409, "not_your_turn");
    players[0].play(&game, deploy(5)).await.has(200);

    for player in &players {
        player.at(&game, "fire", 0, 0).await.has(200);
    }
    players[0].at(&game, "fire", 0, 0).await.is_problem(409, "already_fired");
    let end = play_out(&game, &players).await;
    assert_eq!(end["result"], result("win", Some(0), "fleet_sunk"));
    assert_eq!(end["state"]["seas"][1]["rows"][3], "####oooooo");
}

#[tokio::test]
async fn sea_battle_is_played_against_each_level() {
    play_each_level("seabattle", json!({}), Some(deploy(0)), &["fleet_sunk"]).await;
}

/// Every object in a reply that describes a ship.
fn ships_in(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(fields) if fields.contains_key("length") => vec![value],
        Value::Object(fields) => fields.values().flat_map(ships_in).collect(),
        Value::Array(items) => items.iter().flat_map(ships_in).collect(),
        _ => Vec::new(),
    }
}

/// The rows in which seat 1, another account or an anonymous caller sees a ship of seat 0's, on any
/// route. All of those ships are in the top half.
async fn rows_shown(game: &str, rival: &Player, spectator: &Player) -> Vec<u64> {
    let moves = rival.look(game).await["moveCount"].as_u64().unwrap();
    let replays = (0..=moves).map(|count| format!("?at={count}"));
    let mut replies = vec![rival.look("/me/games").await, spectator.look("/me/games").await];
    for route in ["", "?after=0", "/moves"].map(String::from).into_iter().chain(replays) {
        let path = format!("{game}{route}");
        let anonymous = rival.app.get(&format!("/api/v1{path}")).await.has(200).json();
        replies.extend([rival.look(&path).await, spectator.look(&path).await, anonymous]);
    }
    let rows = replies.iter().flat_map(ships_in).map(|ship| ship["y"].as_u64().unwrap());
    let rows: Vec<_> = rows.collect();
    (0..5).filter(|y| rows.contains(y)).collect()
}

#[tokio::test]
async fn no_route_shows_a_ship_that_is_afloat_until_the_match_is_over() {
    let app = App::new().await;
    let (game, players) = seated(&app, "seabattle", json!({})).await;
    let (ada, bo, spectator) = (&players[0], &players[1], &Player::guest(&app).await);
    let own = ada.play(&game, deploy(0)).await.has(200).json();
    assert_eq!((&own["lastMove"]["move"], ships_in(&own["state"]).len()), (&deploy(0), 5));
    let hidden = bo.look(&game).await;
    assert_eq!(hidden["lastMove"].get("move"), Some(&Value::Null));
    assert_eq!(hidden["state"]["seas"][0]["deployed"], true);
    assert!(rows_shown(&game, bo, spectator).await.is_empty());

    let reply = bo.play(&game, deploy(5)).await.has(200).json();
    assert_eq!(reply["state"]["seas"][0]["ships"], json!([]));
    for (x, sunk_rows) in [(0, vec![]), (1, vec![0])] {
        ada.at(&game, "fire", x, 0).await.has(200);
        bo.at(&game, "fire", x, 0).await.has(200);
        assert_eq!(rows_shown(&game, bo, spectator).await, sunk_rows);
    }

    bo.resign(&game).await.has(200);
    assert_eq!(ships_in(&spectator.look(&game).await["state"]).len(), 10);
    assert_eq!(spectator.all(&format!("{game}/moves?")).await[0]["move"], deploy(0));
}
