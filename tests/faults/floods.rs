//! Fairness is judged by the order in which requests finish, and not by the time that they take.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::body::Body;
use axum::http::Request;
use futures_util::future::join_all;
use serde_json::json;
use tower::ServiceExt;

use crate::support::{App, Player, Reply};

const FLOOD: usize = 60;

/// Asserts that, once a flood is under way, others' moves do not wait for its end.
async fn assert_overtakes(app: &App, flood: impl AsyncFn(usize) -> Reply) {
    let bystander = Player::guest(app).await;
    let game = bystander.create("tictactoe", json!({"opponent": "engine"})).await;
    let (finished, under_way) = (AtomicUsize::new(0), tokio::sync::Notify::new());
    let flooding = join_all((0..FLOOD).map(async |n| {
        let status = flood(n).await.status;
        finished.fetch_add(1, Ordering::SeqCst);
        under_way.notify_one();
        status
    }));
    let moving = async {
        under_way.notified().await;
        bystander.at(&game, "place", 1, 1).await.has(200);
        finished.load(Ordering::SeqCst)
    };
    let (statuses, finished_first) = tokio::join!(flooding, moving);
    assert!(finished_first < FLOOD / 2, "the move waited for {finished_first} requests");
    // On a slow machine the flood's own tail may time out.
    assert!(statuses.iter().all(|status| [200, 201, 503].contains(status)), "{statuses:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flood_of_logins_delays_only_its_caller() {
    let app = App::new().await;
    Player::named(&app, "eve").await;
    assert_overtakes(&app, async |_| {
        app.post("/api/v1/sessions", json!({"name": "eve", "password": Player::PASSWORD})).await
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flood_of_hints_delays_only_its_caller() {
    let app = App::new().await;
    let eve = Player::guest(&app).await;
    let game = eve.create("minesweeper", json!({"width": 150, "height": 150, "mines": 5000})).await;
    eve.at(&game, "reveal", 70, 70).await.has(200);
    assert_overtakes(&app, async |_| eve.post(&format!("{game}/hints"), "").await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flood_of_no_guess_boards_delays_only_its_caller() {
    let app = App::new().await;
    let eve = Player::guest(&app).await;
    let options = json!({"width": 60, "height": 60, "mines": 900, "noGuess": true});
    let games = join_all((0..FLOOD).map(|_| eve.create("minesweeper", options.clone()))).await;
    assert_overtakes(&app, async |n| eve.at(&games[n], "reveal", 8, 8).await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_callers_backlog_is_bounded() {
    let app = App::new().await;
    let sign_up = |n| {
        app.post(
            "/api/v1/accounts",
            json!({"name": format!("eve{n}"), "password": Player::PASSWORD}),
        )
    };
    let replies = join_all((0..200).map(sign_up)).await;
    let shed = replies.iter().find(|reply| reply.status == 429).unwrap();
    shed.is_problem(429, "too_many_requests");
    assert_eq!(shed.header("retry-after"), "1");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flag_a_first_reveal_and_a_hint_at_once_never_wait_for_each_other() {
    let ada = Player::guest(&App::new().await).await;
    for _ in 0..40 {
        let game = ada.create("minesweeper", json!({"preset": "expert", "noGuess": true})).await;
        let hints = format!("{game}/hints");
        let replies = tokio::join!(
            ada.at(&game, "flag", 29, 15),
            ada.at(&game, "reveal", 0, 0),
            ada.post(&hints, "")
        );
        // A deadlock ends in a 503.
        assert_eq!([replies.0.status, replies.1.status, replies.2.status], [200; 3]);
    }
}

/// A Minesweeper game with a large state, and more moves than a brief replay has.
async fn large_game(player: &Player) -> String {
    let game =
        player.create("minesweeper", json!({"width": 100, "height": 100, "mines": 99})).await;
    for y in 0..2 {
        let flags: Vec<_> = (0..32).map(|x| json!({"type": "flag", "x": x, "y": y})).collect();
        player.play(&game, json!({"moves": flags})).await.has(200);
    }
    game
}

/// Asserts that a request which comes after a flood is answered before half of the flood is. There is
/// one thread, as on a machine with two cores.
async fn assert_goes_between(app: &App, path: &str, wake: impl Future) {
    let finished = Arc::new(AtomicUsize::new(0));
    let flood: Vec<_> = (0..FLOOD)
        .map(|_| {
            let request = Request::get(path).body(Body::empty()).unwrap();
            let (reply, finished) = (app.router.clone().oneshot(request), finished.clone());
            tokio::spawn(async move {
                assert_eq!(reply.await.unwrap().status(), 200);
                finished.fetch_add(1, Ordering::SeqCst);
            })
        })
        .collect();
    wake.await;
    app.get("/readyz").await.has(200);
    let finished_first = finished.load(Ordering::SeqCst);
    assert!(join_all(flood).await.iter().all(Result::is_ok));
    assert!(finished_first < FLOOD / 2, "{path}: it waited for {finished_first} requests");
}

#[tokio::test]
async fn reads_replays_and_spectators_of_one_game_let_other_requests_go_between_them() {
    let app = App::new().await;
    let eve = Player::guest(&app).await;
    let game = large_game(&eve).await;
    for route in ["", "?at=3", "?at=60", "/moves"] {
        assert_goes_between(&app, &format!("/api/v1{game}{route}"), async {}).await;
    }
    let small = eve.create("minesweeper", json!({})).await;
    let wake = async { eve.at(&small, "flag", 0, 0).await.has(200) };
    assert_goes_between(&app, &format!("/api/v1{small}?after=1"), wake).await;
}
