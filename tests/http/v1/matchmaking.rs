use std::collections::HashMap;

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{SECOND, result};
use crate::support::{App, Player};

async fn seek(player: &Player) -> String {
    player.create("tictactoe", json!({"opponent": "anyone"})).await
}

#[tokio::test(flavor = "multi_thread")]
async fn twenty_seekers_at_once_make_ten_games() {
    let app = App::new().await;
    let apps = [app.twin(), app.twin()];
    let players = join_all((0..20).map(|n| Player::guest(&apps[n % 2]))).await;
    let mut tables = HashMap::<String, Vec<&str>>::new();
    for (player, game) in players.iter().zip(join_all(players.iter().map(seek)).await) {
        tables.entry(game).or_default().push(&player.id);
    }
    assert_eq!(tables.len(), 10);
    for (game, mut seekers) in tables {
        let game = players[0].look(&game).await;
        let mut seated = [0, 1].map(|seat| game["players"][seat]["id"].as_str().unwrap());
        seated.sort_unstable();
        seekers.sort_unstable();
        assert_eq!(seekers, seated);
        assert_eq!(
            [&game["status"], &game["ranked"], &game["options"]["moveSeconds"]],
            [&json!("playing"), &json!(true), &json!(60)]
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nobody_plays_themselves_or_picks_their_opponent() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let devices = [ada.on(&app.twin()), ada.clone()];
    let games = join_all((0..10).map(|n| seek(&devices[n % 2]))).await;
    assert!(games.iter().all(|game| *game == games[0]));
    assert_eq!(ada.look(&games[0]).await["status"], "waiting");
    Player::guest(&app).await.join(&games[0]).await.is_problem(409, "seat_reserved");
}

#[tokio::test]
async fn seekers_meet_when_their_options_mean_the_same() {
    let app = App::new().await;
    let seek_with = async |mut options: Value| {
        options["opponent"] = "anyone".into();
        Player::guest(&app).await.create("tictactoe", options).await
    };
    let plain = seek_with(json!({})).await;
    for different in [json!({"size": 4}), json!({"variant": "slide"}), json!({"moveSeconds": 30})] {
        assert_ne!(seek_with(different).await, plain);
    }
    assert_eq!(
        seek_with(
            json!({"size": 3, "winLength": 3, "moveSeconds": 60, "first": "me", "level": "easy"})
        )
        .await,
        plain
    );
}

#[tokio::test]
async fn a_match_withdraws_the_other_seeks_of_both_players() {
    let app = App::new().await;
    let (ada, bo, cy) =
        (Player::guest(&app).await, Player::guest(&app).await, Player::guest(&app).await);
    let sized = |size| json!({"opponent": "anyone", "size": size});
    let others = [ada.create("tictactoe", sized(4)).await, bo.create("tictactoe", sized(5)).await];
    assert_eq!(seek(&ada).await, seek(&bo).await);
    assert_ne!(cy.create("tictactoe", sized(4)).await, others[0]);
    for other in others {
        assert_eq!(cy.look(&other).await["result"], result("aborted", None, "withdrawn"));
    }
    // A seek that is made afterwards stands.
    assert_eq!(bo.create("tictactoe", sized(5)).await, ada.create("tictactoe", sized(5)).await);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_a_players_seeks_that_are_all_answered_at_once_one_is_matched() {
    let app = App::new().await;
    let (ada, apps) = (Player::guest(&app).await, [app.twin(), app.twin()]);
    let sized = |size| json!({"opponent": "anyone", "size": size});
    join_all((3..11).map(|size| ada.create("tictactoe", sized(size)))).await;
    let rivals = join_all((3..11).map(|n| Player::guest(&apps[n % 2]))).await;
    join_all(rivals.iter().zip(3..).map(|(rival, size)| rival.create("tictactoe", sized(size))))
        .await;
    assert_eq!(ada.all("/me/games?status=unfinished&").await.len(), 1);
    assert_eq!(ada.all("/me/games?status=playing&").await.len(), 1);
}

#[tokio::test]
async fn a_seeker_who_has_left_is_matched_with_nobody() {
    let app = App::new().await;
    let (ada, bo, cy) =
        (Player::guest(&app).await, Player::guest(&app).await, Player::guest(&app).await);
    let game = seek(&ada).await;
    for _ in 0..3 {
        app.clock.advance(SECOND * 44);
        assert_eq!(ada.look(&game).await["version"], 1);
    }
    app.clock.advance(SECOND * 44);
    assert_eq!(bo.look(&game).await["status"], "waiting");
    app.clock.advance(SECOND);
    let fresh = seek(&bo).await;
    assert_ne!(fresh, game);
    assert_eq!(ada.look(&game).await["result"], result("aborted", None, "abandoned"));

    bo.resign(&fresh).await.has(200);
    let third = seek(&cy).await;
    assert_ne!(third, fresh);
    assert_eq!(seek(&ada).await, third);
}
