//! Fairness is judged by the order in which requests finish, and not by the time that they take.

use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::future::join_all;
use serde_json::json;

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
