use std::time::Duration;

use gridhall::internal::api::HttpConfig;
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::{Duel, SECOND};
use crate::support::{App, Player, Wrapped};

/// Its waiters would wait for ever, so only being woken can end them.
async fn patient_app() -> App {
    App::new().await.with_config(&patient())
}

fn patient() -> HttpConfig {
    HttpConfig { longest_wait: Duration::from_secs(86_400), ..HttpConfig::default() }
}

/// Starts a waiter, and gives it time to fall asleep.
async fn waiter(app: &App, game: &str, after: u64) -> JoinHandle<Value> {
    let (app, path) = (app.clone(), format!("/api/v1{game}?after={after}"));
    let task = tokio::spawn(async move { app.get(&path).await.has(200).json() });
    tokio::time::sleep(Duration::from_millis(150)).await;
    assert!(!task.is_finished());
    task
}

async fn woken(waiter: JoinHandle<Value>) -> Value {
    tokio::time::timeout(SECOND * 60, waiter).await.expect("never woken").unwrap()
}

#[tokio::test]
async fn a_waiter_is_woken_by_a_join_a_move_a_resignation_and_a_rematch() {
    let app = patient_app().await;
    let (ada, bo) = (Player::guest(&app).await, Player::guest(&app).await);
    let game = ada.create("tictactoe", json!({})).await;
    assert_eq!(ada.look(&format!("{game}?after=0")).await["version"], 1);
    let steps = [
        (&bo, "join", json!({})),
        (&ada, "moves", json!({"type": "place", "x": 0, "y": 0})),
        (&ada, "moves", json!({"type": "resign"})),
        (&bo, "rematch", json!({})),
    ];
    for (version, (player, route, body)) in (1..).zip(steps) {
        let waiting = waiter(&app, &game, version).await;
        player.post(&format!("{game}/{route}"), body).await;
        let seen = woken(waiting).await;
        assert_eq!((&seen["version"], &seen), (&json!(version + 1), &ada.look(&game).await));
    }
}

#[tokio::test]
async fn a_waiter_is_woken_by_a_deadline() {
    let app = patient_app().await;
    let duel = Duel::invited(&app, json!({"moveSeconds": 5})).await;
    duel.place(&[0, 1]).await;
    app.clock.advance(Duration::from_millis(4950));
    let waiting = waiter(&app, &duel.game, 4).await;
    app.clock.advance(SECOND);
    assert_eq!(woken(waiting).await["result"]["reason"], "timeout");
}

#[tokio::test]
async fn a_waiter_on_a_shared_store_sees_another_instances_move() {
    let app = App::new().await;
    let duel = Duel::invited(&app, json!({})).await;
    let elsewhere = app.twin_over(Wrapped::new(&app.store, ())).with_config(&patient());
    let waiting = waiter(&elsewhere, &duel.game, 2).await;
    duel.place(&[4]).await;
    assert_eq!(woken(waiting).await["version"], 3);
}

#[tokio::test]
async fn a_wait_ends_with_the_game_as_it_is_when_time_is_up_or_the_server_stops() {
    let app = patient_app().await;
    let Duel { game, seats: [ada, _] } = Duel::invited(&app, json!({})).await;
    assert_eq!(ada.look(&format!("{game}?after=2&wait=0")).await["version"], 2);
    let hasty = app.clone().with_config(&HttpConfig {
        longest_wait: Duration::from_millis(20),
        ..HttpConfig::default()
    });
    assert_eq!(ada.on(&hasty).look(&format!("{game}?after=2&wait=99999")).await["version"], 2);
    for bad in ["after=-1", "after=2&wait=soon", "wait=1", "after=2&at=0", "afer=2"] {
        ada.get(&format!("{game}?{bad}")).await.is_problem(400, "malformed");
    }
    let waiting = waiter(&app, &game, 2).await;
    app.service.stop_waiting();
    assert_eq!(woken(waiting).await["version"], 2);
}

#[tokio::test]
async fn a_waiter_whose_session_has_ended_is_not_shown_what_happened_since() {
    let app = patient_app().await;
    let Duel { game, seats: [ada, bo] } = Duel::invited(&app, json!({})).await;
    let path = format!("{game}?after=2");
    let ending = async {
        // The join polls the waiter first, so it has shown its token by now.
        tokio::time::sleep(Duration::from_millis(150)).await;
        bo.send("DELETE", "/sessions/current", "").await.has(204);
        ada.at(&game, "place", 0, 0).await.has(200);
    };
    tokio::join!(bo.get(&path), ending).0.is_problem(401, "unauthenticated");
}
