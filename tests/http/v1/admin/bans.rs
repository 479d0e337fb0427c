//! Banning an account, and letting it back.

use gridhall::internal::service::upkeep;
use serde_json::{Value, json};

use crate::support::{App, Cup, CutOff, Player, Reply, Socket, Wrapped};
use crate::v1::Duel;
use crate::v1::accounts::sign_in;

async fn ban(app: &App, player: &Player, banned: bool) -> Reply {
    let path = format!("/admin/accounts/{}", player.id);
    app.operator().send("PATCH", &path, json!({"banned": banned})).await
}

async fn leaders(app: &App) -> Value {
    let board = app.get("/api/v1/leaderboards/tictactoe").await.json();
    board["items"].as_array().unwrap().iter().map(|own| json!([own["rank"], own["name"]])).collect()
}

#[tokio::test]
async fn a_ban_ends_sessions_resigns_games_hides_scores_and_holds_the_name() {
    let app = App::new().await;
    let (eve, bo) = (Player::named(&app, "eve").await, Player::named(&app, "bo").await);
    Duel::beat(&eve, &bo).await;
    Duel::beat(&eve, &bo).await;
    let duel = Duel::ranked([&eve, &bo]).await;
    duel.place(&[0, 1]).await;
    let invitation =
        bo.post("/games", json!({"kind": "dots", "invite": ["eve"]})).await.has(201).json();
    let cup = Cup::open(&bo, json!({}), &[eve.clone(), bo.clone()]).await;
    cup.order("start").await.has(200);
    let mut socket = Socket::held_by(&app, 1 << 20).await.hello(Some(&eve.token)).await;

    assert_eq!(ban(&app, &eve, true).await.has(200).json()["banned"], true);
    assert_eq!(socket.next().await["code"], "unauthenticated");
    eve.get("/me").await.is_problem(401, "unauthenticated");
    sign_in(&app, "eve", Player::PASSWORD).await.is_problem(403, "banned");
    sign_in(&app, "eve", "a wrong guess").await.is_problem(401, "bad_credentials");
    let again = json!({"name": "Eve", "password": Player::PASSWORD});
    app.post("/api/v1/accounts", again).await.is_problem(409, "name_taken");
    assert_eq!(leaders(&app).await, json!([[1, "bo"]]));
    let ended = bo.look(&format!("/games/{}", invitation["id"].as_str().unwrap())).await;
    assert_eq!(ended["result"]["reason"], "abandoned");
    bo.post("/games", json!({"kind": "dots", "invite": ["eve"]}))
        .await
        .is_problem(403, "invitation_refused");
    assert_eq!(cup.standings(&["won", "withdrawn"]).await, json!([[0, true], [2, false]]));

    ban(&app, &eve, false).await.has(200);
    eve.get("/me").await.has(401);
    sign_in(&app, "eve", Player::PASSWORD).await.has(201);
    assert_eq!(leaders(&app).await, json!([[1, "eve"], [2, "bo"]]));
}

#[tokio::test]
async fn upkeep_finishes_a_ban_wherever_it_was_cut_short() {
    for commits in 1..5 {
        let app = App::new().await;
        let (eve, bo) = (Player::guest(&app).await, Player::named(&app, "bo").await);
        Duel::beat(&eve, &bo).await;
        Duel::ranked([&eve, &bo]).await.place(&[0, 1]).await;
        ban(&app.twin_over(Wrapped::new(&app.store, CutOff::after(commits))), &eve, true)
            .await
            .has(200);
        upkeep::run(&app.service, None).await.unwrap();
        assert_eq!(leaders(&app).await, json!([[1, "bo"]]));
        assert!(!app.stored().await.iter().any(|item| item.key.sk.starts_with("ban#")));
    }
}
