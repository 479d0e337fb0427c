//! The host names and the pages that a server on loopback answers.

use std::io::{Write, read_to_string};
use std::net::TcpStream;

use crate::scratch;
use crate::support::{Reply, Server};

async fn get(server: &Server, path: &str, headers: &[(&str, &str)]) -> Reply {
    server.try_send("GET", path, headers, "").await.unwrap()
}

#[tokio::test]
async fn local_hosts_and_those_of_named_sites_are_answered() {
    let (_folder, store) = scratch();
    let named = "--allow-origin=https://games.example,https://*.apps.example";
    let server = Server::start(&store, &[named]);
    for host in [
        "127.0.0.1:3000",
        "localhost",
        "LocalHost.:8080",
        "app.localhost:5173",
        "[::1]:3000",
        "192.0.2.7",
        "games.example",
        "Games.Example:8443",
        "a.b.apps.example",
    ] {
        assert_eq!(
            get(&server, "/game/leaderboard", &[("host", host)]).await.status,
            200,
            "{host}"
        );
    }
}

#[tokio::test]
async fn a_rebound_name_is_refused_on_every_route_whatever_else_it_sends() {
    let (_folder, store) = scratch();
    let named = "--allow-origin=https://*.apps.example,chrome-extension://abc";
    let server = Server::start(&store, &[named, "--trusted-proxy=127.0.0.1"]);
    for host in
        ["other.test", "localhost.other.test", "127.0.0.1.other.test", "myapps.example", "abc"]
    {
        for path in ["/tictactoe/server?method=start", "/game/leaderboard", "/", "/nowhere"] {
            let headers = [
                ("host", host),
                ("x-forwarded-for", "192.0.2.1"),
                ("x-forwarded-host", "localhost"),
                ("sec-fetch-site", "same-origin"),
            ];
            let detail = get(&server, path, &headers).await.is_problem(403, "foreign_origin");
            assert!(detail.contains(&format!("add --allow-origin https://{host} ")), "{detail}");
        }
    }
}

#[test]
fn only_http_1_0_may_name_no_host_and_every_host_that_is_named_counts() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    for (head, status) in [
        ("GET /healthz HTTP/1.0", "200"),
        ("GET /healthz HTTP/1.0\r\nhost: other.test", "403"),
        ("GET /healthz HTTP/1.1", "403"),
        ("GET /healthz HTTP/1.1\r\nhost: ", "403"),
        ("GET /healthz HTTP/1.1\r\nhost: localhost\r\nhost: other.test", "403"),
        ("GET http://other.test/healthz HTTP/1.1\r\nhost: localhost", "403"),
    ] {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "{head}\r\nconnection: close\r\n\r\n").unwrap();
        assert_eq!(read_to_string(stream).unwrap().split(' ').nth(1), Some(status), "{head}");
    }
}

#[tokio::test]
async fn an_app_of_any_scheme_is_allowed_by_the_option_that_its_refusal_names() {
    let apps = [
        "capacitor://localhost",
        "ionic://localhost",
        "tauri://localhost",
        "chrome-extension://abcdefghijklmnop",
        "https://friend.example:8443",
    ];
    let ((_folder, store), (_other_folder, other_store)) = (scratch(), scratch());
    let closed = Server::start(&store, &[]);
    let open = Server::start(&other_store, &["--allow-origin", &apps.join(",")]);
    for app in apps {
        let headers = [("origin", app), ("sec-fetch-site", "cross-site")];
        let detail = get(&closed, "/healthz", &headers).await.is_problem(403, "foreign_origin");
        assert!(detail.ends_with(&format!("add --allow-origin {app}")), "{detail}");
        get(&open, "/healthz", &headers).await.has(200);
    }
    get(&open, "/healthz", &[("origin", "chrome-extension://another")]).await.has(403);
}

#[tokio::test]
async fn a_wildcard_matches_subdomains_with_the_same_scheme_and_port() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &["--allow-origin=https://*.example.com"]);
    for (origin, status) in [
        ("https://a.example.com", 200),
        ("https://a.b.example.com", 200),
        ("https://example.com", 403),
        ("https://myexample.com", 403),
        ("https://a.example.com.other.test", 403),
        ("http://a.example.com", 403),
        ("https://a.example.com:8443", 403),
    ] {
        assert_eq!(
            get(&server, "/healthz", &[("origin", origin)]).await.status,
            status,
            "{origin}"
        );
    }
}
