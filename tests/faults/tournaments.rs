//! Two tournaments of the same entrants, on instances that race, fail and die part of the way through.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::internal::service::{matches, tournaments, upkeep};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::support::{App, Cup, Player, Wrapped};
use crate::unreliable::{Unreliable, running};

const SECOND: Duration = Duration::from_secs(1);
const ENTRANTS: usize = 5;

/// What an entrant does after its second game has begun.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Plays,
    FallsSilent,
    Leaves,
    IsDeleted,
}

/// Plays for ever, on each instance in turn. Each request may fail, or be made without its knowing.
async fn play(player: &Player, instances: &[App], cups: &[Cup], habit: Habit) {
    let mut seen = Vec::new();
    for player in instances.iter().cycle().map(|app| player.on(app)) {
        sleep(SECOND).await;
        let turns = player.get("/me/turns?wait=0").await;
        if seen.len() >= 2 && habit == Habit::IsDeleted {
            player.send("DELETE", "/me", "").await;
        } else if seen.len() >= 2 && habit == Habit::Leaves {
            join_all(
                cups.iter().map(async |cup| player.post(&format!("{}/leave", cup.path), "").await),
            )
            .await;
        } else if turns.status == 200 && (seen.len() < 2 || habit == Habit::Plays) {
            for game in turns.json()["items"].as_array().unwrap() {
                let path = format!("/games/{}", game["id"].as_str().unwrap());
                player.play(&path, game["state"]["legalMoves"][0].clone()).await;
                seen.extend(Some(path).filter(|path| !seen.contains(path)));
            }
        }
    }
}

async fn simulate(seed: u64) {
    let steady = running(seed);
    let store = Wrapped::new(&steady.store, Unreliable::new(seed));
    let instances = Vec::from_iter((0..3).map(|_| steady.twin_over(store.clone())));
    // A hash runs on a real thread, during which the paused clock stands still.
    let organiser = Player::named(&steady, "organiser").await;
    let entrants = join_all((0..ENTRANTS).map(|_| Player::guest(&steady))).await;
    let cups = [
        Cup::open(&organiser, json!({"gamesPerPair": 1}), &entrants).await,
        Cup::open(&organiser, json!({"format": "swiss", "rounds": 3}), &entrants).await,
    ];
    let habit = [Habit::FallsSilent, Habit::Leaves, Habit::IsDeleted][seed as usize % 3];
    let habits = [habit].into_iter().chain([Habit::Plays; ENTRANTS]);
    let players =
        entrants.iter().zip(habits).map(|(own, habit)| play(own, &instances, &cups, habit));
    let sweep = async |App { service, .. }: &App| loop {
        let all = async {
            tokio::join!(
                matches::sweep(service),
                tournaments::sweep(service),
                upkeep::run(service, None)
            )
        };
        store.tamper.may_kill(all).await;
        sleep(SECOND).await;
    };
    let start = async |(cup, app): (&Cup, &App)| {
        while organiser.on(app).post(&format!("{}/start", cup.path), "").await.status != 200 {}
    };
    let running = async {
        join_all(
            cups.iter().flat_map(|cup| instances.iter().map(move |app| (cup, app))).map(start),
        )
        .await;
        // This list only reads, so whatever happens is the failing instances' doing.
        while organiser.all("/me/tournaments?").await.iter().any(|cup| cup["status"] != "finished")
        {
            sleep(SECOND * 5).await;
        }
    };
    tokio::select! {
        ended = timeout(SECOND * 86_400, running) => ended.expect("a tournament never ended"),
        _ = join_all(players) => unreachable!(),
        _ = join_all(instances[..2].iter().map(sweep)) => unreachable!(),
    }
    sleep(SECOND * 5).await;
    for fault in ["dying sweeper", "lost reply", "failed commit"] {
        assert!(store.tamper.raised.lock().contains_key(fault), "no {fault} was raised");
    }
    audit(&steady, &cups).await;
}

async fn audit(app: &App, cups: &[Cup]) {
    let mut all_games = Vec::new();
    for cup in cups {
        let (tournament, games) = (cup.look().await, cup.games().await);
        let standings = tournament["standings"].as_array().unwrap();
        let (mut points, mut made) = (BTreeMap::<String, f64>::new(), 0);
        for pairing in tournament["pairings"].as_array().unwrap() {
            let game =
                cup.organiser.get(&format!("{}/games/{}", cup.path, pairing["number"])).await;
            assert_eq!(game.status == 200, pairing["status"] == "finished", "{pairing}");
            made += usize::from(game.status == 200);
            for (seat, number) in pairing["entrants"].as_array().unwrap().iter().enumerate() {
                let scored = pairing["points"][seat].as_f64().unwrap();
                *points.entry(number.to_string()).or_default() += scored;
                if game.status == 200 {
                    let (game, own) =
                        (game.json(), standings.iter().find(|own| own["number"] == *number));
                    assert_eq!(game["players"][seat]["id"], own.unwrap()["id"]);
                    assert_eq!(scored == 1.0, game["result"]["winner"] == seat, "{game}");
                }
            }
        }
        assert_eq!(games.len(), made);
        assert_eq!(tournament["gamesFinished"], tournament["gameCount"]);
        for own in standings {
            // One who is gone by the first round of a Swiss is never paired.
            let earned = points.get(&own["number"].to_string());
            assert!(earned.is_some() || own["withdrawn"] == true, "{tournament}");
            assert_eq!(own["points"], *earned.unwrap_or(&0.0));
        }
        all_games.extend(games);
    }
    assert_eq!(cups[0].look().await["gameCount"], ENTRANTS * (ENTRANTS - 1) / 2);
    let stored = app.stored().await;
    let records =
        stored.iter().filter(|item| item.key.pk.starts_with("game#") && item.key.sk == "state");
    assert_eq!(records.count(), all_games.len());

    all_games.sort_by_key(|game| game["createdAt"].to_string());
    for entrant in &cups[0].entrants[1..] {
        let is_in = |game: &&Value| (0..2).any(|seat| game["players"][seat]["id"] == entrant.id);
        let own = Vec::from_iter(all_games.iter().filter(is_in));
        assert_eq!(entrant.totals("tictactoe").await[0], own.len() as u64);
        for pair in own.windows(2) {
            let last_move = pair[0]["lastMove"]["at"].as_str().or(pair[0]["createdAt"].as_str());
            assert!(last_move <= pair[1]["createdAt"].as_str(), "two clocks at once: {pair:?}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn each_game_is_made_once_and_counted_once_and_nobody_is_on_two_clocks() {
    for seed in 0..6 {
        println!("seed {seed}");
        simulate(seed).await;
    }
}
