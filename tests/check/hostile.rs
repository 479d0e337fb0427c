//! Servers that hang, babble, or send the harness elsewhere.

use std::future::{pending, ready};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use axum::response::Redirect;
use futures_util::FutureExt;
use gridhall::internal::check::{self, CannotRun, Format, Level, Outcome, Protocol, Report};
use indicatif::ProgressBar;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::loopback::{listen, router, serve};
use crate::rivals::oracle;
use crate::{fault, outcome, plan, run, text, unmet};

/// Never answers, and moves the clock on so that the test does not have to wait.
async fn hang<T>(seconds: u64) -> T {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).now_or_never();
    tokio::time::resume();
    pending().await
}

async fn always(status: u16, body: String) -> String {
    serve(router(move |_| ready((status, body.clone())))).await
}

#[track_caller]
fn assert_whole_and_failed(report: &Report) {
    for section in &report.protocols {
        assert_eq!(section.checks.len(), section.protocol.checks().len());
        assert!(section.findings(Level::Required).any(|finding| !finding.passed()));
    }
}

#[tokio::test]
async fn a_silent_server_costs_one_check_and_the_total_stays() {
    let url = serve(router(|_| hang(61))).await;
    let report = run(plan(&url, &[Protocol::Noughts])).await;
    assert_whole_and_failed(&report);
    assert!(fault(&report, "noughts.create").got.starts_with("no whole reply within 60s"));
    assert!(matches!(outcome(&report, "noughts.new-game"), Outcome::NotRun { .. }));
    assert_eq!((report.tally(Level::Required).passed, report.protocols[0].requests), (0, 3));
    let mut text = Vec::new();
    report.write(gridhall::internal::check::Format::Text, &mut text).unwrap();
    let summary = String::from_utf8(text).unwrap().rsplit("\n\n").next().unwrap().to_owned();
    assert!(summary.contains("the server stopped answering at noughts.create"), "{summary}");
}

#[tokio::test]
async fn a_server_that_refuses_everything_meets_no_check_of_noughts_or_minesweeper() {
    let url = always(404, String::new()).await;
    let report = run(plan(&url, &[Protocol::Noughts, Protocol::Minesweeper])).await;
    let passed = [Level::Required, Level::Note].map(|level| report.tally(level).passed);
    assert_eq!(passed, [0, 0], "{}", text(&report));
}

#[tokio::test]
async fn a_hang_on_one_request_fails_only_its_check() {
    let choke = async |request: Request, next: Next| match request.uri().query() {
        Some("board=abcdefghi") => hang(61).await,
        _ => next.run(request).await,
    };
    let url = serve(oracle::app(None).layer(from_fn(choke))).await;
    let report = run(plan(&url, &[Protocol::Oracle])).await;
    assert_eq!(unmet(&report, Level::Required), ["oracle.wrong-characters"]);
    assert!(matches!(outcome(&report, "oracle.percent-spaces"), Outcome::Passed));
}

#[tokio::test]
async fn the_time_limit_ends_a_check_that_is_waiting() {
    let url = serve(router(async |call| match call.method.as_str() {
        "PUT" => hang(901).await,
        _ => (200, json!({"gameId": 1, "gameOver": false}).to_string()),
    }))
    .await;
    let mut plan = plan(&url, &[Protocol::Noughts]);
    plan.limits.timeout = Duration::from_secs(86_400);
    let report = run(plan).await;
    assert_whole_and_failed(&report);
    assert!(text(&report).contains("noughts.move did not run: the time limit of 900s ran out"));
}

#[tokio::test]
async fn no_more_requests_are_sent_than_the_limit() {
    let mut plan = plan(&serve(oracle::app(None)).await, &[Protocol::Oracle]);
    plan.limits.requests = 20;
    let report = run(plan).await;
    assert_eq!(report.protocols[0].requests, 20);
    assert_eq!(fault(&report, "oracle.finished").expected, "a verdict within 20 requests");
}

#[tokio::test]
async fn a_reply_that_never_ends_is_cut_off() {
    let url = listen(async |mut stream| {
        let _request = stream.read(&mut [0; 4096]).await;
        let mut written = stream.write_all(b"HTTP/1.0 200 OK\r\n\r\n").await;
        while written.is_ok() {
            written = stream.write_all(&[b'x'; 1 << 14]).await;
        }
    })
    .await;
    let report = run(plan(&url, &[Protocol::Oracle])).await;
    assert!(fault(&report, "oracle.example").got.starts_with("a reply of more than 1048576 bytes"));
}

#[tokio::test]
async fn what_is_not_http_fails_every_protocol() {
    let url = listen(async |mut stream| stream.write_all(b"\xff\x00\x1b[2J\r\n\r\n").await).await;
    let report = run(plan(&url, &Protocol::ALL)).await;
    assert_whole_and_failed(&report);
    assert!(fault(&report, "oracle.example").got.starts_with("no HTTP reply"));
}

#[tokio::test]
async fn nonsense_fails_every_protocol() {
    let cells = json!([{"x": 32_767, "y": -32_768, "adjacentMines": u64::MAX}]);
    let plausible =
        json!({"id": "../..", "gameId": "\n", "token": "\0", "status": "Playing", "cells": cells});
    for body in
        [String::new(), "1".into(), "[".repeat(9000), "é".repeat(999), plausible.to_string()]
    {
        assert_whole_and_failed(&run(plan(&always(200, body).await, &Protocol::ALL)).await);
    }
}

#[tokio::test]
async fn a_server_that_answers_everything_speaks_no_protocol() {
    for body in ["ok", "<!doctype html><p>xo</p>", "{}"] {
        let plan = plan(&always(200, body.into()).await, &[]);
        let result = check::run(&plan, &ProgressBar::hidden()).await;
        assert!(matches!(result, Err(CannotRun::NoProtocol { .. })), "{body}");
    }
}

#[tokio::test]
async fn what_a_server_sends_is_shown_as_text() {
    let url = always(500, "\u{1b}[31m\u{9b}\u{202e}\0\u{ffff}\n]]></failure>&".into()).await;
    let report = run(plan(&url, &[Protocol::Oracle])).await;
    let visible = r"\u{1b}[31m\u{9b}\u{202e}\0\u{ffff}\n";
    assert!(text(&report).contains(&format!("{visible}]]></failure>&")));
    let mut xml = Vec::new();
    report.write(Format::Junit, &mut xml).unwrap();
    let xml = String::from_utf8(xml).unwrap();
    assert!(xml.contains(&format!("{visible}]]&gt;&lt;/failure&gt;&amp;")), "{xml}");
    assert!(xml.chars().all(|letter| letter == '\n' || !letter.is_control()));
}

#[tokio::test]
async fn a_redirect_to_another_server_is_reported_and_not_followed() {
    let visits = Arc::new(AtomicUsize::new(0));
    let counter = visits.clone();
    let elsewhere = listen(move |_| ready(counter.fetch_add(1, Ordering::SeqCst))).await;
    let redirect = Redirect::temporary(&elsewhere);
    let url = serve(Router::new().fallback(move || ready(redirect))).await;
    let report = run(plan(&url, &[Protocol::Oracle])).await;
    assert!(fault(&report, "oracle.example").got.contains(&format!("a redirect to `{elsewhere}`")));
    assert_eq!(visits.load(Ordering::SeqCst), 0);
}

#[tokio::test]
async fn a_redirect_loop_ends() {
    let url = serve(Router::new().fallback(async || Redirect::temporary("/again"))).await;
    let report = run(plan(&url, &[Protocol::Oracle])).await;
    assert!(fault(&report, "oracle.example").got.starts_with("307 and a redirect to `/again`"));
}
