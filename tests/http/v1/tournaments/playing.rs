//! From the start to the standings.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::scripts::counting;
use crate::support::{App, Cup, Player};
use crate::v1::{Duel, SECOND};

#[tokio::test]
async fn a_round_robin_seats_its_players_and_ranks_them() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({}), 4).await;
    let games = cup.in_play().await;
    assert_eq!(games.len(), 2);
    let turns = games[0].1[0].look("/me/turns?wait=0").await;
    assert_eq!(turns["items"][0]["tournamentId"], cup.look().await["id"]);
    assert_eq!(
        app.get("/api/v1/games?status=playing").await.json()["items"].as_array().unwrap().len(),
        2
    );

    cup.play_out().await;
    let table = cup.standings(&["rank", "points", "won", "drawn", "lost"]).await;
    assert_eq!(table, json!([[1, 6, 6, 0, 0], [2, 4, 4, 0, 2], [3, 2, 2, 0, 4], [4, 0, 0, 0, 6]]));
    assert_eq!(cup.entrants[1].totals("tictactoe").await, [6, 4, 2, 0]);
    assert_eq!(cup.entrants[0].look("/me").await["ratings"], json!({}));

    let finished = cup.look().await;
    assert_eq!((&finished["status"], &finished["round"]), (&json!("finished"), &Value::Null));
    assert_eq!(
        [&finished["gamesFinished"], &finished["gameCount"], &finished["rounds"]],
        [12, 12, 6]
    );
    let standings = finished["standings"].as_array().unwrap();
    let mut ids = BTreeSet::new();
    for pairing in finished["pairings"].as_array().unwrap() {
        let game = cup.organiser.look(&format!("{}/games/{}", cup.path, pairing["number"])).await;
        for seat in 0..2 {
            let own = standings.iter().find(|own| own["number"] == pairing["entrants"][seat]);
            assert_eq!(own.unwrap()["id"], game["players"][seat]["id"]);
            assert_eq!(pairing["points"][seat], u8::from(game["result"]["winner"] == seat));
        }
        ids.insert(game["id"].to_string());
    }
    assert_eq!((ids.len(), cup.games().await.len()), (12, 12));
    cup.organiser.get(&format!("{}/games/13", cup.path)).await.is_problem(404, "unknown_game");

    app.clock.advance(SECOND * 60);
    cup.sweep().await;
    let is_left = |pk: &str, sk: &str| pk.starts_with("tournaments#") || sk.starts_with("result#");
    assert!(!app.stored().await.iter().any(|item| is_left(&item.key.pk, &item.key.sk)));
}

#[tokio::test]
async fn reading_a_tournament_counts_its_results_with_no_sweeper() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({}), 2).await;
    for cells in [&[0, 3, 1, 4, 2][..], &[0, 1, 2, 4, 3, 5, 7, 6, 8]] {
        let (game, players) = cup.in_play().await.remove(0);
        Duel { game, seats: players.map(Player::clone) }.place(cells).await;
    }
    let finished = cup.look().await;
    assert_eq!(finished["status"], "finished");
    assert_eq!(
        [&finished["standings"][0]["points"], &finished["standings"][1]["points"]],
        [1.5, 0.5]
    );
    let drawn = &finished["pairings"][1];
    assert_eq!((&drawn["points"], &drawn["forfeit"]), (&json!([0.5, 0.5]), &json!(false)));
}

#[tokio::test]
async fn a_swiss_pairs_a_round_when_the_last_is_over_and_gives_byes() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({"format": "swiss"}), 5).await;
    let (game, [first, _]) = cup.in_play().await.remove(0);
    first.resign(&game).await.has(200);
    let waiting = cup.look().await;
    assert_eq!([&waiting["round"], &waiting["rounds"], &waiting["gameCount"]], [1, 3, 6]);
    let bye = &waiting["pairings"][2];
    assert_eq!((&bye["points"], &bye["status"]), (&json!([1]), &json!("unplayed")));
    assert_eq!(cup.in_play().await.len(), 1);

    cup.play_out().await;
    let finished = cup.look().await;
    assert_eq!(finished["tieBreaks"], json!(["buchholz", "sonnebornBerger", "wins"]));
    let sum = |field: &str| -> u64 {
        finished["standings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| own[field].as_u64().unwrap())
            .sum()
    };
    assert_eq!(["points", "won", "lost", "byes"].map(sum), [9, 9, 6, 3]);
    assert_eq!((cup.games().await.len(), &finished["status"]), (6, &json!("finished")));
}

#[tokio::test]
async fn quick_players_get_one_round_ahead_at_most_and_ending_it_evens_that_out() {
    let app = App::new().await;
    let cup = Cup::started(&app, json!({}), 6).await;
    let (slow, _) = cup.in_play().await.remove(0);
    while let Some((game, [first, _])) =
        cup.in_play().await.into_iter().find(|(game, _)| *game != slow)
    {
        first.resign(&game).await.has(200);
    }
    assert_eq!(cup.games().await.len(), 4);
    let ending = cup.order("end").await.has(200).json();
    assert_eq!((&ending["status"], &ending["cutShort"]), (&json!("running"), &json!(true)));
    cup.play_out().await;
    let finished = cup.look().await;
    assert_eq!(
        [&finished["rounds"], &finished["gameCount"], &finished["gamesFinished"]],
        [2, 6, 6]
    );
    for entrant in &cup.entrants {
        assert_eq!(entrant.totals("tictactoe").await[0], 2);
    }

    let unstarted = Cup::open(&cup.organiser, json!({}), &cup.entrants).await;
    assert_eq!(unstarted.order("end").await.has(200).json()["status"], "finished");
    unstarted.order("start").await.is_problem(409, "tournament_closed");
}

#[tokio::test]
async fn a_script_keeps_the_rules_that_the_tournament_started_with() {
    let app = App::counting("", "", "").await;
    let cup = Cup::started(&app, json!({"kind": "count"}), 2).await;
    app.install(&counting("", "state.total = 10;", "")).await.has(200);
    app.as_admin("DELETE", "count", "").await.has(204);
    for _ in 0..2 {
        let (game, [first, _]) = cup.in_play().await.remove(0);
        let moved = first.play(&game, json!({"type": "add", "by": 1})).await.has(200).json();
        assert_eq!(moved["state"]["total"], 1);
        first.resign(&game).await.has(200);
    }
    assert_eq!(cup.standings(&["rank", "points"]).await, json!([[1, 1], [1, 1]]));
}

#[tokio::test]
async fn a_game_that_its_script_fails_to_set_up_is_drawn_and_the_tournament_ends() {
    let setup = "setup({ random }) { if (random.int(2)) throw 1; return { total: 0, turn: 0 }; },";
    let app = App::new().await;
    while app.install(&counting("", "", setup)).await.status != 201 {}
    let (ada, guests) =
        (Player::named(&app, "ada").await, [Player::guest(&app).await, Player::guest(&app).await]);
    let request = Cup::request(json!({"kind": "count", "gamesPerPair": 30}));
    while ada.post("/tournaments", &request).await.status != 201 {}
    let path =
        format!("/tournaments/{}", ada.all("/me/tournaments?").await[0]["id"].as_str().unwrap());
    let cup = Cup { path, organiser: ada, entrants: guests.into() };
    for guest in &cup.entrants {
        guest.join(&cup.path).await.has(200);
    }
    while cup.order("start").await.status != 200 {}
    cup.play_out().await;
    let made = cup.games().await.len();
    assert!(made < 30);
    assert_eq!(cup.standings(&["won", "drawn"]).await, json!([[made, 30 - made], [0, 30 - made]]));
}
