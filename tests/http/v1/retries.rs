use futures_util::future::join_all;
use gridhall::internal::time::DAY;
use serde_json::json;

use super::Duel;
use crate::count;
use crate::support::{App, Player};

#[tokio::test]
async fn a_move_retried_after_the_opponents_answer_succeeds_with_no_second_effect() {
    let app = App::new().await;
    let Duel { game, seats: [x, o] } = Duel::invited(&app, json!({})).await;
    let moves = format!("{game}/moves");
    x.post_once("k", &moves, r#"{"type":"place","x":0,"y":0,"version":2}"#).await.has(200);
    let answered =
        o.post_once("k", &moves, json!({"type": "place", "x": 1, "y": 1})).await.has(200).json();
    let before = app.stored().await;
    let retried = x
        .on(&app.twin())
        .post_once("k", &moves, r#"{ "version": 2, "y": 0, "x": 0, "type": "place" }"#)
        .await;
    assert_eq!(retried.has(200).json(), answered);
    assert_eq!(app.stored().await, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn copies_of_a_request_that_race_all_succeed_once() {
    let app = App::new().await;
    let (ada, bo) = (Player::guest(&app).await, Player::guest(&app).await);
    let apps = [app.twin(), app.twin()];
    let race = async |player: &Player, key, path: &str, body: &str, status| {
        let replies = join_all(
            (0..16).map(async |n| player.on(&apps[n % 2]).post_once(key, path, body).await),
        )
        .await;
        assert_eq!(count(&replies, status), 16, "{replies:?}");
        assert!(replies.iter().all(|reply| reply.text == replies[0].text));
        replies[0].json()
    };
    let created = race(&ada, "create", "/games", r#"{"kind":"tictactoe"}"#, 201).await;
    let game = format!("/games/{}", created["id"].as_str().unwrap());
    assert_eq!(race(&bo, "join", &format!("{game}/join"), "", 200).await["version"], 2);
    let moved =
        race(&ada, "move", &format!("{game}/moves"), r#"{"type":"place","x":0,"y":0}"#, 200).await;
    assert_eq!(moved["moveCount"], 1);
    assert_eq!(race(&ada, "create", "/games", r#"{"kind":"tictactoe"}"#, 201).await, moved);
    assert_eq!(ada.all("/me/games?").await.len(), 1);
}

#[tokio::test]
async fn a_key_stands_for_one_request_for_a_day_and_a_refusal_leaves_it_unused() {
    let app = App::new().await;
    let Duel { game, seats: [x, o] } = Duel::invited(&app, json!({})).await;
    let (moves, centre) = (format!("{game}/moves"), json!({"type": "place", "x": 1, "y": 1}));
    o.post_once("k", &moves, &centre).await.is_problem(409, "not_your_turn");
    x.at(&game, "place", 0, 0).await.has(200);
    o.post_once("k", &moves, &centre).await.has(200);

    let other = Duel::invited(&app, json!({})).await.game;
    o.post_once("k", &moves, json!({"type": "resign"})).await.is_problem(422, "key_reused");
    o.post_once("k", &format!("{other}/moves"), &centre).await.is_problem(422, "key_reused");
    o.post_once("k", "/games", json!({"kind": "tictactoe"})).await.is_problem(422, "key_reused");
    for bad in ["", &"k".repeat(256)] {
        o.post_once(bad, &moves, &centre).await.is_problem(400, "malformed");
    }
    app.clock.advance(DAY - super::SECOND);
    o.post_once("k", &moves, &centre).await.has(200);
    app.clock.advance(super::SECOND);
    o.post_once("k", "/games", json!({"kind": "tictactoe"})).await.has(201);
}
