//! The real binary: exit statuses, formats, and the lines that it prints to reproduce a failure.

use std::process::Command;

use axum::Router;
use gridhall::internal::check::{Level, Protocol};
use serde_json::{Value, json};
use tokio::net::TcpSocket;

use crate::loopback::serve;
use crate::rivals::{deathmatch, noughts};
use crate::{fault, plan, run};

struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// On another thread, since this one runs the server.
async fn execute(mut command: Command) -> Ran {
    let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    command.arg("check").args(arguments);
    command
}

async fn check(arguments: &[&str]) -> Ran {
    execute(command(arguments)).await
}

async fn with_a_third_seat() -> String {
    serve(deathmatch::app(Some(deathmatch::Flaw::ThirdSeat))).await
}

fn required() -> usize {
    Protocol::Deathmatch.checks().iter().filter(|check| check.level == Level::Required).count()
}

#[tokio::test]
async fn a_pass_exits_0_whatever_the_notes_and_the_proxy_settings() {
    let mut command = command(&[&serve(deathmatch::app(None)).await]);
    let useless_proxy = serve(Router::new()).await;
    command.env("http_proxy", &useless_proxy).env("ALL_PROXY", &useless_proxy);
    command.env_remove("no_proxy").env_remove("NO_PROXY");
    let ran = execute(command).await;
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{}", ran.out);
    assert!(ran.out.contains("  no    deathmatch.slide\n"), "{}", ran.out);
    assert!(ran.out.ends_with(&format!("PASSED: {0} of {0} required checks passed\n", required())));
}

#[tokio::test]
async fn a_failure_exits_1_and_explains_itself() {
    let ran = check(&[&with_a_third_seat().await, "--protocol", "deathmatch"]).await;
    assert_eq!(ran.status, 1);
    let explanation = "  FAIL  deathmatch.full
        rule:     A third `connect` is 400.
        expected: 400 for a third player
        got:      200 and `3\\r\\n`, from GET http://";
    assert!(ran.out.contains(explanation), "{}", ran.out);
    assert!(ran.out.contains("to reproduce:\n          game1=$(curl "), "{}", ran.out);
    let total = format!("FAILED: {} of {} required checks passed\n", required() - 1, required());
    assert!(ran.out.ends_with(&total), "{}", ran.out);
}

#[tokio::test]
async fn json_has_every_check() {
    let ran = check(&[&with_a_third_seat().await, "--format", "json"]).await;
    let report: Value = ran.out.parse().unwrap();
    assert_eq!((ran.status, &report["passed"]), (1, &json!(false)));
    assert_eq!(report["required"], json!({"passed": required() - 1, "total": required()}));
    let checks = report["protocols"][0]["checks"].as_array().unwrap();
    assert_eq!(checks.len(), Protocol::Deathmatch.checks().len());
    let full = checks.iter().find(|check| check["id"] == "deathmatch.full").unwrap();
    assert_eq!((&full["level"], &full["outcome"]), (&json!("required"), &json!("failed")));
    assert_eq!(full["expected"], "400 for a third player");
    assert_eq!(full["reproduce"].as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn junit_fails_only_required_checks() {
    let ran = check(&[&with_a_third_seat().await, "--format", "junit"]).await;
    assert_eq!(ran.status, 1);
    let suite = format!(r#"<testsuite name="deathmatch" tests="{}" failures="1""#, required());
    assert!(ran.out.contains(&suite), "{}", ran.out);
    let case = |id: &str| ran.out.lines().find(|line| line.contains(&format!(r#"name="{id}""#)));
    assert!(case("deathmatch.full").unwrap().contains("><failure message="));
    assert!(case("deathmatch.slide").unwrap().contains("><skipped message="));
    assert_eq!(ran.out.matches("<failure").count(), 1);
    assert_eq!(ran.out.matches("<testcase").count(), Protocol::Deathmatch.checks().len());
}

#[tokio::test]
async fn junit_gives_the_time_of_the_run_and_of_each_suite_and_check() {
    let ran = check(&[&with_a_third_seat().await, "--format", "junit"]).await;
    let elements = ran.out.lines().filter(|line| line.trim_start().starts_with("<test"));
    let time = |line: &str| line.split_once(r#" time=""#)?.1.split('"').next()?.parse::<f64>().ok();
    let times: Vec<_> = elements.map(|line| time(line).expect(line)).collect();
    assert_eq!(times.len(), 3 + Protocol::Deathmatch.checks().len());
    assert!(times[0] > 0.0 && times.iter().all(|time| *time <= times[0]), "{times:?}");
}

#[tokio::test]
async fn what_cannot_run_exits_2() {
    // Bound, so that no other test takes the port, but not listening.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let (closed, empty) = (socket.local_addr().unwrap().to_string(), serve(Router::new()).await);
    for (arguments, complaint) in [
        (&[&closed, "--protocol", "oracle"][..], "gridhall: cannot reach http://127.0.0.1:"),
        (&[&empty], "gridhall: found no protocol at"),
        (&["ftp://127.0.0.1"], "an http or https URL"),
        (&[&empty, "--protocol", "chess"], "noughts, oracle, deathmatch, minesweeper, v1"),
        (&[&empty, "--timeout", "0"], "a number of seconds"),
    ] {
        let ran = check(arguments).await;
        assert_eq!((ran.status, ran.out.as_str()), (2, ""));
        assert!(ran.err.contains(complaint), "{}", ran.err);
    }
}

#[tokio::test]
#[ignore = "needs curl and jq; .ci/run runs it"]
async fn the_printed_lines_reproduce_a_failure_again_and_again() {
    let missed_diagonal = noughts::app(Some(noughts::Flaw::MissedDiagonal));
    let racy = noughts::app(Some(noughts::Flaw::RacyMove));
    let third_seat = deathmatch::app(Some(deathmatch::Flaw::ThirdSeat));
    for (app, id, symptom) in [
        (missed_diagonal, "noughts.diagonals", "\"gameOver\": false\n}\n (200)\n"),
        (racy, "noughts.race-move", " (204)\n"),
        (third_seat, "deathmatch.full", "3\r\n (200)\n"),
    ] {
        let prefix = "/it's/$HOME/(a)&b!";
        let url = serve(Router::new().nest_service(prefix, app)).await + prefix;
        let script = fault(&run(plan(&url, &[])).await, id).reproduce.join("\n");
        for _ in 0..2 {
            let mut shell = Command::new("sh");
            shell.args(["-ec", &script]);
            let ran = execute(shell).await;
            assert!(ran.out.contains(symptom), "{script}\n{}{}", ran.out, ran.err);
            assert!(!ran.out.contains("(500)") && ran.status == 0, "{script}\n{}", ran.out);
        }
    }
}
