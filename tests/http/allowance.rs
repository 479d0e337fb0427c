//! How much one address can add to the store.

use std::time::Duration;

use axum::body::Body;
use axum::http::Request;
use gridhall::internal::api::{HttpConfig, Peer};
use gridhall::internal::service::HostConfig;
use serde_json::{Value, json};

use crate::support::{App, Cup, Player, Reply};

const STRANGER: &str = "2001:db8::1";

/// An instance on which an address may add 1 MB.
fn limited(app: &App) -> App {
    let config = HttpConfig {
        trusted_proxies: vec!["127.0.0.0/30".parse().unwrap()],
        ..App::admin_config()
    };
    let host = HostConfig { allowance: "1".parse().unwrap(), ..HostConfig::default() };
    app.twin().with_host(host).with_config(&config)
}

fn large_game() -> Value {
    json!({"kind": "minesweeper", "options": {"width": 200, "height": 200, "mines": 9000}})
}

/// Makes large games until that is refused, and gives them.
async fn flood(player: &Player) -> (Vec<String>, Reply) {
    let mut games = Vec::new();
    loop {
        match player.post("/games", large_game()).await {
            reply if reply.status == 201 => games.push(reply.header("location")[7..].into()),
            reply => return (games, reply),
        }
        assert!(games.len() < 40, "it is never refused");
    }
}

async fn stored_bytes(app: &App) -> usize {
    app.stored()
        .await
        .iter()
        .map(|item| item.key.pk.len() + item.key.sk.len() + item.value.len())
        .sum()
}

#[tokio::test]
async fn an_address_that_has_used_it_up_makes_nothing_new_in_any_protocol_until_it_has_drained() {
    let app = limited(&App::new().await).seen_from(STRANGER);
    let ada = Player::named(&app, "ada").await;
    let cup = Cup::open(&ada, json!({}), &[]).await;
    let (_, refusal) = flood(&ada).await;
    refusal.is_problem(429, "over_allowance");
    assert!((800_000..1_050_000).contains(&stored_bytes(&app).await));

    // The rest of its /64, on an instance that has not seen it before.
    let neighbour = limited(&app).seen_from("2001:db8::2");
    let sha1 = json!({"sha1": "0".repeat(40)});
    for reply in [
        neighbour.post("/api/v1/accounts", "{}").await,
        neighbour.post("/game?player1Id=a&player2Id=b", "").await,
        neighbour.post("/games", r#"{"width":3,"height":3,"mines":1}"#).await,
        neighbour.get("/tictactoe/server/?method=start").await,
        neighbour.post("/referee", sha1).await,
        ada.post("/tournaments", Cup::request(json!({}))).await,
        ada.join(&cup.path).await,
    ] {
        assert!(reply.has(429).header("retry-after").parse::<u32>().unwrap() > 60);
    }
    ada.get("/me/games").await.has(200);
    app.post("/api/v1/sessions", json!({"name": "ada", "password": Player::PASSWORD}))
        .await
        .has(201);
    app.operator().on(&app).post("/admin/sessions", json!({"subject": "1"})).await.has(201);
    Player::guest(&limited(&app).seen_from("2001:db8:0:1::1")).await;

    let wait: u64 = ada.post("/games", large_game()).await.header("retry-after").parse().unwrap();
    app.clock.advance(Duration::from_secs(wait - 1));
    ada.post("/games", large_game()).await.has(429);
    app.clock.advance(Duration::from_secs(1));
    ada.post("/games", large_game()).await.has(201);
}

#[tokio::test]
async fn running_games_can_be_finished_even_after_a_flood_of_moves() {
    let app = limited(&App::new().await).seen_from(STRANGER);
    let seats = [Player::guest(&app).await, Player::guest(&app).await];
    let (ada, duel) = (&seats[0], seats[0].create("tictactoe", json!({})).await);
    seats[1].join(&duel).await.has(200);
    let (flagged, solo) =
        (ada.create("minesweeper", json!({})).await, ada.create("minesweeper", json!({})).await);
    let noughts = app.post("/game?player1Id=a&player2Id=b", "").await.has(200);
    let (large, _) = flood(ada).await;

    let toggles = Vec::from_iter(
        ["flag", "clear"].repeat(8).iter().map(|own| json!({"type": own, "x": 0, "y": 0})),
    );
    while ada.play(&flagged, json!({"moves": toggles})).await.status == 200 {}
    ada.at(&solo, "flag", 0, 0).await.has(200);
    for game in &large {
        ada.at(game, "reveal", 0, 0).await;
    }
    assert!(stored_bytes(&app).await < 1_350_000);
    ada.at(&solo, "flag", 1, 1).await.is_problem(429, "over_allowance");
    ada.resign(&solo).await.has(200);

    for (turn, cell) in [0, 3, 1, 4, 2].into_iter().enumerate() {
        seats[turn % 2].at(&duel, "place", cell % 3, cell / 3).await.has(200);
        let play = json!({"playerId": (["a", "b"][turn % 2]), "x": cell % 3, "y": cell / 3});
        app.put(noughts.header("location"), play).await.has(202);
    }
    assert_eq!(ada.totals("tictactoe").await, [1, 1, 0, 0]);
    ada.send("DELETE", "/me", "").await.has(204);
}

#[tokio::test]
async fn loopback_is_exempt_unless_a_trusted_proxy_has_forwarded_it() {
    let app = limited(&App::new().await);
    let ada = Player::guest(&app).await;
    for (peer, forwarded_for, is_limited) in [
        ("127.0.0.1", "", false),
        ("::1", "192.0.2.1", false),
        ("127.0.0.1", "192.0.2.2", true),
        ("127.0.0.1", "127.0.0.9", true),
        ("127.0.0.1", "unknown", true),
    ] {
        let mut status = 0;
        for _ in 0..26 {
            let request = Request::post("/api/v1/games").extension(Peer(peer.parse().unwrap()));
            let request = request.header("authorization", format!("Bearer {}", ada.token));
            let request = request.header("x-forwarded-for", forwarded_for);
            status =
                app.call(request.body(Body::from(large_game().to_string())).unwrap()).await.status;
        }
        assert_eq!(status, if is_limited { 429 } else { 201 }, "{peer} for {forwarded_for}");
    }
}

#[tokio::test]
async fn a_tournament_starts_only_if_its_games_fit() {
    let app = limited(&App::new().await).seen_from(STRANGER);
    let gomoku =
        |games: u32| json!({"gamesPerPair": games, "options": {"size": 15, "moveSeconds": 3600}});
    let cup = Cup::started(&app, gomoku(20), 4).await;
    let open = async |games| Cup::open(&cup.organiser, gomoku(games), &cup.entrants).await;
    open(20).await.order("start").await.is_problem(429, "over_allowance");
    let never = open(100).await.order("start").await.is_problem(400, "malformed");
    assert!(never.contains("would add 4 MB"), "{never}");
    let (game, [first, _]) = cup.in_play().await.remove(0);
    first.at(&game, "place", 0, 0).await.has(200);
}
