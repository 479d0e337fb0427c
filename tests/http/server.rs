//! What holds across protocols: probes, the document, switches and origins.

use gridhall::internal::api::{HttpConfig, Origins, Protocol};

use crate::support::{App, Player};

#[tokio::test]
async fn the_probes_answer() {
    let app = App::new().await;
    assert_eq!(app.get("/healthz").await.has(200).text, "ok");
    assert_eq!(app.get("/readyz").await.has(200).text, "ok");
}

#[tokio::test]
async fn unknown_routes_and_methods_get_problem_documents() {
    let app = App::new().await;
    app.get("/nowhere").await.is_problem(404, "unknown_route");
    app.post("/", "").await.is_problem(405, "method_not_allowed");
    let wrong = app.get("/game?player1Id=ada&player2Id=bo").await;
    wrong.is_problem(405, "method_not_allowed");
    assert_eq!(wrong.header("allow"), "POST");
}

#[tokio::test]
async fn the_document_is_whole_and_every_operation_in_it_is_served() {
    let app = App::new().await;
    let reply = app.get("/openapi.json").await.has(200);
    let document = reply.json();
    assert!(document["paths"]["/game/{id}"]["put"]["responses"]["409"].is_object());
    for reference in reply.text.split("\"#/").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(&format!("/{reference}")).is_some(), "{reference} is missing");
    }
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let reply =
                app.send(&method.to_uppercase(), &path.replace(['{', '}'], ""), &[], "").await;
            assert!(!reply.text.contains("unknown_route"), "{method} {path}");
            let statuses = [reply.status.to_string(), format!("{}XX", reply.status / 100)];
            assert!(
                statuses.iter().any(|status| operation["responses"][status].is_object()),
                "{method} {path}: {reply:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_protocol_that_is_switched_off_is_neither_served_nor_listed() {
    let config = HttpConfig { disabled: Protocol::ALL.to_vec(), ..HttpConfig::default() };
    let app = App::new().await.with_config(&config);
    for path in [
        "/game/leaderboard",
        "/oracle?board=+++++++++",
        "/?board=+++++++++",
        "/tictactoe/server?method=start",
    ] {
        app.get(path).await.is_problem(404, "unknown_route");
    }
    app.get("/").await.has(200);
    let document = app.get("/openapi.json").await.text;
    assert!(
        Protocol::ALL
            .iter()
            .all(|off| !document.contains(&format!(r#""tags":["{}"]"#, off.name())))
    );
}

#[tokio::test]
async fn cors_is_open() {
    let app = App::new().await;
    let asking = [
        ("origin", "https://example.com"),
        ("access-control-request-method", "PUT"),
        ("access-control-request-headers", "authorization,idempotency-key"),
    ];
    let preflight = app.send("OPTIONS", "/game/any", &asking, "").await.has(200);
    assert_eq!(preflight.header("access-control-allow-headers"), "authorization,idempotency-key");
    assert!(preflight.header("access-control-allow-methods").contains("PUT"));
    let reply = app.send("GET", "/game/any", &asking[..1], "").await.has(404);
    assert_eq!(reply.header("access-control-allow-origin"), "*");
}

#[tokio::test]
async fn a_private_server_refuses_other_sites_pages() {
    let origins = Origins::LocalAnd(vec!["https://Friend.example/".parse().unwrap()]);
    let app = App::new().await.with_config(&HttpConfig { origins, ..HttpConfig::default() });
    let send = async |method, path, headers: &[(&str, &str)]| {
        app.send(method, path, &[headers, &[("host", "localhost")]].concat(), "").await
    };
    let cross_site = ("sec-fetch-site", "cross-site");
    for welcome in [
        &[][..],
        &[("origin", "http://localhost:5173"), cross_site],
        &[("origin", "http://[::1]:8080")],
        &[("origin", "https://friend.example"), cross_site],
        &[("origin", "https://behind-a-proxy.example"), ("sec-fetch-site", "same-origin")],
        &[("sec-fetch-site", "none")],
    ] {
        send("GET", "/game/leaderboard", welcome).await.has(200);
    }
    for foreign in [
        &[("origin", "https://other.example")][..],
        &[("origin", "http://localhost.other.example")],
        &[("origin", "http://friend.example")],
        &[("origin", "null")],
        &[("referer", "http://other.example/page")],
        &[cross_site],
    ] {
        send("POST", "/game?player1Id=a&player2Id=b", foreign)
            .await
            .is_problem(403, "foreign_origin");
        send("GET", "/tictactoe/server?method=start", foreign).await.has(400);
        send("GET", "/", foreign).await.has(200);
    }
    assert_eq!(app.stored().await, []);
}

#[tokio::test]
async fn the_explorers_first_examples_play_a_move_and_its_page_links_back() {
    let app = App::new().await;
    let document = app.get("/openapi.json").await.json();
    let first = |path: &str| {
        let body = &document["paths"][path]["post"]["requestBody"]["content"]["application/json"];
        body["examples"].as_object().unwrap().values().next().unwrap()["value"].clone()
    };
    let account = &document["components"]["schemas"]["NewAccount"]["examples"][0];
    let player = Player::from_session(&app, app.post("/api/v1/accounts", account).await);
    let game = player.post("/games", first("/api/v1/games")).await.has(201).json();
    let path = format!("/games/{}", game["id"].as_str().unwrap());
    let moved = player.play(&path, first("/api/v1/games/{id}/moves")).await.has(200);
    assert_eq!(moved.json()["moveCount"], 2);
    assert!(app.get("/docs").await.text.contains(r#"<a href="/">"#));
}

/// scripts/aws/worst_day.py bounds the bill with this size.
#[tokio::test]
async fn the_document_is_under_300_kb() {
    let document = App::new().await.operator().app.get("/openapi.json").await.has(200);
    assert!(document.text.len() < 300 * 1024, "{}", document.text.len());
}
