use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use futures_util::future::join_all;

use crate::scratch;
use crate::support::{Server, exchange, http_client};

#[tokio::test]
async fn metrics_tell_of_requests_commits_conflicts_and_waiters_off_the_public_port() {
    let (_folder, store) = scratch();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut server = Server::start(&store, &["--metrics-listen", &address]);
    server.send("GET", "/metrics", "").await.has(404);
    join_all((0..40).map(|_| server.send("POST", "/game?player1Id=ada&player2Id=bo", ""))).await;
    let token = server.send("POST", "/api/v1/accounts", "{}").await.json()["token"].clone();
    let bearer = format!("Bearer {}", token.as_str().unwrap());
    let game = server
        .try_send("POST", "/api/v1/games", &[("authorization", &bearer)], r#"{"kind":"tictactoe"}"#)
        .await;
    let game = game.unwrap().header("location").to_owned();
    let mut waiter = TcpStream::connect(&server.address).unwrap();
    write!(waiter, "GET {game}?after=1 HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();

    let public = std::mem::replace(&mut server.address, address);
    server.try_send("GET", "/metrics", &[("host", "other.test")], "").await.unwrap().has(403);
    let report_with = async |line: &str| {
        for _ in 0..1000 {
            let report = server.send("GET", "/metrics", "").await.has(200).text;
            if report.lines().any(|found| found == line) {
                return report;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("never saw {line}")
    };
    let report = report_with("gridhall_waiters 1").await;
    for line in [
        r#"gridhall_requests_total{method="POST",route="/game",status="409"} 39"#,
        r#"gridhall_request_seconds_bucket{method="POST",route="/game",le="+Inf"} 40"#,
        r#"gridhall_commit_batch_size_bucket{le="512"} "#,
        "gridhall_conflicts_total ",
    ] {
        assert!(report.contains(line), "{line} is not in {report}");
    }
    let (client, url) = (http_client(), |path: &str| format!("http://{public}{path}"));
    let guest = exchange(&client, "POST", url("/api/v1/accounts"), &[], "{}").await.unwrap().json();
    let bearer = format!("Bearer {}", guest["token"].as_str().unwrap());
    let join = url(&format!("{game}/join"));
    exchange(&client, "POST", join, &[("authorization", &bearer)], "{}").await.unwrap().has(200);
    report_with("gridhall_waiters 0").await;
}
