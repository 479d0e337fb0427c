//! What a server makes of its own downtime, and of damage to its store.

use std::time::Duration;

use gridhall::internal::time::Time;
use serde_json::Value;

use crate::scratch;
use crate::support::Server;

async fn guest(server: &Server) -> String {
    let session = server.send("POST", "/api/v1/accounts", "{}").await.json();
    format!("Bearer {}", session["token"].as_str().unwrap())
}

/// Gives the path of a game against the engine, with an hour for each move.
async fn timed_game(server: &Server, bearer: &str) -> String {
    let body = r#"{"kind":"tictactoe","options":{"opponent":"engine","moveSeconds":3600}}"#;
    let created =
        server.try_send("POST", "/api/v1/games", &[("authorization", bearer)], body).await;
    created.unwrap().has(201).header("location").to_owned()
}

fn deadline(mut game: Value) -> Time {
    serde_json::from_value(game["deadline"].take()).unwrap()
}

#[tokio::test]
async fn a_deadline_moves_by_the_downtime_after_a_stop_and_after_a_kill() {
    const DOWNTIME: Duration = Duration::from_millis(300);
    let (_folder, store) = scratch();
    let mut server = Server::start(&store, &[]);
    let game = timed_game(&server, &guest(&server).await).await;
    for signal in ["TERM", "KILL"] {
        let before = deadline(server.get(&game).await);
        server.signal(signal);
        server.finish();
        tokio::time::sleep(DOWNTIME).await;
        server = Server::start(&store, &[]);
        assert!(deadline(server.get(&game).await) >= before + DOWNTIME, "{signal}");
    }
}

#[tokio::test]
async fn an_unreadable_record_is_named_in_the_log_and_its_value_is_not() {
    let (_folder, store) = scratch();
    let mut server = Server::start(&store, &[]);
    let bearer = guest(&server).await;
    let game = timed_game(&server, &bearer).await;
    let key = format!("game#{}", game.rsplit('/').next().unwrap());
    server.signal("TERM");
    let (_, mut log) = server.finish();
    for value in [r#"{"version":"a secret"}"#, "{}"] {
        let damage = "UPDATE items SET value = ?1 WHERE pk = ?2";
        rusqlite::Connection::open(&store).unwrap().execute(damage, [value, &key]).unwrap();
        let mut server = Server::start(&store, &[]);
        let list =
            server.try_send("GET", "/api/v1/me/games", &[("authorization", &bearer)], "").await;
        assert_eq!(list.unwrap().has(200).json()["items"], serde_json::json!([]));
        server.signal("TERM");
        log += &server.finish().1;
    }
    assert!(log.contains(&format!("{key} / state")) && !log.contains("a secret"), "{log}");
    assert!(log.contains("missing field `"), "{log}");
}
