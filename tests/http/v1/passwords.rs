use axum::body::Body;
use axum::http::Request;
use futures_util::future::join_all;
use gridhall::internal::api::{HttpConfig, Peer};
use serde_json::json;

use super::SECOND;
use super::accounts::sign_in;
use crate::count;
use crate::support::{App, Player, Reply};

async fn guess(app: &App, peer: &str, forwarded_for: &str, password: &str) -> Reply {
    let request = Request::post("/api/v1/sessions").extension(Peer(peer.parse().unwrap()));
    let body = Body::from(json!({"name": "ada", "password": password}).to_string());
    app.call(request.header("x-forwarded-for", forwarded_for).body(body).unwrap()).await
}

#[tokio::test]
async fn a_new_password_needs_the_current_one_and_ends_the_other_sessions() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    let phone = Player::from_session(&app, sign_in(&app, "ada", Player::PASSWORD).await);
    let change = async |body| ada.send("PUT", "/me/credentials", body).await;
    change(json!({"password": "caf\u{e9} au lait"})).await.is_problem(400, "malformed");
    change(json!({"password": "caf\u{e9} au lait", "currentPassword": "wrong"}))
        .await
        .is_problem(403, "wrong_password");

    change(json!({"name": "Ada", "currentPassword": Player::PASSWORD})).await.has(200);
    change(json!({"name": "countess", "currentPassword": Player::PASSWORD})).await.has(200);
    assert_eq!(phone.look("/me").await["name"], "countess");
    Player::named(&app, "ada").await;

    change(json!({"password": "caf\u{e9} au lait", "currentPassword": Player::PASSWORD}))
        .await
        .has(200);
    ada.get("/me").await.has(200);
    phone.get("/me").await.has(401);
    sign_in(&app, "countess", Player::PASSWORD).await.is_problem(401, "bad_credentials");
    sign_in(&app, "nobody", Player::PASSWORD).await.is_problem(401, "bad_credentials");
    sign_in(&app, "countess", "cafe\u{301} au lait").await.has(201);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guesser_gets_ten_tries_across_instances_and_locks_out_nobody_else() {
    let app = App::new().await;
    Player::named(&app, "ada").await;
    let apps = [app.twin(), app.twin(), app.twin()];
    // One IPv6 subscriber.
    let tries =
        (0..30).map(async |n| guess(&apps[n % 3], &format!("2001:db8::{n}"), "", "wrong").await);
    let replies = join_all(tries).await;
    assert_eq!((count(&replies, 401), count(&replies, 429)), (10, 20));

    app.clock.advance(SECOND * 100);
    let locked = guess(&app, "2001:db8::1", "", Player::PASSWORD).await;
    locked.is_problem(429, "too_many_attempts");
    assert_eq!(locked.header("retry-after"), "500");
    guess(&app, "198.51.100.7", "", Player::PASSWORD).await.has(201);
    app.clock.advance(SECOND * 500);
    guess(&app, "2001:db8::1", "", Player::PASSWORD).await.has(201);
}

#[tokio::test(flavor = "multi_thread")]
async fn right_passwords_use_up_no_tries() {
    let app = App::new().await;
    Player::named(&app, "ada").await;
    assert_eq!(
        count(&join_all((0..15).map(|_| sign_in(&app, "ada", Player::PASSWORD))).await, 201),
        15
    );
}

#[tokio::test]
async fn behind_a_proxy_that_was_not_named_a_stranger_locks_out_only_themselves() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    for n in 0..60 {
        let reply = guess(&app, "127.0.0.1", &format!("10.0.0.{n}, 192.0.2.1"), "wrong").await;
        reply.has(if n < 10 { 401 } else { 429 });
    }
    guess(&app, "127.0.0.1", "192.0.2.2", Player::PASSWORD).await.has(201);
    let rename = json!({"name": "countess", "currentPassword": Player::PASSWORD});
    ada.on(&app.clone().seen_from("127.0.0.1"))
        .send("PUT", "/me/credentials", rename)
        .await
        .has(200);
}

#[tokio::test]
async fn a_forged_header_buys_fifty_guesses_at_most() {
    let app = App::new().await;
    for n in 0..60 {
        let reply = guess(&app, "198.51.100.7", &format!("192.0.2.{n}"), "wrong").await;
        reply.has(if n < 50 { 401 } else { 429 });
    }
}

#[tokio::test]
async fn wrong_current_passwords_count_too() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    let mut statuses = Vec::new();
    for _ in 0..11 {
        statuses.push(
            ada.send("PUT", "/me/credentials", json!({"name": "eve", "currentPassword": "wrong"}))
                .await
                .status,
        );
    }
    assert_eq!(statuses, [[403; 10].as_slice(), &[429]].concat());
}

#[tokio::test]
async fn behind_a_trusted_proxy_the_address_is_the_one_that_it_appended() {
    let config = HttpConfig {
        trusted_proxies: vec!["127.0.0.1/32".parse().unwrap()],
        ..HttpConfig::default()
    };
    let app = App::new().await.with_config(&config);
    for n in 0..10 {
        guess(&app, "127.0.0.1", &format!("10.0.0.{n}, 192.0.2.1:{n}"), "wrong").await.has(401);
    }
    guess(&app, "::ffff:127.0.0.1", "192.0.2.1", "wrong").await.has(429);
    guess(&app, "127.0.0.1", "192.0.2.1, 192.0.2.2", "wrong").await.has(401);
}
