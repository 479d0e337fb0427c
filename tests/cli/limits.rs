//! Slow, silent and oversized requests, and too many of them.

use std::io::{Read, Write, read_to_string};
use std::net::TcpStream;
use std::time::Duration;

use crate::scratch;
use crate::support::Server;

fn send(address: &str, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    // Only so that a failure is not a hang.
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

fn status(stream: &mut TcpStream) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start[9..]).into()
}

#[test]
fn slow_and_silent_clients_are_cut_off() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let silent = send(&server.address, "");
    let slow_head = send(&server.address, "GET /healthz HTTP/1.1\r\nhost: te");
    let slow_body = send(
        &server.address,
        "POST /api/v1/accounts HTTP/1.1\r\nhost: localhost\r\ncontent-length: 2\r\n\r\n{",
    );
    let idle = send(&server.address, "GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n");
    let silent_bot = send(&server.referee, "{\"sha1\":");
    assert_eq!([read_to_string(silent).unwrap(), read_to_string(slow_head).unwrap()], ["", ""]);
    assert!(read_to_string(slow_body).unwrap().starts_with("HTTP/1.1 408"));
    assert!(read_to_string(idle).unwrap().ends_with("ok"));
    assert!(read_to_string(silent_bot).unwrap().starts_with(r#"{"error":"no whole message"#));
}

#[test]
fn oversized_requests_are_refused_before_they_are_read() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let announced =
        "POST /api/v1/accounts HTTP/1.1\r\nhost: localhost\r\ncontent-length: 10000000000\r\n\r\n";
    assert_eq!(status(&mut send(&server.address, announced)), "413");
    let long_head =
        format!("GET /healthz HTTP/1.1\r\nhost: localhost\r\nx-padding: {}", "a".repeat(40_000));
    assert_eq!(status(&mut send(&server.address, &long_head)), "431");
}

#[test]
fn a_client_that_sends_all_of_an_oversized_body_first_can_read_its_refusal() {
    let (_folder, store) = scratch();
    let (server, bytes) = (Server::start(&store, &[]), 12_000_000);
    let (head, body) = ("POST /api/v1/accounts HTTP/1.1\r\nhost: localhost", " ".repeat(bytes));
    for request in [
        format!("{head}\r\ncontent-length: {bytes}\r\n\r\n{body}"),
        format!("{head}\r\ntransfer-encoding: chunked\r\n\r\n{bytes:x}\r\n{body}\r\n0\r\n\r\n"),
    ] {
        assert_eq!(status(&mut send(&server.address, &request)), "413");
    }
}

#[test]
fn a_request_has_up_to_a_hundred_headers() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    for (count, expected) in [(100, "200"), (101, "431"), (1000, "431")] {
        let head = format!(
            "GET /healthz HTTP/1.1\r\nhost: localhost\r\n{}\r\n",
            "a: b\r\n".repeat(count - 1)
        );
        assert_eq!(status(&mut send(&server.address, &head)), expected);
    }
}

#[test]
fn every_connection_of_a_crowd_beyond_the_limit_is_told_so() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &["--max-connections=1"]);
    let ask = || send(&server.address, "GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n");
    let mut held = ask();
    assert_eq!(status(&mut held), "200");
    let mut crowd = Vec::from_iter((0..640).map(|_| ask()));
    assert!(crowd.iter_mut().all(|stream| status(stream) == "503"));
}

#[tokio::test]
async fn connections_beyond_the_limit_are_shed_and_service_resumes() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &["--max-connections=3"]);
    let mut held: Vec<_> = (0..3)
        .map(|_| send(&server.address, "GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n"))
        .collect();
    assert!(held.iter_mut().all(|stream| status(stream) == "200"));
    // An HTTP client drops a refusal that comes before its request has gone out, as on a busy machine.
    let shed = match server.try_send("POST", "/api/v1/accounts", &[], "{}").await {
        Ok(reply) => reply,
        Err(_) => server.send("POST", "/api/v1/accounts", "{}").await,
    };
    shed.is_problem(503, "unavailable");
    assert_eq!(shed.header("retry-after"), "1");
    drop(held);
    for _ in 0..1000 {
        if server.try_send("GET", "/healthz", &[], "").await.is_ok_and(|reply| reply.status == 200)
        {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("service did not resume");
}

#[tokio::test]
async fn large_bodies_that_dawdle_are_shed_while_ordinary_play_goes_on() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let head = "POST /games HTTP/1.1\r\nhost: localhost\r\nexpect: 100-continue\r\ncontent-length: 65536\r\n\r\n";
    let mut held = Vec::new();
    let refusal = loop {
        let mut stream = send(&server.address, head);
        match status(&mut stream).as_str() {
            "100" if held.len() < 600 => held.push(stream),
            other => break other.to_owned(),
        }
    };
    assert_eq!((held.len(), refusal.as_str()), (512, "503"));
    server.send("POST", "/games", "mines=5").await.has(201);
}
