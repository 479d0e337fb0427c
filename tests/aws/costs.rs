//! Counts what whole games ask of DynamoDB, and holds the table in docs/aws.md to it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use async_trait::async_trait;
use axum::extract::Request;
use gridhall::internal::store::{Commit, Expect, Item, Key, Page, Range, Store, StoreError};
use serde_json::{Value, json};
use tower::util::MapRequestLayer;

use crate::support::App;
use crate::{bearer, mark, place};

// Dollars for a million. A request is paid for twice, to API Gateway and to Lambda.
const REQUEST_PRICE: f64 = 1.00 + 0.20;
const READ_UNIT_PRICE: f64 = 0.125;
const WRITE_UNIT_PRICE: f64 = 0.625;

/// The attributes' names, the version and the expiry.
const ITEM_OVERHEAD_BYTES: usize = 42;

/// A store that counts capacity units as DynamoDB does.
struct Meter {
    store: Arc<dyn Store>,
    requests: AtomicUsize,
    read_units: AtomicUsize,
    write_units: AtomicUsize,
}

fn bytes(item: &Item) -> usize {
    item.key.pk.len() + item.key.sk.len() + item.value.len() + ITEM_OVERHEAD_BYTES
}

impl Meter {
    fn read<'i>(&self, items: impl IntoIterator<Item = &'i Item>) {
        let total: usize = items.into_iter().map(bytes).sum();
        self.read_units.fetch_add(total.div_ceil(4096).max(1), Relaxed);
    }
}

#[async_trait]
impl Store for Meter {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        self.store.get(key).await.inspect(|item| self.read(item))
    }

    async fn range(&self, range: &Range) -> Result<Page, StoreError> {
        self.store.range(range).await.inspect(|page| self.read(&page.items))
    }

    async fn scan(&self, _: Option<&Key>) -> Result<Page, StoreError> {
        panic!("no game scans the table")
    }

    /// A transactional read costs twice a plain one.
    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        for (key, _) in reads.iter().chain(reads) {
            self.get(key).await?;
        }
        self.store.confirm(reads).await
    }

    /// Each part of a transaction costs two units for each KB of its item, at its largest.
    async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        for write in commit.writes() {
            let before = self.store.get(write.key()).await?.as_ref().map_or(0, bytes);
            let largest = before.max(write.bytes() + ITEM_OVERHEAD_BYTES);
            self.write_units.fetch_add(2 * largest.div_ceil(1024), Relaxed);
        }
        self.store.commit(commit).await
    }

    fn is_shared(&self) -> bool {
        true
    }
}

/// Asserts that the docs have a row of this name, with what `game` uses after `setup`.
async fn assert_documented<T>(
    name: &str,
    setup: impl AsyncFnOnce(&App) -> T,
    game: impl AsyncFnOnce(&App, T),
) {
    let app = App::new().await;
    let prepared = setup(&app).await;
    let [requests, read_units, write_units] = Default::default();
    let meter = Arc::new(Meter { store: app.store.clone(), requests, read_units, write_units });
    let (mut app, counter) = (app.twin_over(meter.clone()), meter.clone());
    app.router = app.router.layer(MapRequestLayer::new(move |request: Request| {
        counter.requests.fetch_add(1, Relaxed);
        request
    }));
    game(&app, prepared).await;

    let [requests, reads, writes] =
        [&meter.requests, &meter.read_units, &meter.write_units].map(|n| n.load(Relaxed) as f64);
    let dollars = requests * REQUEST_PRICE + reads * READ_UNIT_PRICE + writes * WRITE_UNIT_PRICE;
    let row = format!("| {name} | {requests} | {reads} | {writes} | ${dollars:.0} |");
    let docs = std::fs::read_to_string("docs/aws.md").unwrap();
    assert!(docs.contains(&row), "docs/aws.md should have the row\n{row}");
}

#[tokio::test]
async fn noughts() {
    let game = async |app: &App| {
        let created = app.post("/game?player1Id=ada&player2Id=bo", "").await.has(200);
        let game = created.header("location");
        for (player, cell) in ["ada", "bo"].into_iter().cycle().zip([4, 1, 0, 8, 6, 2, 3]) {
            app.put(game, mark(player, cell)).await.has(202);
        }
        assert_eq!(app.get(game).await.json()["winnerId"], "ada");
    };
    let name = "noughts: a win in 7 moves, and a look at the result";
    assert_documented(name, game, async |app, ()| game(app).await).await;
}

#[tokio::test]
async fn deathmatch() {
    let game = async |app: &App, ()| {
        let call = async |form: String| app.post("/tictactoe/server", form).await.has(200).text;
        let game = call("method=start".into()).await;
        let about_game = async |method: &str| call(format!("gameid={game}&method={method}")).await;
        let players = [about_game("connect").await, about_game("connect").await];
        for (player, cell) in players.iter().cycle().zip([4, 2, 5, 3, 0, 8, 7, 1, 7, 8, 5]) {
            about_game("status").await;
            about_game("grid").await;
            about_game(&format!("move&playerid={player}&position={cell}")).await;
        }
        assert_eq!(about_game("status").await, "3");
    };
    let name = "deathmatch: 11 moves, each after one `status` and one `grid`";
    assert_documented(name, async |_| (), game).await;
}

#[tokio::test]
async fn native_tictactoe() {
    let guests = async |app: &App| {
        let guest = async || bearer(&app.post("/api/v1/accounts", "{}").await.has(201));
        [guest().await, guest().await]
    };
    let game = async |app: &App, tokens: [String; 2]| {
        let post = async |seat: usize, path: &str, body: Value| {
            let key = rand::random::<u64>().to_string();
            let headers = [("authorization", &*tokens[seat]), ("idempotency-key", &key)];
            app.send("POST", path, &headers, body).await
        };
        let created = post(0, "/api/v1/games", json!({"kind": "tictactoe"})).await.has(201);
        let game = created.header("location");
        post(1, &format!("{game}/join"), json!({})).await.has(200);
        let mut seen = Value::Null;
        for (turn, cell) in [4, 1, 0, 8, 6, 2, 3].into_iter().enumerate() {
            post(turn % 2, &format!("{game}/moves"), place(cell)).await.has(200);
            seen = app.get(game).await.json();
        }
        assert_eq!(seen["result"]["winner"], 0);
    };
    let name = "`/api/v1` tic-tac-toe: 7 moves with idempotency keys, each read once";
    assert_documented(name, guests, game).await;
}
