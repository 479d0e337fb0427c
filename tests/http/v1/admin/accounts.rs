//! Finding, making, changing and deleting accounts.

use gridhall::internal::api::{HttpConfig, SignUp};
use serde_json::{Value, json};

use super::names;
use crate::support::{App, Player};
use crate::v1::Duel;
use crate::v1::accounts::sign_in;

#[tokio::test]
async fn every_route_needs_the_admin_token_and_without_one_does_not_exist() {
    let app = App::new().await;
    let (operator, ada) = (app.operator(), Player::named(&app, "ada").await);
    let (document, mut seen) = (operator.app.get("/openapi.json").await.json(), 0);
    for (path, methods) in document["paths"].as_object().unwrap() {
        let Some(path) = path.strip_prefix("/api/v1").filter(|p| p.starts_with("/admin")) else {
            continue;
        };
        let path = path.replace("{id}", &ada.id).replace(['{', '}'], "");
        for method in methods.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            ada.on(&operator.app)
                .send(&method, &path, "{}")
                .await
                .is_problem(401, "unauthenticated");
            operator.on(&app).send(&method, &path, "{}").await.is_problem(404, "unknown_route");
            seen += 1;
        }
    }
    assert_eq!(seen, 11);
}

#[tokio::test]
async fn accounts_are_found_by_the_start_of_a_name_in_any_case_or_by_id() {
    let app = App::new().await;
    let guest = Player::guest(&app).await;
    let long = "\u{fdfa}".repeat(32);
    for name in ["Adam", "ada lovelace", "ada", "bo", "ÉMILE", &long] {
        Player::named(&app, name).await;
    }
    assert_eq!(names(&app, "name=+ADA").await, ["ada", "ada lovelace", "Adam"]);
    assert_eq!(names(&app, "name=e%CC%81m").await, ["ÉMILE"]);
    assert_eq!(names(&app, &format!("name={}", "%EF%B7%BA".repeat(32))).await, [long]);
    assert_eq!(names(&app, "name=cy").await, [""; 0]);
    assert_eq!(names(&app, &format!("name={}", guest.id)).await, names(&app, "name=guest").await);
    for _ in 0..10 {
        Player::guest(&app).await;
    }
    assert_eq!(names(&app, "name=").await.len(), 17);
    app.operator().get("/admin/accounts?cursor=!").await.is_problem(400, "malformed");
}

#[tokio::test]
async fn a_rename_keeps_the_sessions_and_a_new_password_ends_them() {
    let app = App::new().await;
    let (operator, ada) = (app.operator(), Player::named(&app, "ada").await);
    let change = async |who: &Player, body: Value| {
        operator.send("PATCH", &format!("/admin/accounts/{}", who.id), body).await
    };
    Player::named(&app, "bo").await;
    change(&ada, json!({"name": "BO"})).await.is_problem(409, "name_taken");
    for body in
        [json!({}), json!({"password": "short"}), json!({"name": " "}), json!({"bot": true})]
    {
        change(&ada, body).await.is_problem(400, "malformed");
    }
    assert_eq!(change(&ada, json!({"name": "countess"})).await.has(200).json()["name"], "countess");
    assert_eq!(ada.look("/me").await["name"], "countess");
    assert_eq!(names(&app, "").await, ["bo", "countess"]);
    Player::named(&app, "ada").await;

    change(&ada, json!({"password": "a new password"})).await.has(200);
    ada.get("/me").await.has(401);
    sign_in(&app, "countess", Player::PASSWORD).await.has(401);
    sign_in(&app, "countess", "a new password").await.has(201);

    let guest = Player::guest(&app).await;
    change(&guest, json!({"name": "cy"})).await.is_problem(400, "malformed");
    change(&guest, json!({"name": "cy", "password": "a new password"})).await.has(200);
    assert_eq!(sign_in(&app, "cy", "a new password").await.json()["account"]["id"], guest.id);
}

#[tokio::test]
async fn a_score_can_be_removed_and_an_account_deleted() {
    let app = App::new().await;
    let (operator, ada, bo) =
        (app.operator(), Player::named(&app, "ada").await, Player::guest(&app).await);
    Duel::beat(&ada, &bo).await;
    let found = operator.look("/admin/accounts?name=ada").await["items"][0].clone();
    assert_eq!(
        (&found["scores"], &found["totals"]["tictactoe"]["won"]),
        (&json!({"tictactoe": 1}), &json!(1))
    );
    let account = format!("/admin/accounts/{}", ada.id);
    let score = format!("{account}/scores/tictactoe");
    operator.send("DELETE", &score, "").await.has(204);
    operator.send("DELETE", &score, "").await.is_problem(404, "unknown_leaderboard");
    assert_eq!(bo.look("/leaderboards/tictactoe").await["items"], json!([]));

    let duel = Duel::ranked([&ada, &bo]).await;
    duel.place(&[0, 1]).await;
    operator.send("DELETE", &account, "").await.has(204);
    operator.send("DELETE", &account, "").await.is_problem(404, "unknown_player");
    ada.get("/me").await.has(401);
    assert_eq!(bo.totals("tictactoe").await, [2, 1, 1, 0]);
    assert_eq!(names(&app, "name=ada").await, [""; 0]);
    Player::named(&app, "ada").await;
}

#[tokio::test]
async fn with_sign_up_closed_only_the_operator_makes_accounts() {
    let open = App::new().await;
    let ada = Player::named(&open, "ada").await;
    let app =
        open.clone().with_config(&HttpConfig { sign_up: SignUp::Closed, ..App::admin_config() });
    assert_eq!(app.get("/api/v1/server").await.json()["signUp"], "closed");
    let bot = json!({"name": "bo", "password": Player::PASSWORD, "bot": true});
    for body in [&json!({}), &bot] {
        app.post("/api/v1/accounts", body).await.is_problem(403, "sign_up_closed");
    }
    let operator = open.operator().on(&app);
    operator.post("/admin/accounts", &bot).await.has(201);
    operator.post("/admin/sessions", json!({"subject": "1"})).await.has(201);
    assert_eq!(sign_in(&app, "bo", Player::PASSWORD).await.json()["account"]["bot"], true);
    ada.on(&app).create("minesweeper", json!({})).await;
}

#[tokio::test]
async fn a_new_password_lets_in_an_owner_who_has_guessed_too_often() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    let guess = async || {
        app.post("/api/v1/sessions", json!({"name": "ada", "password": "the next one"})).await
    };
    for _ in 0..10 {
        guess().await.has(401);
    }
    guess().await.has(429);
    let path = format!("/admin/accounts/{}", ada.id);
    app.operator().send("PATCH", &path, json!({"password": "the next one"})).await.has(200);
    guess().await.has(201);
}
