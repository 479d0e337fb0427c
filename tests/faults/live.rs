//! Sockets, deadlines and webhooks while time passes: notices are lost, sweepers die, and two sweep at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::internal::service::{Feed, HostConfig, matches, webhooks};
use gridhall::internal::store::Store;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::support::{App, Inbox, Player, Socket, Wrapped};
use crate::unreliable::{Unreliable, running};

const SECOND: Duration = Duration::from_secs(1);
const GAMES: usize = 6;
/// The cells of a win for x.
const CELLS: [usize; 5] = [0, 3, 1, 4, 2];

fn with_webhooks() -> HostConfig {
    HostConfig { has_webhooks: true, ..HostConfig::default() }
}

async fn begin(app: &App, move_seconds: u32) -> (String, [Player; 2]) {
    let seats = [Player::guest(app).await, Player::guest(app).await];
    let game = seats[0].create("tictactoe", json!({"moveSeconds": move_seconds})).await;
    seats[1].join(&game).await.has(200);
    (game, seats)
}

async fn has_jobs(store: &dyn Store) -> bool {
    let items = store.scan(None).await.unwrap().items;
    items.iter().any(|item| item.key.pk.starts_with("due#") || item.key.pk.starts_with("webhooks#"))
}

struct World {
    /// The last has no feed, so the others' sockets never hear of its changes.
    instances: Vec<App>,
    store: Arc<Wrapped<Unreliable>>,
}

impl World {
    /// Moves until so many moves are made, and then leaves. It learns of its turns only by its socket.
    async fn play(&self, game: &str, player: &Player, seat: usize, moves: usize) {
        let mut socket = Socket::held_by(&self.instances[seat], 1 << 20).await;
        let hello = json!({"type": "hello", "token": player.token});
        while socket.ask(&hello).await["type"] != "ready" {}
        for made in (seat..moves).step_by(2) {
            loop {
                match timeout(SECOND * 3, socket.next()).await {
                    Ok(notice) if notice["game"]["moveCount"] == made => break,
                    Ok(_) => {}
                    Err(_) => {
                        self.store.tamper.raises("lost notice", f64::from(made > 1));
                        socket.send(json!({"type": "watch", "id": &game[7..]})).await;
                    }
                }
            }
            let play = json!({"type": "place", "x": CELLS[made] % 3, "y": CELLS[made] / 3});
            let mover = player.on(&self.instances[made % self.instances.len()]);
            let (key, path) = (made.to_string(), format!("{game}/moves"));
            while mover.post_once(&key, &path, &play).await.status != 200 {}
        }
    }

    /// Sweeps for ever, but is often killed part of the way through.
    async fn sweep(&self, app: &App, inbox: &Arc<Inbox>) {
        loop {
            let sweep = async {
                tokio::join!(
                    matches::sweep(&app.service),
                    webhooks::deliver(&app.service, inbox.clone())
                )
            };
            self.store.tamper.may_kill(sweep).await;
            sleep(SECOND / 2).await;
        }
    }
}

async fn simulate(seed: u64, raised: &mut BTreeSet<&'static str>) {
    let steady = running(seed).with_host(with_webhooks());
    let store = Wrapped::new(&steady.store, Unreliable::new(seed));
    let instances =
        Vec::from_iter((0..3).map(|_| steady.twin_over(store.clone()).with_host(with_webhooks())));
    let mut feeds =
        Vec::from_iter(instances[..2].iter().map(|app| Feed::open(&app.service).unwrap()));
    let (world, faults) = (World { instances, store: store.clone() }, store);
    let inbox = Inbox::new(move |_| !faults.tamper.raises("refused event", 0.3));
    let games = join_all((0..GAMES).map(|_| begin(&steady, 60))).await;
    // Every other game is left after four moves, and so lost on time by x.
    let moves = |number: usize| CELLS.len() - number % 2;

    let playing = async {
        let seats = games.iter().enumerate().flat_map(|(number, (game, seats))| {
            seats.iter().enumerate().map(move |(seat, player)| (game, player, seat, moves(number)))
        });
        join_all(seats.map(|(game, player, seat, moves)| world.play(game, player, seat, moves)))
            .await;
        while has_jobs(&*steady.store).await {
            sleep(SECOND).await;
        }
    };
    let sweepers = join_all(world.instances[..2].iter().map(|app| world.sweep(app, &inbox)));
    tokio::select! {
        ended = timeout(SECOND * 86_400, playing) => ended.expect("something was never done"),
        _ = sweepers => unreachable!(),
        _ = join_all(feeds.iter_mut().map(Feed::run)) => unreachable!(),
    }

    raised.extend(world.store.tamper.raised.lock().keys());
    let mut taken = BTreeMap::<String, Value>::new();
    let attempts = inbox.attempts.lock().clone();
    for (id, event, _) in attempts.iter().filter(|(_, _, is_taken)| *is_taken) {
        assert_eq!(taken.entry(id.clone()).or_insert(event.clone()), event);
    }
    assert!(attempts.iter().all(|(id, event, _)| taken[id] == *event));
    for (number, (game, seats)) in games.iter().enumerate() {
        // Nobody has read a game that was left, so only a sweeper can have counted it.
        assert_eq!(seats[number % 2].totals("tictactoe").await, [1, 1, 0, 0]);
        assert_eq!(seats[1 - number % 2].totals("tictactoe").await, [1, 0, 1, 0]);
        let own = taken.values().filter(|event| event["data"]["gameId"] == game[7..]);
        let mut events = Vec::from_iter(own.map(|event| {
            (event["data"]["version"].as_u64().unwrap(), event["type"].as_str().unwrap())
        }));
        events.sort_unstable();
        let turns = (2..7).map(|version| (version, "game.turn"));
        assert_eq!(events, Vec::from_iter(turns.chain([(7, "game.finished")])));
    }
}

#[tokio::test(start_paused = true)]
async fn every_game_ends_and_is_counted_once_and_every_event_is_delivered() {
    let mut raised = BTreeSet::new();
    for seed in 0..8 {
        println!("seed {seed}");
        simulate(seed, &mut raised).await;
    }
    for fault in ["lost notice", "dying sweeper", "refused event", "lost reply"] {
        assert!(raised.contains(fault), "no {fault} was raised");
    }
}

#[tokio::test(start_paused = true)]
async fn a_dead_receiver_is_tried_about_once_a_second_however_many_events_wait() {
    let (app, inbox) = (running(0).with_host(with_webhooks()), Inbox::new(|_| false));
    join_all((0..300).map(|_| begin(&app, 600))).await;
    timeout(SECOND * 60, webhooks::deliver(&app.service, inbox.clone())).await.unwrap_err();
    assert!((40..110).contains(&inbox.attempts.lock().len()), "{}", inbox.attempts.lock().len());

    let working = Inbox::new(|_| true);
    sleep(SECOND * 60).await;
    assert_eq!(working.collect(&app).await.len(), 300);
}

#[tokio::test(start_paused = true)]
async fn a_socket_keeps_a_seekers_place_until_its_client_falls_silent() {
    let app = running(0);
    let ada = Player::guest(&app).await;
    let game = ada.create("tictactoe", json!({"opponent": "anyone"})).await;
    let look = async || app.get(&format!("/api/v1{game}")).await.json();
    sleep(SECOND * 40).await;
    let mut socket = Socket::held_by(&app, 1 << 20).await.hello(Some(&ada.token)).await;
    // Reading answers the server's pings.
    timeout(SECOND * 600, socket.receive()).await.unwrap_err();
    assert_eq!(look().await["status"], "waiting");
    sleep(SECOND * 150).await;
    assert_eq!(look().await["result"]["reason"], "abandoned");
    assert_eq!(socket.receive().await, None);
}
