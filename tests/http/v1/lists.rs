//! History, replays, one's own games, and the leaderboard.

use gridhall::internal::time::Clock;
use serde_json::{Value, json};

use super::{Duel, SECOND};
use crate::support::{App, Player};

#[tokio::test]
async fn the_history_and_the_replay_agree_with_the_game_as_it_was_played() {
    let app = App::new().await;
    let duel = Duel::invited(&app, json!({"moveSeconds": 30})).await;
    let (game, ada) = (&duel.game, &duel.seats[0]);
    let (mut seen, mut history) = (vec![duel.look().await], Vec::new());
    for (turn, cell) in [4, 0, 1, 7, 3, 5, 2, 6, 8].into_iter().enumerate() {
        app.clock.advance(SECOND * 3);
        let play = json!({"type": "place", "x": cell % 3, "y": cell / 3});
        seen.push(duel.seats[turn % 2].play(game, play.clone()).await.json());
        history.push(
            json!({"number": turn + 1, "seat": turn % 2, "at": app.clock.now(), "move": play}),
        );
    }
    assert_eq!(ada.all(&format!("{game}/moves?")).await, history);
    for (count, mut then) in seen.into_iter().enumerate() {
        then["now"] = json!(app.clock.now());
        assert_eq!(ada.look(&format!("{game}?at={count}")).await, then);
    }
    assert!(
        ada.get(&format!("{game}?at=10"))
            .await
            .is_problem(400, "malformed")
            .contains("moveCount, 9")
    );
    assert_eq!(
        ada.look(&format!("{game}/moves?cursor=4294967295")).await,
        json!({"items": [], "next": null})
    );
}

#[tokio::test]
async fn my_games_come_newest_first_in_pages_and_can_be_filtered() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let mut made = Vec::new();
    for n in 0..21 {
        app.clock.advance(SECOND);
        let game = ada.create(["tictactoe", "minesweeper", "minesweeper"][n % 3], json!({})).await;
        match n % 6 {
            0 | 1 => drop(ada.resign(&game).await),
            2 => drop(ada.play(&game, json!({"type": "pause"})).await),
            _ => {}
        }
        made.push(game);
    }
    let mut games = Vec::new();
    for game in made.iter().rev() {
        games.push(ada.look(game).await);
    }
    for kind in ["", "tictactoe", "minesweeper"] {
        for status in ["", "waiting", "playing", "paused", "finished", "unfinished"] {
            let fits = |game: &&Value| {
                (kind.is_empty() || game["kind"] == kind)
                    && (status.is_empty()
                        || game["status"] == status
                        || (status == "unfinished" && game["result"].is_null()))
            };
            let expected: Vec<_> = games.iter().filter(fits).cloned().collect();
            assert_eq!(
                ada.all(&format!("/me/games?kind={kind}&status={status}&")).await,
                expected,
                "{kind} {status}"
            );
        }
    }
    assert_eq!(ada.look("/me/games").await["items"].as_array().unwrap().len(), 20);
    assert_eq!(ada.look("/me/games?limit=21").await["next"], Value::Null);
    for (query, cause) in [
        ("limit=0", "limit"),
        ("limit=101", "limit"),
        ("cursor=x", "cursor"),
        ("status=over", "status"),
        ("knd=x", "`knd`"),
    ] {
        assert!(
            ada.get(&format!("/me/games?{query}"))
                .await
                .is_problem(400, "malformed")
                .contains(cause)
        );
    }
}

#[tokio::test]
async fn the_leaderboard_ranks_a_hundred_and_knows_my_score_beyond_them() {
    let app = App::new().await;
    let (loser, champion) = (Player::guest(&app).await, Player::named(&app, "ada").await);
    let beat = async |winner: &Player| Duel::beat(winner, &loser).await;
    let mut others = Vec::new();
    for _ in 0..100 {
        app.clock.advance(SECOND);
        others.push(Player::guest(&app).await);
        beat(others.last().unwrap()).await;
    }
    beat(&champion).await;
    beat(&champion).await;

    let public = app.get("/api/v1/leaderboards/tictactoe").await.json();
    assert_eq!(
        public["items"][0],
        json!({"rank": 1, "id": champion.id, "name": "ada", "guest": false, "bot": false, "score": 2})
    );
    assert_eq!((public["items"].as_array().unwrap().len(), &public["me"]), (10, &Value::Null));
    let ranks: Vec<_> = loser
        .all("/leaderboards/tictactoe?")
        .await
        .iter()
        .map(|entry| entry["rank"].as_u64().unwrap())
        .collect();
    assert_eq!(ranks, Vec::from_iter(1..=100));
    for (player, rank) in
        [(&others[0], json!(2)), (&others[98], json!(100)), (&others[99], Value::Null)]
    {
        let me = &player.look("/leaderboards/tictactoe").await["me"];
        assert_eq!([&me["rank"], &me["score"]], [&rank, &json!(1)]);
    }
    assert_eq!(loser.look("/leaderboards/tictactoe").await["me"], Value::Null);
}

#[tokio::test]
async fn a_page_of_large_games_ends_early_and_the_next_goes_on_from_there() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    for _ in 0..100 {
        ada.create("minesweeper", json!({"width": 200, "height": 200, "mines": 99})).await;
    }
    let page = ada.get("/me/games?limit=100").await;
    assert!((2_000_000..2_200_000).contains(&page.text.len()), "{}", page.text.len());
    let (first, all) = (page.json(), ada.all("/me/games?view=summary&").await);
    let second = format!("/me/games?limit=1&cursor={}", first["next"].as_str().unwrap());
    let following = &all[first["items"].as_array().unwrap().len()];
    assert_eq!(ada.look(&second).await["items"][0]["id"], following["id"]);
    assert_eq!(ada.look("/me/games?limit=100&view=summary").await["next"], Value::Null);
}
