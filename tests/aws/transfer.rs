//! `gridhall copy` between a file and a table.

use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Server, gridhall};
use crate::{bearer, mark, new_table, place};

fn copy(source: &Path, target: &Path) -> Output {
    gridhall().arg("copy").args([source, target]).output().unwrap()
}

async fn post_as(server: &Server, token: &str, path: &str, body: Value) -> Value {
    server.try_send("POST", path, &[("authorization", token)], body).await.unwrap().json()
}

async fn win_at_noughts(server: &Server) {
    let created = server.send("POST", "/game?player1Id=ada&player2Id=bo", "").await.has(200);
    for (player, cell) in [("ada", 0), ("bo", 3), ("ada", 1), ("bo", 4), ("ada", 2)] {
        server.send("PUT", created.header("location"), mark(player, cell)).await.has(202);
    }
}

#[tokio::test]
async fn sessions_games_and_rankings_go_to_a_table_and_come_back() {
    let folder = TempDir::new().unwrap();
    let [first, last] = ["first.db", "last.db"].map(|name| folder.path().join(name));
    let table = format!("dynamodb://{}", new_table().await);
    let table = Path::new(&table);

    let server = Server::start(&first, &[]);
    let host = bearer(&server.send("POST", "/api/v1/accounts", "{}").await);
    let guest = bearer(&server.send("POST", "/api/v1/accounts", "{}").await);
    let game = post_as(&server, &host, "/api/v1/games", json!({"kind": "tictactoe"})).await;
    let game = format!("/api/v1/games/{}", game["id"].as_str().unwrap());
    post_as(&server, &guest, &format!("{game}/join"), json!({})).await;
    win_at_noughts(&server).await;
    drop(server);

    for (source, target, token, cell, top_row, score) in
        [(&*first, table, &host, 0, "x..", 2), (table, &*last, &guest, 1, "xo.", 3)]
    {
        let copied = copy(source, target);
        assert!(copied.status.success(), "{copied:?}");
        let again = String::from_utf8(copy(source, target).stderr).unwrap();
        assert!(again.contains("the target is not empty"), "{again}");

        let server = Server::start(target, &[]);
        let moved = post_as(&server, token, &format!("{game}/moves"), place(cell)).await;
        assert_eq!(moved["state"]["rows"][0], top_row, "{moved}");
        win_at_noughts(&server).await;
        let leaders = server.get("/game/leaderboard").await;
        assert_eq!(leaders, json!([{"playerId": "ada", "score": score}]));
    }
}
