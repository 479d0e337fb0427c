use futures_util::future::join_all;
use gridhall::internal::time::DAY;
use serde_json::json;

use super::Duel;
use crate::count;
use crate::support::{App, Player, Reply};

pub async fn sign_in(app: &App, name: &str, password: &str) -> Reply {
    app.post("/api/v1/sessions", json!({"name": name, "password": password})).await
}

pub async fn sign_up(app: &App, name: &str) -> Reply {
    app.post("/api/v1/accounts", json!({"name": name, "password": Player::PASSWORD})).await
}

#[tokio::test]
async fn an_account_signs_in_and_out_and_its_secrets_are_not_stored() {
    let app = App::new().await;
    let ada = Player::named(&app, " Ada  Lovelace ").await;
    let none = json!({"played": 0, "won": 0, "lost": 0, "drawn": 0});
    let kinds = app.get("/api/v1/kinds").await.json()["items"].take();
    let totals =
        kinds.as_array().unwrap().iter().map(|kind| (kind["kind"].as_str().unwrap(), none.clone()));
    let totals = serde_json::Value::from_iter(totals);
    let expected = json!({"id": ada.id, "name": "Ada Lovelace", "guest": false, "bot": false, "totals": totals, "ratings": {}});
    assert_eq!(ada.look("/me").await, expected);

    let phone = Player::from_session(&app, sign_in(&app, "ADA LOVELACE ", Player::PASSWORD).await);
    assert_eq!(phone.id, ada.id);
    let stored = format!("{:?}", app.stored().await);
    assert!(stored.contains("$argon2id$"));
    assert!(
        [Player::PASSWORD, &ada.token, &phone.token].iter().all(|secret| !stored.contains(secret))
    );

    phone.send("DELETE", "/sessions/current", "").await.has(204);
    let dead = phone.on(&app.twin()).get("/me").await;
    dead.is_problem(401, "unauthenticated");
    assert_eq!(dead.header("www-authenticate"), "Bearer");
    ada.get("/me").await.has(200);
}

#[tokio::test]
async fn every_private_route_needs_a_live_token() {
    let app = App::new().await;
    let document = app.get("/openapi.json").await.json();
    let mut private = 0;
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            if operation["security"] == json!([{"token": []}]) {
                private += 1;
                for headers in [
                    &[][..],
                    &[("authorization", "Bearer nonsense")],
                    &[("authorization", "Bearer")],
                ] {
                    app.send(&method.to_uppercase(), &path.replace(['{', '}'], ""), headers, "{}")
                        .await
                        .has(401);
                }
            }
        }
    }
    assert_eq!(private, 23);
}

#[tokio::test]
async fn bad_accounts_are_told_their_cause() {
    let app = App::new().await;
    let named = |name: &str| json!({"name": name, "password": Player::PASSWORD});
    for (body, cause) in [
        (json!({"name": "ada"}), "both name and password"),
        (json!({"name": "ada", "password": "7 chars"}), "password must be 8"),
        (json!({"name": "ada", "password": "x".repeat(1025)}), "to 1024 characters"),
        (json!({"name": "ada", "pasword": "correct horse"}), "`pasword`"),
        (json!({"name": 7, "password": "correct horse"}), "name: invalid type"),
        (named(" \u{200b} "), "1 to 32 visible"),
        (named("\u{2800}"), "1 to 32 visible"),
        (named("\u{301}\u{2800}\u{3164}"), "1 to 32 visible"),
        (named(&"a".repeat(33)), "1 to 32 visible"),
        (named("a\u{1b}[31m"), "U+001B"),
        (named("a\u{202e}b"), "U+202E"),
    ] {
        let detail = app.post("/api/v1/accounts", &body).await.is_problem(400, "malformed");
        assert!(detail.contains(cause), "{body}: {detail}");
    }
    assert_eq!(app.stored().await, []);
}

#[tokio::test(flavor = "multi_thread")]
pub async fn sign_ups_that_race_for_a_name_make_one_account() {
    let app = App::new().await;
    let apps = [app.twin(), app.twin()];
    let replies = join_all((0..8).map(|n| sign_up(&apps[n % 2], ["ada", "ADA"][n / 4]))).await;
    assert_eq!((count(&replies, 201), count(&replies, 409)), (1, 7));
    assert_eq!(app.stored().await.iter().filter(|item| item.key.sk == "profile").count(), 1);
}

#[tokio::test]
async fn a_guest_takes_a_name_and_keeps_its_games() {
    let app = App::new().await;
    Player::named(&app, "taken").await;
    let duel = Duel::invited(&app, json!({})).await;
    duel.place(&[0, 3, 1, 4, 2]).await;
    let guest = &duel.seats[0];
    assert_eq!(duel.look().await["players"][0]["guest"], true);
    let claim = async |name| {
        guest
            .send("PUT", "/me/credentials", json!({"name": name, "password": Player::PASSWORD}))
            .await
    };
    guest.send("PUT", "/me/credentials", json!({"name": "ada"})).await.is_problem(400, "malformed");
    claim("Taken").await.is_problem(409, "name_taken");
    assert_eq!(
        claim("ada").await.has(200).json(),
        json!({"id": guest.id, "name": "ada", "guest": false, "bot": false})
    );

    let ada = Player::from_session(&app, sign_in(&app, "ada", Player::PASSWORD).await);
    assert_eq!(ada.totals("tictactoe").await, [1, 1, 0, 0]);
    assert_eq!(ada.look("/me/games").await["items"][0]["players"][0]["name"], "ada");
    guest.get("/me").await.has(200);
}

#[tokio::test]
async fn a_session_lives_while_it_is_used_and_ends_after_ninety_idle_days() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let before = app.stored().await;
    app.clock.advance(DAY / 2);
    ada.get("/me").await.has(200);
    assert_eq!(app.stored().await, before);
    for _ in 0..3 {
        app.clock.advance(DAY * 89);
        ada.get("/me").await.has(200);
    }
    app.clock.advance(DAY * 90);
    ada.get("/me").await.is_problem(401, "unauthenticated");
}

#[tokio::test]
async fn no_id_or_token_has_power_in_another_protocol() {
    let app = App::new().await;
    let duel = Duel::invited(&app, json!({})).await;
    let ada = &duel.seats[0];
    let noughts = crate::noughts::play(&app, [&ada.id, "bo"], &crate::noughts::FIRST_WINS).await;
    let classic = ada.request("POST", "/games", None, "").await.has(201).json()["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let deathmatch = crate::deathmatch::Table::new(&app, 3, 2).await;
    let ids = [&duel.game["/games/".len()..], &noughts["/game/".len()..], &classic, &deathmatch.id];
    let routes = ["/api/v1/games/", "/game/", "/games/", "/tictactoe/server?method=status&gameid="];
    for (owner, id) in ids.iter().enumerate() {
        for (protocol, route) in routes.iter().enumerate() {
            let status = ada.request("GET", &format!("{route}{id}"), None, "").await.status;
            assert_eq!(status == 200, owner == protocol, "{route}{id} gave {status}");
        }
    }
    for token in [&deathmatch.players[0], &ada.id] {
        Player { token: token.clone(), ..ada.clone() }.get("/me").await.has(401);
    }
    let with_token = format!(
        "/tictactoe/server?method=move&gameid={}&playerid={}&position=0",
        deathmatch.id, ada.token
    );
    assert_eq!(app.get(&with_token).await.text, "Player is not part of this game");
    assert_eq!(
        ada.look("/leaderboards/tictactoe").await,
        json!({"items": [], "next": null, "me": null})
    );
    ada.get("/leaderboards/noughts").await.is_problem(404, "unknown_leaderboard");
    assert_eq!(ada.all("/me/games?").await.len(), 1);
}
