//! Servers that drop a connection after a correct reply.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::http::Request;
use gridhall::internal::check::Protocol;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tower::ServiceExt;

use crate::loopback::listen;
use crate::rivals::{deathmatch, minesweeper, noughts, oracle};
use crate::{plan, run, text};

/// Answers one request on each connection. It drops the connection only when the next request has
/// come, so the client always loses the race. After its reply to `fatal`, it answers nothing.
async fn serve_once_a_connection(app: Router, fatal: Option<&'static str>) -> String {
    let dead = Arc::new(AtomicBool::new(false));
    listen(move |stream| {
        let (app, dead, used) = (app.clone(), dead.clone(), AtomicBool::new(false));
        let service = service_fn(move |request: Request<Incoming>| {
            let is_fatal = Some(request.method().as_str()) == fatal;
            let drops =
                used.swap(true, Ordering::SeqCst) || dead.fetch_or(is_fatal, Ordering::SeqCst);
            let reply = app.clone().oneshot(request);
            async move {
                if drops { Err(io::Error::other("dropped")) } else { Ok(reply.await.unwrap()) }
            }
        });
        http1::Builder::new().serve_connection(TokioIo::new(stream), service)
    })
    .await
}

#[tokio::test]
async fn a_connection_dropped_after_its_reply_fails_no_other_request() {
    for (app, protocol) in [
        (noughts::app(None), Protocol::Noughts),
        (oracle::app(None), Protocol::Oracle),
        (deathmatch::app(None), Protocol::Deathmatch),
        (minesweeper::app(None), Protocol::Minesweeper),
    ] {
        let report = run(plan(&serve_once_a_connection(app, None).await, &[protocol])).await;
        assert!(report.passed(), "{}", text(&report));
    }
}

#[tokio::test]
async fn a_server_that_dies_after_a_reply_is_told_which() {
    let url = serve_once_a_connection(noughts::app(None), Some("PUT")).await;
    let report = run(plan(&url, &[Protocol::Noughts])).await;
    let stopped = report.protocols[0].stopped.as_ref().unwrap();
    assert!(stopped.contains(&format!("its last reply was to PUT {url}/game/")), "{stopped}");
}
