//! The counts, and the list of scripts.

use serde_json::{Value, json};

use crate::support::{App, Cup, Player};
use crate::v1::Duel;

#[tokio::test]
async fn the_counts_are_those_of_the_moment() {
    let app = App::counting("", "", "").await;
    let (operator, ada) = (app.operator(), Player::named(&app, "ada").await);
    assert_eq!(operator.look("/admin/stats").await["accounts"], 1);
    let guest = Player::guest(&app).await;
    Player::bot(&app, "bot").await;
    Duel::beat(&ada, &guest).await;
    guest.create("count", json!({})).await;
    Cup::open(&ada, json!({}), &[]).await;
    app.post("/game?player1Id=a&player2Id=b", "").await.has(200);
    let mut stats = operator.look("/admin/stats").await;
    assert!(stats["bytes"].take().as_u64() > Some(1000) && stats["countedAt"].take().is_string());
    let expected = json!({
        "accounts": 3, "guests": 1, "bots": 1, "banned": 0, "activeThisWeek": 3, "games": 2, "unfinishedGames": 1,
        "gamesByKind": {"count": 1, "tictactoe": 1}, "classicGames": 1, "tournaments": 1, "counting": false,
        "bytes": null, "countedAt": null,
    });
    assert_eq!(stats, expected);

    let script = operator.look("/admin/kinds").await["items"][0].clone();
    let shown =
        Value::from_iter(["kind", "name", "file", "served"].map(|field| script[field].clone()));
    assert_eq!(shown, json!(["count", "Counting", "count.js", false]));
}
