//! Whole games through the function binaries, under the template's own policies.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use crate::deployment::{Deployment, emulator_port};
use crate::relay::{Fault, Relay};
use crate::support::gridhall;
use crate::support::scripts::{ADMIN_TOKEN, counting};
use crate::{bearer, mark, new_table, place};

/// Two sets of instances over one table.
async fn twins() -> [Deployment; 2] {
    let table = new_table().await;
    [(); 2].map(|()| Deployment::start(&table, emulator_port(), &[]))
}

#[tokio::test]
async fn the_functions_pass_gridhall_check() {
    let host = Deployment::new(&[]).await;
    let mut check = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    let output = check.args(["check", "--quick", "--timeout", "30", &host.url]).output().unwrap();
    let report = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&report));
}

#[tokio::test]
async fn noughts_is_played_across_instances() {
    let hosts = twins().await;
    for score in 1..=2 {
        let created = hosts[0].post("/game?player1Id=ada&player2Id=b%2Bo", "").await.has(200);
        let game = created.header("location");
        for (turn, cell) in [0, 3, 1, 4, 2].into_iter().enumerate() {
            hosts[1 - turn % 2].put(game, mark(["ada", "b+o"][turn % 2], cell)).await.has(202);
        }
        assert_eq!(hosts[0].get(game).await.json(), json!({"winnerId": "ada", "gameOver": true}));
        let leaders = hosts[0].get("/game/leaderboard").await.json();
        assert_eq!(leaders, json!([{"playerId": "ada", "score": score}]));
    }
}

#[tokio::test]
async fn deathmatch_is_played_across_instances() {
    let hosts = twins().await;
    let call = async |host: usize, form: String| {
        hosts[host].post("/~gq011/tictactoe/server/?controller=api", form).await.has(200).text
    };
    let game = call(0, "method=start".into()).await;
    let connect = || format!("method=connect&gameid={game}");
    let players = [call(0, connect()).await, call(1, connect()).await];
    for (turn, cell) in [4, 2, 5, 3, 0, 8, 7, 1, 7, 8, 5].into_iter().enumerate() {
        let player = &players[turn % 2];
        let form = format!("method=move&gameid={game}&playerid={player}&position={cell}");
        assert_eq!(call(turn % 2, form).await, "true");
    }
    assert_eq!(call(1, format!("method=status&gameid={game}")).await, "3");
}

#[tokio::test]
async fn a_native_game_is_played_across_instances() {
    let hosts = twins().await;
    let ada = json!({"name": "ada", "password": "correct horse"});
    hosts[0].post("/api/v1/accounts", &ada).await.has(201);
    let tokens = [
        bearer(&hosts[1].post("/api/v1/sessions", &ada).await.has(201)),
        bearer(&hosts[0].post("/api/v1/accounts", "{}").await.has(201)),
    ];
    let call = async |seat: usize, method, path: &str, body: Value| {
        hosts[seat].send(method, path, &[("authorization", &tokens[seat])], body).await
    };
    let created = call(0, "POST", "/api/v1/games", json!({"kind": "tictactoe"})).await.has(201);
    let (game, version) = (created.header("location"), &created.json()["version"]);
    // The instance that waits can only learn from the table that the other has seated a player.
    let (wait, join) = (format!("{game}?after={version}"), format!("{game}/join"));
    let (woken, _) = tokio::join!(hosts[0].get(&wait), call(1, "POST", &join, json!({})));
    assert_eq!(woken.json()["status"], "playing");
    for (turn, cell) in [0, 3, 1, 4, 2].into_iter().enumerate() {
        call(turn % 2, "POST", &format!("{game}/moves"), place(cell)).await.has(200);
    }
    assert_eq!(hosts[1].get(game).await.json()["result"]["winner"], 0);
    let moves = hosts[1].get(&format!("{game}/moves")).await.json();
    assert_eq!(moves["items"].as_array().unwrap().len(), 5);
    call(0, "DELETE", "/api/v1/me", json!({})).await.has(204);
    hosts[1].post("/api/v1/sessions", &ada).await.has(401);
}

#[tokio::test]
async fn minesweeper_is_played_across_instances() {
    let hosts = twins().await;
    let token = bearer(&hosts[0].post("/api/v1/accounts", "{}").await.has(201));
    let owner = [("authorization", token.as_str())];
    let created =
        hosts[0].send("POST", "/games", &owner, "width=2&height=1&mines=1").await.has(201);
    let cells = format!("/games/{}/board/cells", created.json()["id"].as_str().unwrap());
    hosts[1].send("PUT", &format!("{cells}/[0,0]"), &owner, "").await.has(200);
    hosts[0].send("PUT", &format!("{cells}/%5B0,1%5D/flag"), &owner, "").await.has(200);
    assert_eq!(hosts[1].send("GET", "/games", &owner, "").await.json()[0]["status"], "Won");
}

#[tokio::test]
async fn the_referee_keeps_its_record_across_instances() {
    let (hosts, sha1) = (twins().await, "a".repeat(40));
    for host in &hosts {
        host.post("/referee", json!({"sha1": sha1})).await.has(200);
    }
    assert_eq!(hosts[0].get(&format!("/referee/{sha1}")).await.json()["abandonedGames"], 1);
}

#[tokio::test]
async fn the_oracle_answers_and_no_query_brings_a_function_down() {
    let host = Deployment::new(&[]).await;
    for path in ["/?board=+xxo++o++", "/oracle?board=%20xxo%20+o++"] {
        assert_eq!(host.get(path).await.has(200).text, "oxxo  o  ");
    }
    host.get("/game/a%20b%3F%23%22%00").await.is_problem(404, "unknown_game");

    // Any HTTP library would encode these.
    let mut stream = TcpStream::connect(host.url.trim_start_matches("http://")).unwrap();
    stream.write_all(b"GET /?board=+xxo++o++&x=<\"> HTTP/1.0\r\n\r\n").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.ends_with("\r\n\r\noxxo  o  "), "{reply}");
}

/// Had the function outlived its timeout, the gateway would have answered 500.
#[tokio::test]
async fn a_function_that_starts_in_an_outage_answers_503_and_recovers() {
    let relay = Relay::start().await;
    relay.set_outage(Some(|| Fault::Silence));
    let host = Deployment::start(&new_table().await, relay.port, &[]);
    let refusal = host.get("/readyz").await;
    refusal.is_problem(503, "unavailable");
    assert!(refusal.headers.contains_key("retry-after"));
    host.get("/healthz").await.has(200);
    relay.set_outage(None);
    host.get("/readyz").await.has(200);
}

#[tokio::test]
async fn a_script_that_one_instance_installs_is_played_and_updated_on_another() {
    let (table, token) = (new_table().await, format!("AdminToken={ADMIN_TOKEN}"));
    let hosts = [(); 2].map(|()| Deployment::start(&table, emulator_port(), &[&token]));
    let folder = tempfile::TempDir::new().unwrap();
    let install = |script: String| {
        let file = folder.path().join("count.js");
        std::fs::write(&file, script).unwrap();
        let mut command = gridhall();
        command.args(["games", "install", "--url", &hosts[0].url]).arg(file);
        let output = command.env("GRIDHALL_ADMIN_TOKEN", ADMIN_TOKEN).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let ada = bearer(&hosts[1].post("/api/v1/accounts", "{}").await);
    let post = async |path: &str, body: Value| {
        hosts[1].send("POST", path, &[("authorization", &ada)], body).await
    };
    let mut games = Vec::new();
    for play in ["", "while (move.by);"] {
        install(counting(&format!("// {}", "é".repeat(500_000)), play, ""));
        let body = json!({"kind": "count", "options": {"opponent": "engine"}});
        games.push(format!(
            "{}/moves",
            post("/api/v1/games", body).await.has(201).header("location")
        ));
    }
    let add = || json!({"type": "add", "by": 1});
    assert!(post(&games[1], add()).await.is_problem(409, "script_failed").contains("count.js:10:"));
    assert_eq!(post(&games[0], add()).await.has(200).json()["moveCount"], 2);
    assert!(hosts[1].get("/openapi.json").await.text.contains("CountingGame"));
}
