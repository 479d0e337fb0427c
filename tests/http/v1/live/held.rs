//! Sockets that the instance itself holds.

use futures_util::future::join_all;
use gridhall::internal::service::Feed;
use serde_json::json;

use crate::support::{App, Meter, Player, Socket, Wrapped};
use crate::v1::Duel;

const ROOMY: usize = 1 << 20;

#[tokio::test]
async fn the_server_names_its_socket_as_the_client_reached_it() {
    let app = App::new().await;
    let proxied =
        [("x-forwarded-host", "games.example.com, inner"), ("x-forwarded-proto", "https")];
    for (headers, url) in [
        (&[("host", "localhost:3000")][..], "ws://localhost:3000/api/v1/socket"),
        (&proxied, "wss://games.example.com/api/v1/socket"),
    ] {
        let server = app.send("GET", "/api/v1/server", headers, "").await.json();
        assert_eq!(
            server,
            json!({"socketUrl": url, "socketPath": "/api/v1/socket", "signUp": "open"})
        );
    }
    assert!(app.get("/api/v1/socket").await.is_problem(400, "malformed").contains("Upgrade"));
}

#[tokio::test]
async fn a_crowd_of_spectators_costs_one_reading_of_the_game() {
    let app = App::new().await;
    let meter = Wrapped::new(&app.store, Meter::default());
    let app = app.twin_over(meter.clone());
    let mut reads = Vec::new();
    for count in [1, 200] {
        let duel = Duel::invited(&app, json!({})).await;
        let mut sockets = join_all((0..count).map(|_| Socket::held_by(&app, ROOMY))).await;
        join_all(sockets.iter_mut().map(|socket| socket.watch(&duel.game))).await;
        meter.tamper.take();
        duel.place(&[4]).await;
        join_all(sockets.iter_mut().map(|socket| socket.until(3))).await;
        reads.push(meter.tamper.take().reads);
    }
    assert_eq!(reads[0], reads[1]);
}

#[tokio::test]
async fn a_slow_reader_is_skipped_ahead_to_the_latest_version() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let game = ada.create("minesweeper", json!({"preset": "expert"})).await;
    let mut socket = Socket::held_by(&app, 512).await.hello(Some(&ada.token)).await;
    for x in 0..30 {
        ada.at(&game, "flag", x, 0).await.has(200);
    }
    let first = socket.next().await["version"].as_u64().unwrap();
    assert!(first < 31, "the pipe had room for every notice");
    assert_eq!(socket.next().await["version"], 31);
}

#[tokio::test]
async fn a_reader_who_is_behind_on_too_many_games_is_closed() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let mut socket = Socket::held_by(&app, 512).await.hello(Some(&ada.token)).await;
    for _ in 0..1030 {
        ada.create("tictactoe", json!({})).await;
    }
    assert_eq!(socket.next().await["type"], "game");
    assert_eq!(socket.receive().await, None);
}

#[tokio::test]
async fn a_match_ends_the_accounts_other_seeks_at_once() {
    let app = App::new().await;
    let (ada, bo) = (Player::guest(&app).await, Player::guest(&app).await);
    let other = ada.create("fourinarow", json!({"opponent": "anyone"})).await;
    let mut socket = Socket::held_by(&app, ROOMY).await.hello(Some(&ada.token)).await;
    ada.create("tictactoe", json!({"opponent": "anyone"})).await;
    socket.next().await;
    bo.create("tictactoe", json!({"opponent": "anyone"})).await;
    assert_eq!(socket.next().await["game"]["status"], "playing");
    let withdrawn = socket.next().await;
    assert_eq!(
        [&withdrawn["id"], &withdrawn["game"]["result"]["reason"]],
        [&other[7..], "withdrawn"]
    );
}

#[tokio::test]
async fn binaries_on_one_store_tell_each_others_sockets() {
    let app = App::new().await;
    let [near, far] = [(); 2].map(|()| app.twin_over(Wrapped::new(&app.store, ())));
    let duel = Duel::invited(&far, json!({})).await;
    let (mut reading, mut writing) =
        (Feed::open(&near.service).unwrap(), Feed::open(&far.service).unwrap());
    tokio::spawn(async move { reading.run().await });
    let mut player = Socket::held_by(&near, ROOMY).await.hello(Some(&duel.seats[1].token)).await;
    let mut spectator = Socket::held_by(&near, ROOMY).await;
    spectator.watch(&duel.game).await;
    let told = async {
        duel.place(&[4]).await;
        assert_eq!([&player.next().await["version"], &spectator.next().await["version"]], [3, 3]);
    };
    tokio::select! { () = told => {}, () = writing.run() => unreachable!() }

    // An instance that is stopping still passes on its last change.
    duel.seats[1].send("DELETE", "/sessions/current", "").await.has(204);
    writing.flush().await.unwrap();
    assert_eq!(player.next().await["code"], "unauthenticated");
}
