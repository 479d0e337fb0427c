//! `gridhall games`, and `gridhall serve --games`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::scripts::{ADMIN_TOKEN, counting, readme_game};
use crate::support::{Server, gridhall};
use crate::{assert_fails, scratch};

fn games(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = gridhall();
    command.current_dir(folder).arg("games").args(arguments);
    command
}

/// The exit status, and all that was printed.
fn run(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn check(script: &str) -> (Option<i32>, String) {
    let (folder, _) = scratch();
    fs::write(folder.path().join("mine.js"), script).unwrap();
    run(&mut games(
        folder.path(),
        &["check", "mine.js", "--games=30", "--seconds=600", "--max-moves=60"],
    ))
}

/// The names of the scripted kinds, once they are these.
async fn serves(server: &Server, names: &[&str]) {
    let mut scripted = Vec::new();
    for _ in 0..600 {
        let kinds = server.get("/api/v1/kinds").await;
        scripted =
            kinds["items"].as_array().unwrap()[5..].iter().map(|k| k["name"].clone()).collect();
        if scripted == names {
            return;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    panic!("it serves {scripted:?}, and not {names:?}");
}

#[test]
fn a_new_game_passes_the_check_and_overwrites_nothing() {
    let (folder, _) = scratch();
    let folder = folder.path();
    assert_eq!(run(&mut games(folder, &["new", "games/Big Hex.js"])).0, Some(0));
    let (status, report) = run(&mut games(folder, &["check", "games/big-hex.js", "--games=20"]));
    assert!(status == Some(0) && report.starts_with("big-hex: no fault in"), "{report}");
    assert_fails(&mut games(folder, &["new", "games/big-hex"]), "exists");
    assert_fails(&mut games(folder, &["new", "dots"]), "taken by Dots");
    assert_fails(&mut games(folder, &["new", "2048"]), "starting with a letter");
    assert_fails(&mut games(folder, &["check", "absent.js"]), "cannot read absent.js");
}

#[test]
fn the_readmes_game_and_the_examples_pass_the_check() {
    assert_eq!(check(readme_game()).0, Some(0));
    for entry in fs::read_dir("examples/games").unwrap() {
        let path = entry.unwrap().path();
        let (status, report) = run(gridhall().args(["games", "check", "--games=2"]).arg(path));
        assert_eq!(status, Some(0), "{report}");
    }
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    for (top, play, members, cause) in [
        ("", "if (state.total === 7) null.x;", "", "mine.js:10:"),
        (
            "",
            "if (move.by === 3) refuse('big');",
            "",
            r#"{"type":"add","by":3} is refused with big"#,
        ),
        (
            "",
            "if (move.by > 3) refuse('big');",
            "board: () => [[{ move: { type: 'add', by: 4 } }]]",
            "is refused with big",
        ),
        ("", "state.total = 0;", "", "has not ended after 60 moves"),
        ("", "", "play(state) { state = { ...state, total: 10 }; }", "no move changes the state"),
        ("", "", "toMove: (s) => s.total > 4 ? [] : [s.turn]", "nobody is to move"),
        (
            "",
            "",
            "legalMoves: (s) => s.total ? [] : [{ type: 'add', by: 1 }]",
            "seat 1 is to move, but has no legal move",
        ),
        ("", "", "leave() {}", "is to move, but has left"),
        ("let calls = 0;", "state.calls = ++calls;", "", "depends on a module variable"),
        (
            "let deck;",
            "deck.length;",
            "setup: () => (deck = [], { total: 0, turn: 0, players: 2 })",
            "depends on a module variable",
        ),
        ("", "state.at = Date.now();", "", "depends on Date"),
        ("const SALT = Math.random();", "state.salt = SALT;", "", "Math.random at the top level"),
    ] {
        let (status, report) = check(&counting(top, play, members));
        assert!(status == Some(1) && report.contains(cause), "{cause}: {report}");
    }
    let (status, report) = check(&counting("", "state.die = Math.random() + random.int(6);", ""));
    assert!(status == Some(0) && report.contains("90 random games"), "{report}");
}

#[test]
fn the_check_shows_the_shortest_failing_game() {
    let (_, report) = check(&counting("", "if (state.total >= 6) throw new Error('six');", ""));
    let moves: Vec<_> = report.lines().filter(|line| line.contains(". seat ")).collect();
    let by_three = |n: usize| format!(r#"   {}. seat {n}: {{"type":"add","by":3}}"#, n + 1);
    assert_eq!(moves, [by_three(0), by_three(1)], "{report}");
}

#[tokio::test]
async fn a_folder_is_followed_while_it_is_served() {
    let (folder, store) = scratch();
    let write = |name: &str, script: &str| fs::write(folder.path().join(name), script).unwrap();
    let options = ["--games", folder.path().to_str().unwrap()];
    write("count.js", &counting("", "", ""));
    write(".#count.js", "an editor's lock");
    let mut server = Server::start(&store, &options);
    assert_eq!(server.get("/api/v1/kinds").await["items"][5]["kind"], "count");

    write("count.js", &counting("", "", "name: 'Changed'"));
    serves(&server, &["Changed"]).await;
    write("a copy.js", &counting("", "", "name: 'Copied'"));
    write("count.js", "export default {");
    write("chomp.js", readme_game());
    serves(&server, &["Chomp", "Changed"]).await;
    for name in ["a copy.js", "chomp.js"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    serves(&server, &["Changed"]).await;
    server.signal("TERM");
    let (_, log) = server.finish();
    assert!(
        log.contains("count.js:1: SyntaxError") && log.contains("has the kind `count`"),
        "{log}"
    );
    assert!(!log.contains(".#"), "{log}");

    // The last good version outlasts a restart, and goes into a backup.
    serves(&Server::start(&store, &options), &["Changed"]).await;
    let backup = folder.path().join("backup.db");
    assert_eq!(run(gridhall().args(["backup", "--store"]).args([&store, &backup])).0, Some(0));
    serves(&Server::start(&backup, &[]), &["Changed"]).await;
}

#[test]
fn a_missing_folder_or_a_short_token_stops_the_start() {
    let (folder, store) = scratch();
    let serve = || {
        let mut command = gridhall();
        command.args(["--listen=127.0.0.1:0", "--disable=referee", "--store"]).arg(&store);
        command
    };
    assert_fails(serve().arg("--games").arg(folder.path().join("absent")), "cannot read");
    assert_fails(serve().env("GRIDHALL_ADMIN_TOKEN", "short"), "32 or more");
    assert!(!store.exists());
}

#[tokio::test]
async fn install_and_withdraw_need_the_servers_token() {
    let ((folder, store), (_other, other_store)) = (scratch(), scratch());
    fs::write(
        folder.path().join("mine.js"),
        counting("", "console.log('é\\n', move); null.x;", ""),
    )
    .unwrap();
    let mut command = gridhall();
    command.env("GRIDHALL_ADMIN_TOKEN", format!("{ADMIN_TOKEN}\r"));
    let (mut server, closed) =
        (Server::start_as(command, &store, &[]), Server::start(&other_store, &[]));
    let call = |what: [&str; 2], server: &Server, token: &str| {
        let mut command = games(folder.path(), &what);
        command.args(["--url", &server.address]).env("GRIDHALL_ADMIN_TOKEN", token);
        command
    };
    let install = ["install", "mine.js"];
    assert_fails(&mut call(install, &server, ""), "set GRIDHALL_ADMIN_TOKEN");
    assert_fails(&mut call(install, &server, &"x".repeat(32)), "needs the server's");
    assert_fails(&mut call(install, &closed, ADMIN_TOKEN), "no admin routes");
    for done in ["installed count", "updated count"] {
        assert!(run(&mut call(install, &server, ADMIN_TOKEN)).1.starts_with(done));
    }

    let session = server.send("POST", "/api/v1/accounts", "{}").await.json();
    let bearer = format!("Bearer {}", session["token"].as_str().unwrap());
    let post = async |path: &str, body: Value| {
        server.try_send("POST", path, &[("authorization", &bearer)], body).await.unwrap()
    };
    let created =
        post("/api/v1/games", json!({"kind": "count", "options": {"opponent": "engine"}})).await;
    let moves = format!("{}/moves", created.header("location"));
    post(&moves, json!({"type": "add", "by": 1})).await.is_problem(409, "script_failed");
    assert_eq!(run(&mut call(["withdraw", "count"], &server, ADMIN_TOKEN)).0, Some(0));
    serves(&server, &[]).await;
    server.signal("TERM");
    let (_, log) = server.finish();
    assert!(log.contains(r#"mine.js logs: é\n {"by":1,"type":"add"}"#), "{log}");
    assert!(log.contains("a script failed: mine.js:10:"), "{log}");
}
