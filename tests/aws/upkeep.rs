//! The work that no request waits for, and records that have aged, under the template's own policies.

use std::sync::Arc;
use std::time::Duration;

use gridhall::internal::api::{self, HttpConfig};
use gridhall::internal::service::Service;
use gridhall::internal::store::dynamodb::{Claim, DynamoStore, load_config};
use gridhall::internal::time::{Clock, DAY, SystemClock, Time, millis};
use serde_json::{Value, json};

use crate::deployment::{Deployment, emulator_port};
use crate::support::{App, Cup, Player};
use crate::{bearer, new_table};

struct TenDaysAgo;

impl Clock for TenDaysAgo {
    fn now(&self) -> Time {
        Time::from_unix_millis(SystemClock.now().unix_millis() - millis(DAY * 10))
    }
}

/// A function's clock cannot be moved, so the records are made in the past.
async fn app_of_the_past(table: &str) -> App {
    let (mut app, clock) = (App::new().await, Arc::new(TenDaysAgo));
    let store =
        DynamoStore::new(&load_config().await.unwrap(), table, Claim::IfEmpty, clock.clone());
    app.router = api::app(
        &Service::new(Arc::new(store), clock, gridhall::Games::builtin(), Default::default()),
        &HttpConfig::default(),
    );
    app
}

#[tokio::test]
async fn idle_records_are_kept_unless_the_operator_says_otherwise() {
    let table = new_table().await;
    let past = app_of_the_past(&table).await;
    let game = past.post("/game?player1Id=ada&player2Id=bo", "").await.has(200);
    let guest = bearer(&past.post("/api/v1/accounts", "{}").await.has(201));
    let guest = [("authorization", guest.as_str())];
    past.send("POST", "/api/v1/games", &guest, r#"{"kind":"minesweeper"}"#).await.has(201);

    for (parameters, statuses) in [(&[][..], (200, 200)), (&["ExpireIdleDays=7"], (404, 401))] {
        let host = Deployment::start(&table, emulator_port(), parameters);
        host.post("/.schedule/upkeep", "").await.has(200);
        past.get(game.header("location")).await.has(statuses.0);
        past.send("GET", "/api/v1/me", &guest, "").await.has(statuses.1);
    }
}

#[tokio::test]
async fn the_minesweeper_function_may_renew_a_session() {
    let table = new_table().await;
    let guest =
        bearer(&app_of_the_past(&table).await.post("/api/v1/accounts", "{}").await.has(201));
    let host = Deployment::start(&table, emulator_port(), &[]);
    host.send("GET", "/games", &[("authorization", &guest)], "").await.has(200);
}

#[tokio::test]
async fn upkeep_stays_up_to_make_a_fast_tournaments_next_game() {
    let host = Deployment::new(&[]).await;
    let send = async |method: &str, who: &str, path: &str, body: Value| {
        host.send(method, path, &[("authorization", who)], body).await
    };
    let sign_up = async |body: Value| bearer(&host.post("/api/v1/accounts", body).await.has(201));
    let ada = sign_up(json!({"name": "ada", "password": Player::PASSWORD})).await;
    let request = Cup::request(json!({"gamesPerPair": 3, "options": {"moveSeconds": 600}}));
    let created = send("POST", &ada, "/api/v1/tournaments", request).await.has(201);
    let cup = created.header("location");
    for (who, action) in [(&sign_up(json!({})).await, "join"), (&ada, "join"), (&ada, "start")] {
        send("POST", who, &format!("{cup}/{action}"), json!({})).await.has(200);
    }
    // Nothing here reads the tournament, so only the one run of upkeep can move it on.
    let playing = async {
        for _ in 0..3 {
            let game = loop {
                let games = send("GET", &ada, "/api/v1/me/games?status=playing", Value::Null).await;
                match games.json()["items"][0]["id"].as_str() {
                    Some(id) => break format!("/api/v1/games/{id}/moves"),
                    None => tokio::time::sleep(Duration::from_millis(200)).await,
                }
            };
            send("POST", &ada, &game, json!({"type": "resign"})).await.has(200);
        }
    };
    tokio::select! {
        () = playing => {}
        ended = host.post("/.schedule/upkeep", "") => panic!("upkeep ended first: {ended:?}"),
    }
    assert_eq!(host.get(cup).await.json()["status"], "finished");
}
