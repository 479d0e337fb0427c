use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Server, gridhall};
use crate::{assert_fails, scratch};

#[test]
fn help_and_version_answer() {
    let output =
        |argument| String::from_utf8(gridhall().arg(argument).output().unwrap().stdout).unwrap();
    assert_eq!(output("--version"), format!("gridhall {}\n", env!("CARGO_PKG_VERSION")));
    let help = output("--help");
    assert!(
        ["serve", "--listen", "GRIDHALL_STORE", "127.0.0.1:3000"]
            .iter()
            .all(|word| help.contains(word)),
        "{help}"
    );
}

#[tokio::test]
async fn everything_is_still_there_after_a_restart() {
    let (_folder, store) = scratch();
    let mut game = None;
    for (turn, (x, y)) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)].into_iter().enumerate() {
        let mut server = Server::start(&store, &[]);
        let created = server.send("POST", "/game?player1Id=ada&player2Id=bo", "").await;
        assert_eq!(created.status, if turn == 0 { 200 } else { 409 });
        let game = game.get_or_insert_with(|| created.header("location").to_owned());
        let player = ["ada", "bo"][turn % 2];
        server.send("PUT", game, json!({"playerId": player, "x": x, "y": y})).await.has(202);
        server.signal(["INT", "TERM"][turn % 2]);
        let (status, log) = server.finish();
        assert_eq!((status.code(), log.as_str()), (Some(0), ""));
    }
    let server = Server::start(&store, &[]);
    assert_eq!(server.get(&game.unwrap()).await, json!({"winnerId": "ada", "gameOver": true}));
    assert_eq!(server.get("/game/leaderboard").await, json!([{"playerId": "ada", "score": 1}]));
}

/// Sends a request's head, and returns once the server has begun on it and wants the body.
fn begin_request(server: &Server, head: &str, body_length: usize) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(stream, "{head} HTTP/1.1\r\nhost: localhost\r\nexpect: 100-continue\r\ncontent-length: {body_length}\r\n\r\n").unwrap();
    let mut go_ahead = [0; 25];
    stream.read_exact(&mut go_ahead).unwrap();
    assert_eq!(&go_ahead, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream
}

#[tokio::test]
async fn a_shutdown_finishes_the_requests_in_flight_and_releases_waiters() {
    let (_folder, store) = scratch();
    let mut server = Server::start(&store, &[]);
    let token = server.send("POST", "/api/v1/accounts", "{}").await.json()["token"].clone();
    let bearer = format!("Bearer {}", token.as_str().unwrap());
    let watched = server
        .try_send("POST", "/api/v1/games", &[("authorization", &bearer)], r#"{"kind":"tictactoe"}"#)
        .await;
    let mut waiter =
        begin_request(&server, &format!("GET {}?after=1", watched.unwrap().header("location")), 1);
    waiter.write_all(b" ").unwrap();
    let game = server
        .send("POST", "/game?player1Id=ada&player2Id=bo", "")
        .await
        .header("location")
        .to_owned();
    let body = r#"{"playerId":"ada","x":0,"y":0}"#;
    let mut mover = begin_request(&server, &format!("PUT {game}"), body.len());

    server.signal("TERM");
    assert!(std::io::read_to_string(waiter).unwrap().starts_with("HTTP/1.1 200"));
    mover.write_all(body.as_bytes()).unwrap();
    assert!(std::io::read_to_string(mover).unwrap().starts_with("HTTP/1.1 202"));
    assert!(server.finish().0.success());
    Server::start(&store, &[]).send("PUT", &game, body).await.is_problem(409, "not_your_turn");
}

#[test]
fn a_start_that_cannot_work_says_why_in_a_line_and_touches_nothing() {
    let (folder, store) = scratch();
    let running = Server::start(&store, &[]);
    let serve = |listen: &str, referee: &str, store: &Path| -> Command {
        let mut command = gridhall();
        command
            .env("GRIDHALL_LISTEN", listen)
            .env("GRIDHALL_REFEREE_LISTEN", referee)
            .env("GRIDHALL_STORE", store);
        command
    };
    let (free, unused, notes) =
        ("127.0.0.1:0", folder.path().join("unused.db"), folder.path().join("notes.txt"));
    fs::write(&notes, "Dear diary").unwrap();
    assert_fails(
        &mut serve(&running.address, free, &unused),
        &format!("cannot listen on {} (--listen)", running.address),
    );
    assert_fails(
        &mut serve(free, &running.referee, &unused),
        "(--referee-listen): Address already in use",
    );
    assert_fails(&mut serve(free, free, &notes), "notes.txt: it is not a gridhall store");
    assert_fails(&mut serve(free, free, &store), "another gridhall process is serving it");
    assert_fails(&mut serve(free, free, folder.path()), "it is a folder");
    assert_fails(
        &mut serve(free, free, &folder.path().join("missing/a.db")),
        "No such file or directory",
    );
    assert_fails(&mut serve(free, free, &notes.join("a.db")), "Not a directory");
    assert_eq!(fs::read_to_string(notes).unwrap(), "Dear diary");
    assert!(!unused.exists());
}

#[test]
fn a_setting_that_is_not_understood_is_told_the_right_form() {
    for (option, form) in [
        ("--listen=3000", "such as 127.0.0.1:3000"),
        ("--listen=http://127.0.0.1:3000", "such as 127.0.0.1:3000"),
        ("--store=:memory:", "always on disk"),
        ("--allow-origin=example.com:443", "looks like https://example.com"),
        ("--allow-origin=https://*", "as in https://*.example.com"),
        ("--allow-origin=https://app-*.example.com", "as in https://*.example.com"),
        ("--expire-idle-days=0", "from 1, or never"),
    ] {
        let output = gridhall().arg(option).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains(form), "{error}");
    }
}

#[test]
fn a_variable_may_be_blank_or_have_spaces_around_its_value() {
    let settings = [
        ("STORE", "gridhall.db"),
        ("METRICS_LISTEN", "127.0.0.1:0"),
        ("DISABLE", "noughts, Oracle"),
        ("ALLOW_ORIGIN", "https://a.example, https://b.example"),
        ("TRUSTED_PROXY", "127.0.0.1, ::1"),
        ("MAX_WAIT", "5"),
        ("MAX_CONNECTIONS", "5"),
        ("EXPIRE_IDLE_DAYS", "5"),
        ("LOG_LEVEL", "INFO"),
        ("LOG_FORMAT", "JSON"),
    ];
    let blank: fn(&str) -> String = |_| String::new();
    for write in [blank, |value| format!(" {value} \r")] {
        for subcommand in [None, Some("serve")] {
            let (folder, _) = scratch();
            let mut server = gridhall()
                .args(subcommand)
                .args(["--listen= 127.0.0.1:0", "--referee-listen=127.0.0.1:0 "])
                .envs(settings.map(|(name, value)| (format!("GRIDHALL_{name}"), write(value))))
                .current_dir(&folder)
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next();
            server.kill().unwrap();
            server.wait().unwrap();
            assert!(greeting.unwrap().unwrap().ends_with("with the store gridhall.db"));
        }
    }
}

#[tokio::test]
async fn the_words_that_the_help_and_docs_give_as_defaults_can_be_set() {
    let (_folder, store) = scratch();
    let mut command = gridhall();
    command.envs([
        ("GRIDHALL_EXPIRE_IDLE_DAYS", "never"),
        ("GRIDHALL_METRICS_LISTEN", "nowhere"),
        ("GRIDHALL_DISABLE", "none"),
        ("GRIDHALL_ALLOW_ORIGIN", "None"),
        ("GRIDHALL_TRUSTED_PROXY", " none\r"),
        ("GRIDHALL_LOG_LEVEL", "off"),
    ]);
    assert_eq!(Server::start_as(command, &store, &[]).get("/game/leaderboard").await, json!([]));
}

#[test]
fn a_client_that_half_closes_after_sending_gets_its_reply() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let account = r#"{"name":"ada","password":"correct horse"}"#;
    for (path, body) in [("/games", ""), ("/api/v1/accounts", account)] {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let head =
            format!("POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let reply = std::io::read_to_string(stream).unwrap();
        assert!(reply.starts_with("HTTP/1.1 201") && reply.ends_with('}'), "{reply}");
    }
}

#[tokio::test]
async fn options_reach_the_server() {
    let (_folder, store) = scratch();
    let server = Server::start(
        &store,
        &["--disable=noughts,Oracle", "--allow-origin=https://friend.example"],
    );
    server.send("GET", "/game/leaderboard", "").await.has(404);
    server.send("GET", "/oracle", "").await.has(404);
    for (origin, status) in [("https://friend.example", 201), ("https://other.example", 403)] {
        server.try_send("POST", "/games", &[("origin", origin)], "").await.unwrap().has(status);
    }
}

#[tokio::test]
async fn the_log_is_structured_and_holds_no_secrets_or_ids() {
    let (_folder, store) = scratch();
    let mut server = Server::start(&store, &["--log-level=trace", "--log-format=json"]);
    let session = server
        .send("POST", "/api/v1/accounts", json!({"name": "ada", "password": "correct horse"}))
        .await
        .json();
    let token = session["token"].as_str().unwrap();
    server
        .try_send("GET", "/api/v1/me", &[("authorization", &format!("Bearer {token}"))], "")
        .await
        .unwrap()
        .has(200);
    let id = server.send("GET", "/tictactoe/server?method=start", "").await.text;
    let secret =
        server.send("GET", &format!("/tictactoe/server?method=connect&gameid={id}"), "").await.text;
    server
        .send(
            "GET",
            &format!("/tictactoe/server?method=move&gameid={id}&playerid={secret}&position=0"),
            "",
        )
        .await;
    server.send("GET", &format!("/game/{id}"), "").await;
    server.signal("TERM");
    let (_, log) = server.finish();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["route"] == "/game/{id}" && line["status"] == 404),
        "{log}"
    );
    assert!(
        ["correct horse", token, &id, &secret].iter().all(|secret| !log.contains(secret)),
        "{log}"
    );
}
