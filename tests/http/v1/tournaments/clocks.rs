//! Nobody is put on two fast clocks at once.

use gridhall::internal::service::tournaments::needs_prompt_sweeps;
use serde_json::json;

use crate::support::{App, Cup, Player};
use crate::v1::SECOND;

async fn games_in_play(player: &Player) -> usize {
    player.all("/me/games?status=playing&").await.len()
}

#[tokio::test]
async fn two_fast_tournaments_take_turns_at_their_common_entrants() {
    let app = App::new().await;
    let one = Cup::started(&app, json!({}), 3).await;
    let other = Cup::open(&one.organiser, json!({"kind": "dots"}), &one.entrants).await;
    other.order("start").await.has(200);
    for _ in 0..12 {
        app.clock.advance(SECOND);
        one.sweep().await;
        let games = [one.in_play().await, other.in_play().await].concat();
        let [(game, [first, _])] = &games[..] else { panic!("{} games in play", games.len()) };
        first.resign(game).await.has(200);
    }
    assert_eq!([&one.look().await["status"], &other.look().await["status"]], ["finished"; 2]);
}

#[tokio::test]
async fn a_game_waits_for_a_fast_game_in_progress_but_not_for_one_begun_later() {
    let app = App::new().await;
    let [ada, bo, friend] =
        [Player::named(&app, "ada").await, Player::guest(&app).await, Player::guest(&app).await];
    let play_friend = async |seconds: u32| {
        let game = ada.create("tictactoe", json!({"moveSeconds": seconds})).await;
        friend.join(&game).await.has(200);
        game
    };
    let (_slow, fast) = (play_friend(3600).await, play_friend(60).await);
    let seek = bo.create("fourinarow", json!({"opponent": "anyone"})).await;
    let cup = Cup::open(&ada, json!({}), &[ada.clone(), bo.clone()]).await;
    cup.order("start").await.has(200);
    app.clock.advance(SECOND * 20);
    cup.sweep().await;
    assert_eq!((games_in_play(&bo).await, &bo.look(&seek).await["status"]), (0, &json!("waiting")));
    assert_eq!(cup.standings(&["awaited"]).await, json!([[true], [false]]));

    ada.resign(&fast).await.has(200);
    play_friend(60).await;
    app.clock.advance(SECOND);
    cup.sweep().await;
    assert_eq!(games_in_play(&bo).await, 1);
    assert_eq!(cup.standings(&["awaited"]).await, json!([[false], [false]]));
    assert_eq!(bo.look(&seek).await["result"]["reason"], "withdrawn");
}

#[tokio::test]
async fn on_a_slow_clock_a_whole_round_robin_begins_together() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({"options": {"moveSeconds": 86_400}}), 6).await;
    cup.sweep().await;
    assert_eq!((cup.in_play().await.len(), games_in_play(&cup.entrants[0]).await), (30, 10));
    app.clock.advance(SECOND);
    cup.sweep().await;
    assert!(!needs_prompt_sweeps(&app.service).await.unwrap());
}

#[tokio::test]
async fn a_fast_tournament_asks_for_prompt_sweeps_until_it_has_finished() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({"options": {"moveSeconds": 600}}), 2).await;
    for _ in 0..5 {
        app.clock.advance(SECOND * 25);
        cup.sweep().await;
        assert!(needs_prompt_sweeps(&app.service).await.unwrap());
    }
    cup.play_out().await;
    app.clock.advance(SECOND * 30);
    cup.sweep().await;
    assert!(!needs_prompt_sweeps(&app.service).await.unwrap());
}
