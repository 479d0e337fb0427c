//! Each race is run on one instance, and then across two that share only the store.

use futures_util::future::join_all;
use serde_json::json;

use crate::count;
use crate::noughts::{FIRST_WINS, create, mark, play};
use crate::support::App;

async fn deployments() -> [[App; 2]; 2] {
    let (alone, paired) = (App::new().await, App::new().await);
    [[alone.clone(), alone], [paired.twin(), paired]]
}

#[tokio::test(flavor = "multi_thread")]
async fn one_of_many_creates_for_a_pair_succeeds() {
    for apps in deployments().await {
        let orders = [["ada", "bo"], ["bo", "ada"]];
        let creates = (0..64).map(|n| create(&apps[n / 2 % 2], orders[n % 2][0], orders[n % 2][1]));
        let replies = join_all(creates).await;
        assert_eq!((count(&replies, 200), count(&replies, 409)), (1, 63));
        assert!(replies.iter().all(|reply| reply.json()["gameId"] == replies[0].json()["gameId"]));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_of_many_moves_on_a_turn_succeeds() {
    for apps in deployments().await {
        let game = play(&apps[0], ["ada", "bo"], &[]).await;
        let replies = join_all((0..63).map(|n| mark(&apps[n % 2], &game, "ada", n % 9))).await;
        assert_eq!((count(&replies, 202), count(&replies, 409)), (1, 62));
        let taken = replies.iter().position(|reply| reply.status == 202).unwrap() % 9;
        mark(&apps[1], &game, "bo", taken).await.is_problem(409, "cell_taken");
        mark(&apps[1], &game, "bo", (taken + 1) % 9).await.has(202);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_wins_at_one_instant_all_count() {
    for apps in deployments().await {
        let setup = async |n: usize| {
            play(&apps[n % 2], ["ada", &format!("rival{n}")], &FIRST_WINS[..4]).await
        };
        let games = join_all((0..200).map(setup)).await;
        let wins = games
            .iter()
            .enumerate()
            .map(|(n, game)| mark(&apps[n % 2], game, "ada", FIRST_WINS[4]));
        assert_eq!(count(&join_all(wins).await, 202), 200);
        assert_eq!(
            apps[0].get("/game/leaderboard").await.json(),
            json!([{"playerId": "ada", "score": 200}])
        );
    }
}
