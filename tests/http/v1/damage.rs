//! One record that does not decode is skipped, and stops nothing else.

use gridhall::internal::service::upkeep;
use gridhall::internal::store::{Commit, Write};
use gridhall::internal::time::DAY;
use serde_json::json;

use super::Duel;
use crate::support::{App, Player};

/// Overwrites each item whose partition key ends so, and whose sort key starts so.
async fn damage(app: &App, pk: &str, sk: &str) {
    let mut items = app.stored().await;
    items.retain(|item| item.key.pk.ends_with(pk) && item.key.sk.starts_with(sk));
    assert!(!items.is_empty());
    for item in items {
        let write = Write::Put { key: item.key, value: "{}".into(), expires: None, expect: None };
        app.store.commit(Commit::new(vec![write]).unwrap()).await.unwrap();
    }
}

fn id(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

#[tokio::test]
async fn lists_matchmaking_and_deletion_pass_over_an_unreadable_game() {
    let app = App::new().await;
    let (ada, bo) = (Player::guest(&app).await, Player::guest(&app).await);
    let seek = json!({"opponent": "anyone"});
    let (good, bad) =
        (ada.create("tictactoe", json!({})).await, ada.create("tictactoe", seek.clone()).await);
    let classic =
        async || ada.request("POST", "/games", None, "").await.header("location").to_owned();
    let (good_classic, bad_classic) = (classic().await, classic().await);
    for game in [&bad, &bad_classic] {
        damage(&app, id(game), "state").await;
    }

    ada.get(&bad).await.is_problem(500, "internal");
    assert_eq!(ada.all("/me/games?").await, [ada.look(&good).await]);
    let listed = ada.request("GET", "/games", None, "").await.has(200).json();
    assert_eq!(
        (listed.as_array().unwrap().len(), &listed[0]["id"]),
        (1, &json!(id(&good_classic)))
    );
    assert_ne!(bo.create("tictactoe", seek).await, bad);
    ada.send("DELETE", "/me", "").await.has(204);
    assert!(app.stored().await.iter().all(|item| !format!("{:?}", item.key).contains(&ada.id)));
}

#[tokio::test]
async fn a_leaderboard_passes_over_an_unreadable_account() {
    let app = App::new().await;
    let (ada, bo) = (Player::named(&app, "ada").await, Player::guest(&app).await);
    Duel::beat(&ada, &bo).await;
    Duel::beat(&bo, &ada).await;
    damage(&app, &bo.id, "profile").await;
    let board = ada.look("/leaderboards/tictactoe").await;
    assert_eq!(board["items"], json!([board["me"]]));
}

#[tokio::test]
async fn upkeep_passes_over_unreadable_records_and_leaves_them_to_be_mended() {
    let app = App::new().await;
    let mut games = Vec::new();
    for _ in 0..3 {
        games.push(app.post("/games", "").await.header("location").to_owned());
    }
    let guests = [Player::guest(&app).await, Player::guest(&app).await];
    damage(&app, id(&games[1]), "state").await;
    damage(&app, &guests[0].id, "profile").await;
    app.clock.advance(DAY * 100);
    upkeep::run(&app.service, Some(DAY)).await.unwrap();
    let mut left = app.stored().await;
    left.retain(|item| item.key.pk != "gridhall");
    let listed = format!("\"{}\"", guests[0].id);
    assert_eq!(left.iter().map(|item| &*item.value).collect::<Vec<_>>(), ["{}", &listed, "{}"]);
}
