//! The referee over HTTP. The examination itself is tested with the rules.

use gridhall::internal::time::Clock;
use serde_json::{Value, json};

use crate::support::App;

const SHA1: &str = "5BA93C9DB0CFF93F52B521D7420E43F6EDA2784f";

async fn send(app: &App, mut message: Value) -> Value {
    message["sha1"] = SHA1.into();
    let mut reply = app.post("/referee", message).await.has(200).json();
    assert_eq!(reply.as_object_mut().unwrap().remove("sha1").unwrap(), SHA1);
    reply
}

async fn report(app: &App) -> Value {
    app.get(&format!("/referee/{}", SHA1.to_lowercase())).await.has(200).json()
}

#[tokio::test]
async fn the_published_example_comes_out_as_printed() {
    let app = App::new().await;
    let reply = app.post("/referee", json!({"game_state": [4, 0, 1, 7], "sha1": SHA1})).await;
    assert_eq!(reply.text, format!(r#"{{"game_state":[4,0,1,7,3],"sha1":"{SHA1}"}}"#));
    let tie = json!({"game_state": [4, 0, 1, 7, 3, 5, 2, 6, 8]});
    assert_eq!(send(&app, tie.clone()).await, tie);
    assert_eq!(send(&app, json!({"cannot_lose": null})).await, json!({"cannot_lose": false}));
    let untouched = json!({
        "cannotLose": false, "games": 0, "positionsAnswered": 0, "positionsLeft": 10, "losingGame": null,
        "abandonedGames": 0, "practiceMessages": 2, "certifiedAt": null, "wipes": 0,
    });
    assert_eq!(report(&app).await, untouched);
}

#[tokio::test]
async fn a_perfect_bot_is_certified_whichever_instance_each_message_reaches() {
    let app = App::new().await;
    let apps = [app.twin(), app.twin()];
    let mut games = 0;
    while send(&app, json!({"cannot_lose": null})).await["cannot_lose"] == false {
        games += 1;
        assert!(games <= 600);
        let mut state = send(&apps[0], json!({})).await;
        loop {
            // The bot asks for a practice move under another name, which is the oracle's.
            let asked = json!({"game_state": state["game_state"], "sha1": "0".repeat(40)});
            let own = app.post("/referee", asked).await.json()["game_state"].clone();
            if own == state["game_state"] {
                break;
            }
            state = send(&apps[own.as_array().unwrap().len() / 2 % 2], json!({"game_state": own}))
                .await;
        }
    }
    let report = report(&app).await;
    assert_eq!(
        [
            &report["games"],
            &report["positionsLeft"],
            &report["abandonedGames"],
            &report["practiceMessages"]
        ],
        [games, 0, 0, 0]
    );
    assert_eq!(report["certifiedAt"], json!(app.clock.now()));
}

#[tokio::test]
async fn anything_else_is_an_error_that_names_its_cause_and_changes_nothing() {
    let app = App::new().await;
    let with = |field: &str, value: Value| json!({"sha1": SHA1, field: value}).to_string();
    for (message, cause) in [
        ("{".to_owned(), "not valid JSON"),
        ("[]".to_owned(), "JSON object"),
        ("{}".to_owned(), "missing field `sha1`"),
        (json!({"sha1": "abc"}).to_string(), "40 hex digits"),
        (with("game_state", json!([4, 4])), "move 2, in cell 4, is illegal: that cell is taken"),
        (with("game_state", json!([9])), "the cells are 0 to 8"),
        (
            with("game_state", json!([0, 3, 1, 4, 2, 5])),
            "move 6, in cell 5, is illegal: this game is over",
        ),
        (with("game_state", json!([-1])), "game_state[0]"),
        (with("game_state", Value::Null), "game_state"),
        (with("cannot_lose", json!(true)), "must be null"),
        (with("gamestate", json!([])), "`gamestate`"),
        (json!({"sha1": SHA1, "game_state": [], "cannot_lose": null}).to_string(), "not both"),
        (json!({"sha1": SHA1}).to_string() + &" ".repeat(4096), "at most 4096 bytes"),
    ] {
        let reply = app.post("/referee", &message).await.has(400).json();
        assert!(
            reply.as_object().unwrap().len() == 1
                && reply["error"].as_str().unwrap().contains(cause),
            "{message}: {reply}"
        );
    }
    assert_eq!(
        app.get("/referee/abc").await.has(400).json(),
        json!({"error": "sha1 must be 40 hex digits"})
    );
    assert_eq!(app.stored().await, []);
}
