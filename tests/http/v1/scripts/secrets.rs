//! A script's view is all that a reader gets.

use serde_json::{Value, json};

use super::{add, count, counters};
use crate::support::{App, Player};

const HANDS: &str = r#"setup: () => ({ total: 0, turn: 0, players: 2, hands: ["ace-of-0", "ace-of-1"] }),
  view(state, seat) { state.hands = state.hands[seat]; return state; },
  board: (view) => [[view.hands]],"#;

async fn moves_seen(reader: &Player, game: &str) -> Vec<Value> {
    reader.all(&format!("{game}/moves?")).await.iter().map(|past| past["move"].clone()).collect()
}

#[tokio::test]
async fn no_reply_holds_anothers_secret_or_move() {
    let app = App::counting("", "", HANDS).await;
    let (game, players) = counters(&app, 2).await;
    count(&players, &game, &[1, 2]).await;
    let watcher = Player::guest(&app).await;
    for path in
        [&game, &format!("{game}?at=0"), &format!("{game}?at=1"), &format!("{game}?after=0")]
    {
        for (reader, sees) in [(&players[0], [2, 0]), (&players[1], [0, 2]), (&watcher, [0, 0])] {
            let text = reader.get(path).await.has(200).text;
            assert_eq!(["ace-of-0", "ace-of-1"].map(|card| text.matches(card).count()), sees);
        }
    }
    assert_eq!(moves_seen(&players[0], &game).await, [add(1), Value::Null]);
    assert_eq!(moves_seen(&watcher, &game).await, [Value::Null, Value::Null]);
    assert_eq!(players[0].look(&game).await["lastMove"]["move"], Value::Null);
}

#[tokio::test]
async fn a_deal_is_hidden_from_its_own_seat_until_the_game_begins() {
    let ada = Player::guest(&App::counting("", "", HANDS).await).await;
    assert!(!ada.get(&ada.create("count", json!({})).await).await.text.contains("ace"));
}

#[tokio::test]
async fn show_move_says_what_others_see() {
    let shown = r#"showMove: (move, by, seat, state) => seat === by ? null : { type: "add", even: state.total % 2 === 0 }"#;
    let (game, players) =
        counters(&App::counting("", "", &format!("{HANDS} {shown}")).await, 2).await;
    count(&players, &game, &[1, 3]).await;
    assert_eq!(
        moves_seen(&players[0], &game).await,
        [add(1), json!({"type": "add", "even": true})]
    );
}

#[tokio::test]
async fn an_exception_does_not_quote_a_secret_to_the_player() {
    let (game, players) =
        counters(&App::counting("", "throw new Error(state.hands);", HANDS).await, 2).await;
    let detail = players[0].play(&game, add(1)).await.is_problem(409, "script_failed");
    assert!(detail.starts_with("count.js:10:") && !detail.contains("ace"), "{detail}");
}

#[tokio::test]
async fn only_a_game_without_secrets_gives_hints() {
    for (members, status) in [("view: (s) => s", 409), ("view: (s) => s, secrets: false", 200)] {
        let ada = Player::guest(&App::counting("", "", members).await).await;
        let game = ada.create("count", json!({"opponent": "engine"})).await;
        ada.post(&format!("{game}/hints"), "").await.has(status);
        assert_eq!(ada.play(&game, add(1)).await.has(200).json()["moveCount"], 2);
    }
}
