//! Players who do not move, leave, or are deleted.

use serde_json::{Value, json};

use crate::support::{App, Cup, Player};
use crate::v1::{SECOND, result};

#[tokio::test]
async fn a_player_who_never_moves_loses_and_a_person_has_a_minute_for_that() {
    let app = App::new().await;
    let entrants = [Player::bot(&app, "bot").await, Player::guest(&app).await];
    let cup = Cup::open(&Player::named(&app, "ada").await, json!({}), &entrants).await;
    cup.order("start").await.has(200);
    for _ in 0..2 {
        let (game, [first, _]) = cup.in_play().await.remove(0);
        app.clock.advance(SECOND * if first.id == entrants[0].id { 9 } else { 59 });
        assert_eq!(first.look(&game).await["status"], "playing");
        app.clock.advance(SECOND);
        cup.sweep().await;
        assert_eq!(first.look(&game).await["result"], result("win", Some(1), "timeout"));
    }
    let finished = cup.look().await;
    assert_eq!(
        (&finished["status"], &finished["pairings"][0]["forfeit"]),
        (&json!("finished"), &json!(true))
    );
    assert_eq!(
        cup.standings(&["won", "lost", "withdrawn"]).await,
        json!([[1, 1, false], [1, 1, false]])
    );
}

#[tokio::test]
async fn two_who_both_stay_away_both_lose() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({"kind": "seabattle", "gamesPerPair": 1}), 2).await;
    app.clock.advance(SECOND * 60);
    cup.sweep().await;
    assert_eq!(cup.games().await[0]["result"], result("aborted", None, "timeout"));
    assert_eq!(cup.standings(&["points", "lost"]).await, json!([[0, 1], [0, 1]]));
}

#[tokio::test]
async fn one_who_leaves_is_removed_or_is_deleted_keeps_their_results_and_forfeits_the_rest() {
    for way in ["leave", "remove", "delete"] {
        let app = App::new().await;
        let cup = Cup::started(&app, json!({}), 2).await;
        let ([leaver, other], path) = ([&cup.entrants[0], &cup.entrants[1]], &cup.path);
        other.resign(&cup.in_play().await[0].0).await.has(200);
        let long = Cup::open(&cup.organiser, json!({"gamesPerPair": 5}), &cup.entrants).await;
        let (second, _) = cup.in_play().await.remove(0);
        long.order("start").await.has(200);
        for path in [&long.path, path] {
            let (entrant, leave) =
                (format!("{path}/entrants/{}", leaver.id), format!("{path}/leave"));
            let reply = match way {
                "leave" => leaver.post(&leave, "").await,
                "remove" => cup.organiser.send("DELETE", &entrant, "").await,
                _ => leaver.send("DELETE", "/me", "").await,
            };
            assert!(reply.status < 300 || way == "delete", "{reply:?}");
        }
        assert_eq!(other.look(&second).await["result"]["reason"], "resigned");
        assert_eq!(cup.standings(&["won", "lost"]).await, json!([[1, 1], [1, 1]]), "{way}");
        let table = long.standings(&["won", "lost", "withdrawn", "deleted"]).await;
        assert_eq!(table, json!([[0, 5, true, way == "delete"], [5, 0, false, false]]));
        assert_eq!([&cup.look().await["status"], &long.look().await["status"]], ["finished"; 2]);
    }
}

#[tokio::test]
async fn a_swiss_does_not_pair_one_who_has_left() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({"format": "swiss", "rounds": 3}), 6).await;
    cup.entrants[0].post(&format!("{}/leave", cup.path), "").await.has(200);
    cup.play_out().await;
    assert_eq!(cup.standings(&["won", "lost"]).await[0], json!([0, 1]));
    assert_eq!((cup.games().await.len(), &cup.look().await["status"]), (7, &json!("finished")));
}

#[tokio::test]
async fn a_tournament_outlives_its_organiser_and_goes_with_its_last_account() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({}), 3).await;
    let open = Cup::open(&cup.organiser, json!({}), &cup.entrants).await;
    let (_, players) = cup.in_play().await.remove(0);
    cup.organiser.send("DELETE", "/me", "").await.has(204);
    let (running, called_off) = (cup.look().await, open.look().await);
    assert_eq!([&running["status"], &called_off["status"]], ["running", "finished"]);
    assert_eq!(running["organiser"], Value::Null);

    let deleting = players.map(|player| player.send("DELETE", "/me", ""));
    futures_util::future::join_all(deleting)
        .await
        .into_iter()
        .for_each(|reply| drop(reply.has(204)));
    app.clock.advance(SECOND);
    cup.sweep().await;
    let finished = cup.look().await;
    assert_eq!(
        [&finished["status"], &finished["standings"][2]["name"]],
        ["finished", "Deleted player"]
    );

    let last = cup.entrants.iter().find(|own| players.iter().all(|gone| gone.id != own.id));
    last.unwrap().send("DELETE", "/me", "").await.has(204);
    app.get(&format!("/api/v1{}", cup.path)).await.is_problem(404, "unknown_tournament");
    app.clock.advance(SECOND * 60);
    cup.sweep().await;
    assert!(!app.stored().await.iter().any(|item| item.key.pk.starts_with("tournament")));
}
