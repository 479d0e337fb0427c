use axum::body::Body;
use axum::http::Request;
use serde_json::{Value, json};

use crate::support::{App, Reply};

/// Cells, row by row, for the two players in turn.
pub const FIRST_WINS: [usize; 5] = [0, 3, 1, 4, 2];
const SECOND_WINS: [usize; 6] = [0, 2, 1, 4, 8, 6];
const DRAW: [usize; 9] = [4, 0, 1, 7, 3, 5, 2, 6, 8];

pub async fn create(app: &App, first: &str, second: &str) -> Reply {
    let mut query = form_urlencoded::Serializer::new(String::new());
    let query = query.append_pair("player1Id", first).append_pair("player2Id", second).finish();
    app.post(&format!("/game?{query}"), "").await
}

pub async fn mark(app: &App, game: &str, player: &str, cell: usize) -> Reply {
    app.put(game, json!({"playerId": player, "x": cell % 3, "y": cell / 3})).await
}

/// Starts a game, makes these moves, and gives its path.
pub async fn play(app: &App, players: [&str; 2], cells: &[usize]) -> String {
    let game = create(app, players[0], players[1]).await.has(200).header("location").to_owned();
    for (turn, cell) in cells.iter().enumerate() {
        assert_eq!(mark(app, &game, players[turn % 2], *cell).await.has(202).text, "");
    }
    game
}

#[tokio::test]
async fn a_game_is_reported_in_exactly_the_published_shapes() {
    let app = App::new().await;
    let created = create(&app, "cy", "di").await.has(200);
    let id = created.header("location").strip_prefix("/game/").unwrap();
    assert_eq!(created.json(), json!({"gameId": id}));
    for (cells, expected) in [
        (&FIRST_WINS[..], r#"{"winnerId":"ada","gameOver":true}"#),
        (&SECOND_WINS, r#"{"winnerId":"bo","gameOver":true}"#),
        (&DRAW, r#"{"winnerId":null,"gameOver":true}"#),
        (&[0, 1, 2, 3, 4, 5, 7, 6, 8], r#"{"winnerId":"ada","gameOver":true}"#),
        (&[4], r#"{"winnerId":null,"gameOver":false}"#),
    ] {
        let shown = app.get(&play(&app, ["ada", "bo"], cells).await).await.has(200);
        assert_eq!(shown.text, expected);
        assert_eq!(shown.header("content-type"), "application/json");
        assert_eq!(shown.header("cache-control"), "no-store");
    }
}

#[tokio::test]
async fn the_api_form_reaches_the_same_games() {
    let app = App::new().await;
    let created = app.post("/api/game?player1Id=ada&player2Id=bo", "").await.has(201);
    let game = created.header("location");
    app.post(&format!("{game}/move"), json!({"playerId": "ada", "x": 0, "y": 0})).await.has(202);
    mark(&app, game.strip_prefix("/api").unwrap(), "bo", 0).await.is_problem(409, "cell_taken");
    assert_eq!(app.get(game).await.json(), json!({"winnerId": null, "gameOver": false}));
}

#[tokio::test]
async fn moves_against_the_rules_are_refused_and_change_nothing() {
    let app = App::new().await;
    let over = play(&app, ["ada", "bo"], &FIRST_WINS).await;
    let game = play(&app, ["ada", "bo"], &[4]).await;
    let before = app.stored().await;
    mark(&app, &game, "ada", 0).await.is_problem(409, "not_your_turn");
    mark(&app, &game, "bo", 4).await.is_problem(409, "cell_taken");
    mark(&app, &game, "Bo", 0).await.is_problem(403, "not_a_player");
    mark(&app, &over, "bo", 8).await.is_problem(409, "game_over");
    for unknown in ["019cebab-5c35-7b1e-8f4a-2d6c90e1a7b3", "7", "%FF", &"a".repeat(5000)] {
        mark(&app, &format!("/game/{unknown}"), "bo", 0).await.is_problem(404, "unknown_game");
        app.get(&format!("/game/{unknown}")).await.is_problem(404, "unknown_game");
    }
    assert_eq!(app.stored().await, before);
}

#[tokio::test]
async fn bad_input_is_told_its_cause_and_changes_nothing() {
    let app = App::new().await;
    let game = play(&app, ["ada", "bo"], &[]).await;
    let before = app.stored().await;
    let long = "é".repeat(65);
    for (body, code, cause) in [
        ("", "malformed", "JSON object"),
        (r#"["ada",0,0]"#, "malformed", "JSON object"),
        (r#"{"playerId":"ada","x":0,,"y":0}"#, "malformed", "not valid JSON"),
        (r#"{"playerId":"ada","x":0,"y":0} more"#, "malformed", "not valid JSON"),
        (r#"{"playerId":"ada","x":0}"#, "malformed", "missing field `y`"),
        (r#"{"playerId":"ada","x":0,"x":1,"y":0}"#, "malformed", "duplicate field `x`"),
        (r#"{"playerId":"ada","x":"0","y":0}"#, "malformed", "x: invalid type"),
        (r#"{"playerId":"ada","x":0,"y":0.5}"#, "malformed", "y: invalid type"),
        (r#"{"playerId":"ada","x":99999999999999999999,"y":0}"#, "malformed", "x: invalid type"),
        (r#"{"playerId":null,"x":0,"y":0}"#, "malformed", "playerId"),
        (r#"{"playerId":1.5,"x":0,"y":0}"#, "malformed", "playerId"),
        (r#"{"playerId":"","x":0,"y":0}"#, "malformed", "1 to 128 bytes"),
        (&json!({"playerId": long, "x": 0, "y": 0}).to_string(), "malformed", "1 to 128 bytes"),
        (r#"{"playerId":"ada","x":-1,"y":0}"#, "off_board", "off the board"),
        (r#"{"playerId":"ada","x":0,"y":3}"#, "off_board", "off the board"),
    ] {
        let detail = app.put(&game, body).await.is_problem(400, code);
        assert!(detail.contains(cause), "{body}: {detail}");
    }
    for (query, cause) in [
        ("", "player1Id is missing"),
        ("player1Id=cy", "player2Id is missing"),
        ("player1Id=cy&player2Id=", "player2Id must be 1 to 128"),
        ("player1Id=cy&player2Id=cy", "must differ"),
        ("player1Id=cy&player2Id=di&player1Id=ed", "given twice"),
        ("player1Id=%FF&player2Id=di", "UTF-8"),
        (&format!("player1Id={}&player2Id=di", "a".repeat(129)), "player1Id must be 1 to 128"),
    ] {
        let detail = app.post(&format!("/game?{query}"), "").await.is_problem(400, "malformed");
        assert!(detail.contains(cause), "{query}: {detail}");
    }
    assert_eq!(app.stored().await, before);
}

#[tokio::test]
async fn a_body_may_fill_64_kb_and_no_more_on_any_route() {
    let app = App::new().await;
    let game = play(&app, ["ada", "bo"], &[]).await;
    let play = r#"{"playerId":"ada","x":0,"y":0}"#;
    let padded = |length: usize| play.to_owned() + &" ".repeat(length - play.len());
    app.put(&game, padded(65_537)).await.is_problem(413, "body_too_large");
    app.post("/game?player1Id=cy&player2Id=di", padded(65_537))
        .await
        .is_problem(413, "body_too_large");
    let chunks = [padded(40_000), " ".repeat(40_000)].map(Ok::<_, std::io::Error>);
    let unannounced = Body::from_stream(futures_util::stream::iter(chunks));
    app.call(Request::put(&game).body(unannounced).unwrap())
        .await
        .is_problem(413, "body_too_large");
    app.put(&game, padded(65_536)).await.has(202);
    create(&app, "cy", "di").await.has(200);
}

#[tokio::test]
async fn ids_are_opaque_text_and_an_integer_means_its_digits() {
    let app = App::new().await;
    let game = play(&app, ["1", "2"], &[]).await;
    app.put(&game, "\u{feff}{\"playerId\": 1,\r\n \"x\": 0, \"y\": 0}\r\n").await.has(202);
    for pair in [["a#b", "c"], ["a", "b#c"], ["ab", "c"], ["a", "bc"], ["A", "bc"], ["1:a", "b"]] {
        create(&app, pair[0], pair[1]).await.has(200);
    }
    let odd = "<b> \"é\" 🎲 \0 + &\n";
    let game = play(&app, [odd, &"z".repeat(128)], &FIRST_WINS).await;
    assert_eq!(app.get(&game).await.json()["winnerId"], odd);
    assert_eq!(app.get("/game/leaderboard").await.json(), json!([{"playerId": odd, "score": 1}]));
}

#[tokio::test]
async fn a_pair_has_one_unfinished_game_and_is_told_which() {
    let app = App::new().await;
    let game = play(&app, ["ada", "bo"], &FIRST_WINS[..4]).await;
    for [first, second] in [["ada", "bo"], ["bo", "ada"]] {
        let refused = create(&app, first, second).await;
        refused.is_problem(409, "unfinished_game");
        assert_eq!(refused.json()["gameId"].as_str(), game.strip_prefix("/game/"));
    }
    create(&app, "ada", "cy").await.has(200);
    mark(&app, &game, "ada", 2).await.has(202);
    create(&app, "bo", "ada").await.has(200);
}

#[tokio::test]
async fn the_leaderboard_is_the_top_ten_winners_with_ties_by_id() {
    let app = App::new().await;
    play(&app, ["drawer", "loser"], &DRAW).await;
    assert_eq!(app.get("/game/leaderboard").await.has(200).text, "[]");
    let wins = [
        ("m", 11),
        ("z", 9),
        ("B", 2),
        ("a", 2),
        ("a#", 2),
        ("c", 1),
        ("d", 1),
        ("e", 1),
        ("f", 1),
        ("g", 1),
        ("h", 1),
    ];
    for (player, score) in wins.iter().rev() {
        for _ in 0..*score {
            play(&app, [player, "loser"], &FIRST_WINS).await;
        }
    }
    let expected: Value =
        wins[..10].iter().map(|(id, score)| json!({"playerId": id, "score": score})).collect();
    assert_eq!(app.get("/game/leaderboard").await.json(), expected);
}
