//! Input that a route does not take is refused by name, and never ignored.

use crate::support::{App, Player};

#[tokio::test]
async fn every_route_names_a_stray_parameter_and_every_post_a_stray_field() {
    let app = App::new().await;
    let player = Player::guest(&app).await;
    let game = player.create("minesweeper", serde_json::json!({})).await;
    let (document, before) = (app.get("/openapi.json").await.json(), app.stored().await);
    let mut operations = 0;
    for (pattern, item) in document["paths"].as_object().unwrap() {
        let Some(pattern) = pattern.strip_prefix("/api/v1") else { continue };
        let path = pattern
            .replace("/games/{id}", &game)
            .replace("{name}", "tictactoe")
            .replace("{id}", &player.id);
        for method in item.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            let mut replies = vec![player.send(&method, &format!("{path}?stray=1"), "{}").await];
            if method == "POST" {
                replies.push(player.post(&path, r#"{"stray":1,"type":"resign"}"#).await);
            }
            for reply in replies {
                let detail = reply.is_problem(400, "malformed");
                assert!(detail.contains("`stray`"), "{method} {pattern}: {detail}");
            }
            operations += 1;
        }
    }
    assert_eq!((operations, app.stored().await), (36, before));
}

#[tokio::test]
async fn a_refusal_quotes_only_the_start_of_a_long_input() {
    let body = serde_json::json!({"é".repeat(30_000): 1});
    let detail = App::new().await.post("/api/v1/accounts", body).await.is_problem(400, "malformed");
    assert!(detail.len() < 4100 && detail.ends_with("éé…"), "{detail}");
}
