//! A guest who signs in to an account brings their games along.

use std::collections::BTreeSet;

use gridhall::internal::service::upkeep;
use serde_json::{Value, json};

use super::Duel;
use crate::support::{App, Cup, CutOff, Player, Reply, Wrapped};

async fn sign_in(app: &App, password: &str, guest: &Player) -> Reply {
    let body = json!({"name": "ada", "password": password, "guestToken": guest.token});
    app.post("/api/v1/sessions", body).await
}

async fn ids(player: &Player, list: &str) -> BTreeSet<String> {
    player.all(list).await.iter().map(|item| item["id"].to_string()).collect()
}

#[tokio::test]
async fn games_invitations_tournaments_totals_and_wins_pass_to_the_account() {
    let app = App::new().await;
    let (ada, bo) = (Player::named(&app, "ada").await, Player::named(&app, "bo").await);
    let guest = Player::guest(&app).await;
    Duel::beat(&ada, &bo).await;
    Duel::beat(&guest, &bo).await;
    let solo = guest.create("minesweeper", json!({})).await;
    bo.post("/games", json!({"kind": "dots", "invite": [guest.id]})).await.has(201);
    let classic =
        guest.request("POST", "/games", None, r#"{"width":3,"height":3,"mines":1}"#).await;
    let cup = Cup::open(&bo, json!({}), &[guest.clone(), bo.clone()]).await;
    cup.order("start").await.has(200);
    let games = &ids(&guest, "/me/games?").await | &ids(&ada, "/me/games?").await;
    let invited = ids(&guest, "/me/games?status=invited&").await;

    sign_in(&app, "not the password", &guest).await.is_problem(401, "bad_credentials");
    guest.get("/me").await.has(200);
    for _ in 0..2 {
        assert_eq!(
            sign_in(&app, Player::PASSWORD, &guest).await.has(201).json()["account"]["id"],
            ada.id
        );
        guest.get("/me").await.is_problem(401, "unauthenticated");
        assert_eq!(ids(&ada, "/me/games?").await, games);
        assert_eq!(ids(&ada, "/me/games?status=invited&").await, invited);
        assert_eq!(ada.totals("tictactoe").await, [2, 2, 0, 0]);
        assert_eq!(ada.look("/me").await["ratings"]["tictactoe"]["games"], 1);
        let board = ada.look("/leaderboards/tictactoe").await;
        assert_eq!(
            (board["items"].as_array().unwrap().len(), &board["me"]["score"]),
            (1, &json!(2))
        );
    }
    ada.at(&solo, "reveal", 0, 0).await.has(200);
    ada.request("GET", classic.has(201).header("location"), None, "").await.has(200);
    let cup = Cup { entrants: vec![ada, bo], ..cup };
    cup.play_out().await;
    assert_eq!(cup.standings(&["name", "points"]).await, json!([["ada", 2], ["bo", 0]]));
    assert!(!app.stored().await.iter().any(|item| item.key.pk.contains(&guest.id)));
}

#[tokio::test]
async fn a_ranked_game_in_play_counts_for_the_opponent_and_cannot_lift_the_account() {
    for heir_wins in [true, false] {
        let app = App::new().await;
        let (ada, bo) = (Player::named(&app, "ada").await, Player::guest(&app).await);
        let guest = Player::guest(&app).await;
        let duel = Duel::ranked([&guest, &bo]).await;
        duel.place(&[0, 1]).await;
        sign_in(&app, Player::PASSWORD, &guest).await.has(201);
        if heir_wins { &bo } else { &ada }.resign(&duel.game).await.has(200);
        assert_eq!(ada.totals("tictactoe").await, [1, heir_wins.into(), (!heir_wins).into(), 0]);
        assert_eq!(ada.look("/me").await["ratings"], json!({}));
        assert_eq!(ada.look("/leaderboards/tictactoe").await["me"], Value::Null);
        let rating = bo.look("/me").await["ratings"]["tictactoe"]["rating"].as_f64().unwrap();
        assert_eq!(rating < 1500.0, heir_wins);
    }
}

#[tokio::test]
async fn a_game_between_the_two_is_resigned_and_only_a_guest_can_be_brought_along() {
    let app = App::new().await;
    let (ada, guest) = (Player::named(&app, "ada").await, Player::guest(&app).await);
    let game = ada.create("tictactoe", json!({})).await;
    guest.join(&game).await.has(200);
    sign_in(&app, Player::PASSWORD, &guest).await.has(201);
    let ended = ada.look(&game).await;
    assert_eq!(
        (&ended["status"], &ended["players"][1]["deleted"]),
        (&json!("finished"), &json!(true))
    );

    let bo = Player::named(&app, "bo").await;
    assert!(
        sign_in(&app, Player::PASSWORD, &bo)
            .await
            .is_problem(400, "malformed")
            .contains("guestToken")
    );
    bo.get("/me").await.has(200);
}

#[tokio::test]
async fn upkeep_finishes_it_wherever_it_was_cut_short() {
    for commits in 0.. {
        let app = App::new().await;
        let (ada, guest) = (Player::named(&app, "ada").await, Player::guest(&app).await);
        Duel::beat(&guest, &Player::guest(&app).await).await;
        guest.create("minesweeper", json!({})).await;
        let dying = app.twin_over(Wrapped::new(&app.store, CutOff::after(commits)));
        let has_traces =
            async || app.stored().await.iter().any(|item| item.key.to_string().contains(&guest.id));
        let status = sign_in(&dying, Player::PASSWORD, &guest).await.status;
        let was_cut_short = has_traces().await;
        if status != 201 {
            sign_in(&app, Player::PASSWORD, &guest).await.has(201);
        }
        upkeep::run(&app.service, None).await.unwrap();
        assert_eq!(
            (ada.all("/me/games?").await.len(), ada.totals("tictactoe").await),
            (2, [1, 1, 0, 0])
        );
        assert_eq!(ada.look("/leaderboards/tictactoe").await["me"]["score"], 1);
        assert!(!has_traces().await);
        if !was_cut_short {
            return;
        }
    }
}
