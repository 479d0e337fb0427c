//! Making a tournament, and getting into it.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::{App, Cup, Player};

#[tokio::test]
async fn a_request_that_cannot_make_a_tournament_is_told_why() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    let timed = |name: &str, value: Value| json!({"options": {"moveSeconds": 5, name: value}});
    let cases = [
        (json!({"options": {}}), "must set a time limit"),
        (json!({"name": " "}), "name must be 1 to 80"),
        (json!({"name": "x".repeat(81)}), "name must be 1 to 80"),
        (json!({"name": "a\u{1b}[2J"}), "U+001B"),
        (json!({"kind": "minesweeper"}), "a game for two"),
        (json!({"kind": "chess"}), "chess"),
        (json!({"kind": "dots", "options": {"moveSeconds": 5, "players": 3}}), "players must be 2"),
        (timed("opponent", json!("engine")), "chooses each opponent"),
        (timed("first", json!("random")), "who is first"),
        (timed("size", json!(99)), "size"),
        (json!({"format": "knockout"}), "roundRobin"),
        (json!({"rounds": 3}), "rounds is for a swiss"),
        (json!({"gamesPerPair": 0}), "gamesPerPair must be"),
        (json!({"format": "swiss", "gamesPerPair": 2}), "gamesPerPair is for a roundRobin"),
        (json!({"format": "swiss", "rounds": 21}), "rounds must be"),
    ];
    for (fields, cause) in cases {
        let detail =
            ada.post("/tournaments", Cup::request(fields)).await.is_problem(400, "malformed");
        assert!(detail.contains(cause), "{detail}");
    }
    let guest = Player::guest(&app).await;
    guest
        .post("/tournaments", Cup::request(json!({})))
        .await
        .is_problem(403, "named_account_needed");
    assert_eq!(ada.look("/me/tournaments").await["items"], json!([]));
    for id in ["nonsense", "%ff", &ada.id] {
        ada.get(&format!("/tournaments/{id}")).await.is_problem(404, "unknown_tournament");
        ada.get(&format!("/tournaments/{id}/games/1")).await.is_problem(404, "unknown_tournament");
    }
}

#[tokio::test]
async fn racing_copies_of_one_request_make_one_tournament() {
    let app = App::new().await;
    let ada = Player::named(&app, "ada").await;
    let (senders, request) = ([ada.clone(), ada.on(&app.twin())], Cup::request(json!({})));
    let replies = join_all(senders.iter().map(|own| own.post_once("1", "/tournaments", &request)));
    let ids = Vec::from_iter(replies.await.into_iter().map(|r| r.has(201).json()["id"].clone()));
    assert_eq!(ids[0], ids[1]);
    assert_eq!(ada.all("/me/tournaments?").await.len(), 1);
    ada.post_once("1", "/games", json!({"kind": "dots"})).await.is_problem(422, "key_reused");
}

#[tokio::test]
async fn entrants_come_and_go_until_only_the_organiser_starts_it() {
    let app = App::new().await;
    let [ada, bo, cy] =
        [Player::named(&app, "ada").await, Player::guest(&app).await, Player::guest(&app).await];
    let cup = Cup::open(&ada, json!({"name": "  Friday   cup "}), &[bo.clone(), cy.clone()]).await;
    let (path, remove) = (&cup.path, format!("{}/entrants/{}", cup.path, cy.id));
    let again = bo.join(path).await.has(200).json();
    assert_eq!([&again["name"], &again["status"]], ["Friday cup", "open"]);
    assert_eq!([&again["version"], &again["entrantCount"], &again["gameCount"]], [3, 2, 2]);
    for action in ["start", "end"] {
        bo.post(&format!("{path}/{action}"), "").await.is_problem(403, "not_organiser");
    }
    bo.send("DELETE", &remove, "").await.is_problem(403, "not_organiser");
    assert_eq!(ada.send("DELETE", &remove, "").await.has(200).json()["entrantCount"], 1);
    assert_eq!(cy.look("/me/tournaments").await["items"], json!([]));
    cup.order("start").await.is_problem(409, "too_few_entrants");

    ada.join(path).await.has(200);
    cup.order("leave").await.has(200);
    assert_eq!(ada.all("/me/tournaments?").await.len(), 1);
    ada.join(path).await.has(200);
    let started = cup.order("start").await.has(200).json();
    assert_eq!(started["status"], "running");
    assert_eq!(cup.order("start").await.has(200).json(), started);
    assert_eq!(bo.join(path).await.has(200).json(), started);
    cy.join(path).await.is_problem(409, "tournament_closed");
    assert_eq!(bo.all("/me/tournaments?").await[0]["status"], "running");
}

#[tokio::test]
async fn a_race_for_the_last_places_does_not_overfill_it() {
    let app = App::new().await;
    let cup = Cup::open(&Player::named(&app, "ada").await, json!({"gamesPerPair": 100}), &[]).await;
    let instances = [app.clone(), app.twin()];
    let guests = join_all((0..16).map(|number| Player::guest(&instances[number % 2]))).await;
    let replies = join_all(guests.iter().map(|guest| guest.join(&cup.path))).await;
    let refused = Vec::from_iter(replies.iter().filter(|reply| reply.status != 200));
    assert_eq!(refused.len(), 3);
    refused.iter().for_each(|reply| drop(reply.is_problem(409, "tournament_full")));
    let full = cup.look().await;
    assert_eq!([&full["entrantCount"], &full["maxEntrants"], &full["gameCount"]], [13, 13, 7800]);
    for (fields, most) in
        [(json!({"gamesPerPair": 4}), 64), (json!({"format": "swiss", "rounds": 20}), 512)]
    {
        assert_eq!(Cup::open(&cup.organiser, fields, &[]).await.look().await["maxEntrants"], most);
    }
}

#[tokio::test]
async fn a_waiting_reader_hears_of_a_new_entrant_and_sees_a_new_name() {
    let app = App::new().await;
    let cup = Cup::open(&Player::named(&app, "ada").await, json!({}), &[]).await;
    let (bo, path) = (Player::guest(&app).await, format!("/api/v1{}?after=1", cup.path));
    let (heard, _) = tokio::join!(app.get(&path), bo.join(&cup.path));
    assert_eq!(heard.has(200).json()["standings"][0]["id"], bo.id);
    bo.send("PUT", "/me/credentials", json!({"name": "bo", "password": Player::PASSWORD}))
        .await
        .has(200);
    app.clock.advance(Duration::from_secs(30));
    assert_eq!(cup.look().await["standings"][0]["name"], "bo");
}

#[tokio::test]
async fn a_tournament_for_bots_takes_no_person() {
    let app = App::new().await;
    let (ada, bot) = (Player::named(&app, "ada").await, Player::bot(&app, "bot").await);
    let cup = Cup::open(&ada, json!({"botsOnly": true}), &[bot]).await;
    ada.join(&cup.path).await.is_problem(403, "bots_only");
    assert_eq!(cup.look().await["botsOnly"], true);
}
