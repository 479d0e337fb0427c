//! Which games count.

use gridhall::internal::time::DAY;
use serde_json::{Value, json};

use super::{Duel, SECOND, result};
use crate::support::{App, Player};

async fn score(player: &Player) -> Value {
    player.look("/leaderboards/tictactoe").await["me"]["score"].take()
}

#[tokio::test]
async fn only_stock_options_are_ranked() {
    let app = App::new().await;
    for (mut options, ranked) in [
        (json!({}), true),
        (json!({"size": 15, "moveSeconds": 60}), true),
        (json!({"moveSeconds": 4321}), false),
        (json!({"size": 15, "winLength": 4}), false),
        (json!({"size": 4}), false),
        (json!({"variant": "slide"}), false),
    ] {
        options["opponent"] = "anyone".into();
        let duel =
            Duel::matched([&Player::guest(&app).await, &Player::guest(&app).await], &options).await;
        assert_eq!(duel.place(&[0, 1]).await["ranked"], ranked, "{options}");
        assert_eq!(duel.seats[1].resign(&duel.game).await.json()["ranked"], ranked, "{options}");
        assert_eq!(score(&duel.seats[0]).await == 1, ranked, "{options}");
    }
}

#[tokio::test]
async fn a_game_that_is_given_up_before_each_has_moved_counts_for_nobody() {
    let app = App::new().await;
    let (ada, bo) = (Player::guest(&app).await, Player::guest(&app).await);
    for (cells, reason) in
        [(&[][..], "resigned"), (&[4], "resigned"), (&[], "timeout"), (&[4], "timeout")]
    {
        let duel = Duel::ranked([&ada, &bo]).await;
        duel.place(cells).await;
        match reason {
            "resigned" => drop(ada.resign(&duel.game).await.has(200)),
            _ => app.clock.advance(SECOND * 60),
        }
        let over = duel.look().await;
        assert_eq!(
            [&over["result"], &over["ranked"]],
            [&result("aborted", None, reason), &json!(false)]
        );
    }
    for player in [&ada, &bo] {
        assert_eq!((player.totals("tictactoe").await, score(player).await), ([0; 4], Value::Null));
    }
    // Nor did they use up the day's ranked games.
    assert_eq!(Duel::beat(&ada, &bo).await["ranked"], true);

    let untouched = ada.create("minesweeper", json!({})).await;
    assert_eq!(ada.resign(&untouched).await.json()["result"], result("aborted", None, "resigned"));
    assert_eq!(ada.totals("minesweeper").await, [0; 4]);
}

#[tokio::test]
async fn three_games_a_day_between_the_same_two_count_even_if_more_run_at_once() {
    let app = App::new().await;
    let (ada, bo, cy) =
        (Player::guest(&app).await, Player::guest(&app).await, Player::guest(&app).await);
    let mut duels = Vec::new();
    for _ in 0..5 {
        duels.push(Duel::ranked([&ada, &bo]).await);
    }
    for (count, duel) in duels.iter().enumerate() {
        duel.place(&[0, 1]).await;
        assert_eq!(bo.resign(&duel.game).await.json()["ranked"], count < 3);
    }
    assert_eq!((score(&ada).await, ada.totals("tictactoe").await), (json!(3), [5, 5, 0, 0]));

    app.clock.advance(DAY - SECOND);
    assert_eq!(Duel::ranked([&bo, &ada]).await.look().await["ranked"], false);
    assert_eq!(Duel::beat(&ada, &cy).await["ranked"], true);
    app.clock.advance(SECOND);
    assert_eq!(Duel::beat(&ada, &bo).await["ranked"], true);
    assert_eq!(score(&ada).await, 5);
}

#[tokio::test]
async fn of_equal_scores_the_one_that_was_reached_first_is_above() {
    let app = App::new().await;
    let older = Player::named(&app, "older").await;
    app.clock.advance(SECOND);
    let (newer, loser) = (Player::named(&app, "newer").await, Player::guest(&app).await);
    for (winners, expected) in
        [([&newer, &older], ["newer", "older"]), ([&older, &newer], ["older", "newer"])]
    {
        for winner in winners {
            app.clock.advance(SECOND);
            Duel::beat(winner, &loser).await;
        }
        let board = loser.look("/leaderboards/tictactoe").await;
        assert_eq!([&board["items"][0]["name"], &board["items"][1]["name"]], expected);
    }
}
