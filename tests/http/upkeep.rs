//! Expiring what is idle.

use gridhall::service::upkeep;
use gridhall::time::DAY;
use serde_json::json;

use crate::deathmatch::Table;
use crate::noughts::{FIRST_WINS, create, mark, play};
use crate::support::{App, Player};
use crate::v1::Duel;

async fn expire(app: &App) {
    upkeep::run(&app.service, Some(DAY * 30)).await.unwrap();
}

#[tokio::test]
async fn nothing_expires_unless_asked_and_then_all_that_is_idle_goes_with_what_it_held() {
    let app = App::new().await;
    play(&app, ["ada", "bo"], &[4]).await;
    Table::new(&app, 3, 2).await;
    app.post("/games", "").await.has(201);
    app.post("/referee", json!({"sha1": "a".repeat(40)})).await.has(200);
    let (cy, di) = (Player::guest(&app).await, Player::guest(&app).await);
    Duel::ranked([&cy, &di]).await.place(&[0, 3, 1, 4, 2]).await;
    Duel::ranked([&cy, &di]).await.place(&[4]).await;
    cy.create("tictactoe", json!({"opponent": "anyone"})).await;
    cy.create("tictactoe", json!({"opponent": "engine", "first": "opponent"})).await;
    cy.create("minesweeper", json!({})).await;
    cy.request("POST", "/games", None, "").await.has(201);

    app.clock.advance(DAY * 100);
    let before = app.stored().await;
    upkeep::run(&app.service, None).await.unwrap();
    assert_eq!(app.stored().await, before);
    expire(&app).await;
    let left: Vec<_> = app.stored().await.into_iter().map(|item| item.key.pk).collect();
    assert_eq!(left, ["gridhall"]);
}

#[tokio::test]
async fn what_is_in_use_stays_and_so_do_accounts_and_scores() {
    let app = App::new().await;
    let finished = play(&app, ["ada", "bo"], &FIRST_WINS).await;
    let active = play(&app, ["ada", "bo"], &[]).await;
    let (member, gone, regular) =
        (Player::named(&app, "ada").await, Player::guest(&app).await, Player::guest(&app).await);
    let shared = Duel::ranked([&member, &gone]).await.game;
    member.request("POST", "/games", None, "").await.has(201);

    app.clock.advance(DAY * 29);
    expire(&app).await;
    app.get(&finished).await.has(200);
    mark(&app, &active, "ada", 4).await.has(202);
    regular.get("/me").await.has(200);
    app.clock.advance(DAY * 3);
    expire(&app).await;

    app.get(&finished).await.has(404);
    create(&app, "ada", "bo").await.is_problem(409, "unfinished_game");
    assert_eq!(app.get("/game/leaderboard").await.json(), json!([{"playerId": "ada", "score": 1}]));
    gone.get("/me").await.has(401);
    regular.get("/me").await.has(200);
    assert_eq!(member.look(&shared).await["status"], "finished");
    assert_eq!(member.request("GET", "/games", None, "").await.json(), json!([]));
}
