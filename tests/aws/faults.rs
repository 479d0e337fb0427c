//! The adapter and the real SDK, when DynamoDB or the network misbehaves.

use std::sync::Arc;

use aws_config::{BehaviorVersion, Region};
use gridhall::internal::store::dynamodb::{Claim, DynamoStore};
use gridhall::internal::store::{Commit, Expect, Key, StoreError, Write};
use serde_json::json;

use crate::relay::{Fault, Relay};
use crate::support::{App, Reply};
use crate::{mark, new_table};

const COMMIT: &str = "TransactWriteItems";
const CONFIRM: &str = "TransactGetItems";

async fn app_behind_a_relay() -> (App, Relay) {
    let (app, relay) = (App::new().await, Relay::start().await);
    // Clients in one region share a budget of retries, which an outage would spend for every test.
    let config = aws_config::defaults(BehaviorVersion::latest())
        .region(Region::new(format!("relay-{}", relay.port)))
        .endpoint_url(format!("http://127.0.0.1:{}", relay.port))
        .load()
        .await;
    let store = DynamoStore::new(&config, &new_table().await, Claim::IfEmpty, app.clock.clone());
    (app.twin_over(Arc::new(store)), relay)
}

/// A noughts game between ada and bo, after these moves.
#[derive(Clone)]
struct Game {
    app: App,
    relay: Relay,
    path: String,
}

impl Game {
    async fn after(cells: &[usize]) -> Self {
        let (app, relay) = app_behind_a_relay().await;
        let created = app.post("/game?player1Id=ada&player2Id=bo", "").await.has(200);
        let game = Self { app, relay, path: created.header("location").into() };
        for (player, cell) in ["ada", "bo"].into_iter().cycle().zip(cells) {
            game.mark(player, *cell).await.has(202);
        }
        game.relay.take_seen(COMMIT);
        game
    }

    /// ada wins with cell 2, in a commit of four writes.
    async fn about_to_be_won() -> Self {
        Self::after(&[0, 3, 1, 4]).await
    }

    async fn mark(&self, player: &str, cell: usize) -> Reply {
        self.app.put(&self.path, mark(player, cell)).await
    }

    async fn assert_won_once(&self) {
        assert_eq!(self.app.get(&self.path).await.json()["winnerId"], "ada");
        let leaders = self.app.get("/game/leaderboard").await.json();
        assert_eq!(leaders, json!([{"playerId": "ada", "score": 1}]));
    }
}

/// Makes the winning move through these faults, which one request, repeated exactly, must outlast.
async fn one_commit_outlasts(faults: Vec<Fault>) {
    let (game, attempts) = (Game::about_to_be_won().await, faults.len() + 1);
    game.relay.script(COMMIT, faults);
    game.mark("ada", 2).await.has(202);
    let sent = game.relay.take_seen(COMMIT);
    assert!(sent[0]["ClientRequestToken"].is_string());
    assert_eq!(sent, vec![sent[0].clone(); attempts]);
    game.assert_won_once().await;
}

fn two_puts() -> Commit {
    let put = |sk| {
        let expect = Some(Expect::Absent);
        Write::Put { key: Key::new("p", sk), value: "".into(), expires: None, expect }
    };
    Commit::new(vec![put("a"), put("b")]).unwrap()
}

#[tokio::test]
async fn a_move_that_meets_another_transaction_is_made_once() {
    let game = Game::about_to_be_won().await;
    let conflict = || Fault::cancelled(&["None", "TransactionConflict", "None", "None"]);
    game.relay.script(COMMIT, [conflict(), conflict(), conflict()]);
    game.mark("ada", 2).await.has(202);
    assert_eq!(game.relay.take_seen(COMMIT).len(), 4);
    game.assert_won_once().await;
}

#[tokio::test]
async fn a_throttled_move_is_made_once() {
    one_commit_outlasts(vec![
        Fault::error(400, "ThrottlingException"),
        Fault::error(400, "ProvisionedThroughputExceededException"),
        Fault::error(400, "RequestLimitExceeded"),
        Fault::cancelled(&["ThrottlingError", "None", "None", "None"]),
        Fault::cancelled(&["None", "None", "None", "ProvisionedThroughputExceeded"]),
    ])
    .await;
}

#[tokio::test]
async fn a_move_whose_reply_is_lost_is_made_once() {
    one_commit_outlasts(vec![Fault::LoseReply]).await;
    one_commit_outlasts(vec![
        Fault::LoseReply,
        Fault::error(400, "TransactionInProgressException"),
        Fault::cancelled(&["TransactionConflict", "None", "None", "None"]),
        Fault::error(500, "InternalServerError"),
        Fault::LoseReply,
    ])
    .await;
}

#[tokio::test]
async fn a_move_that_never_arrives_is_made_once() {
    one_commit_outlasts(vec![Fault::LoseRequest, Fault::Silence]).await;
}

#[tokio::test]
async fn a_lost_reply_is_a_success_even_if_the_opponent_has_moved_since() {
    let game = Game::after(&[]).await;
    let opponent = game.clone();
    let answer = async move { drop(opponent.mark("bo", 0).await.has(202)) };
    game.relay.script(COMMIT, [Fault::LoseReply, Fault::After(Box::pin(answer))]);
    game.mark("ada", 4).await.has(202);
    assert_eq!(game.relay.take_seen(COMMIT).len(), 3);
    game.mark("ada", 0).await.is_problem(409, "cell_taken");
    game.mark("ada", 8).await.has(202);
}

#[tokio::test]
async fn a_conflict_names_its_item_but_never_follows_an_unanswered_attempt() {
    let (app, relay) = app_behind_a_relay().await;
    let stale = || Fault::cancelled(&["TransactionConflict", "ConditionalCheckFailed"]);
    for faults in [
        vec![stale()],
        vec![Fault::cancelled(&["None", "TransactionConflict"])],
        vec![Fault::error(400, "ThrottlingException"), stale()],
    ] {
        relay.script(COMMIT, faults);
        let conflict = StoreError::Conflict(Key::new("p", "b"));
        assert_eq!(app.store.commit(two_puts()).await, Err(conflict));
    }
    for doubt in [Fault::LoseReply, Fault::LoseRequest, Fault::error(500, "InternalServerError")] {
        relay.script(COMMIT, [doubt, stale()]);
        assert!(matches!(app.store.commit(two_puts()).await, Err(StoreError::Unavailable(_))));
    }
}

fn two_reads() -> [(Key, Expect); 2] {
    ["b", "a"].map(|sk| (Key::new("p", sk), Expect::Absent))
}

#[tokio::test]
async fn a_confirmation_that_meets_a_commit_is_a_conflict_on_that_item() {
    let (app, relay) = app_behind_a_relay().await;
    relay.script(CONFIRM, [Fault::cancelled(&["None", "TransactionConflict"])]);
    let result = app.store.confirm(&two_reads()).await;
    let sent = relay.take_seen(CONFIRM);
    let held = sent[0]["TransactItems"][1]["Get"]["Key"]["sk"]["S"].as_str().unwrap();
    assert_eq!((result, sent.len()), (Err(StoreError::Conflict(Key::new("p", held))), 1));
}

#[tokio::test]
async fn a_confirmation_outlasts_throttling_and_a_lost_reply() {
    let (app, relay) = app_behind_a_relay().await;
    let faults = [
        Fault::cancelled(&["ThrottlingError", "None"]),
        Fault::error(400, "ThrottlingException"),
        Fault::cancelled(&["None", "ProvisionedThroughputExceeded"]),
        Fault::LoseReply,
    ];
    relay.script(CONFIRM, faults);
    assert_eq!(app.store.confirm(&two_reads()).await, Ok(()));
    assert_eq!(relay.take_seen(CONFIRM).len(), 5);
}

#[tokio::test]
async fn what_no_retry_would_mend_is_sent_once() {
    let (app, relay) = app_behind_a_relay().await;
    relay.script(COMMIT, [Fault::error(400, "AccessDeniedException")]);
    let denied = StoreError::Unavailable("AccessDeniedException: scripted".into());
    assert_eq!(app.store.commit(two_puts()).await, Err(denied));
    relay.script(COMMIT, [Fault::cancelled(&["None", "ValidationError"])]);
    assert!(matches!(app.store.commit(two_puts()).await, Err(StoreError::Refused(_))));
    assert_eq!(relay.take_seen(COMMIT).len(), 2);
}

#[tokio::test]
async fn reads_are_consistent_and_outlast_throttling() {
    let game = Game::about_to_be_won().await;
    game.relay.script("GetItem", [Fault::error(400, "ThrottlingException"), Fault::LoseReply]);
    game.mark("ada", 2).await.has(202);
    for operation in ["GetItem", "Query", "Scan"] {
        game.assert_won_once().await;
        game.app.stored().await;
        let sent = game.relay.take_seen(operation);
        assert!(!sent.is_empty() && sent.iter().all(|read| read["ConsistentRead"] == true));
    }
}

#[tokio::test]
async fn an_empty_page_with_a_cursor_is_not_the_end() {
    let game = Game::about_to_be_won().await;
    game.mark("ada", 2).await.has(202);
    // One for each of the leaderboard's shards, with a cursor that sorts before any entry.
    let cursor = json!({"pk": {"S": "rank"}, "sk": {"S": "!"}});
    let empty = json!({"Items": [], "Count": 0, "LastEvaluatedKey": cursor});
    game.relay.script("Query", (0..8).map(|_| Fault::Answer(200, empty.clone())));
    game.assert_won_once().await;
    assert_eq!(game.relay.take_seen("Query").len(), 16);
}

#[tokio::test]
async fn an_outage_gives_503_and_service_resumes_after_it() {
    let game = Game::about_to_be_won().await;
    game.relay.set_outage(Some(|| Fault::error(503, "ServiceUnavailable")));
    game.mark("ada", 2).await.is_problem(503, "unavailable");
    assert!(matches!(game.app.store.commit(two_puts()).await, Err(StoreError::Unavailable(_))));
    game.relay.set_outage(None);
    game.mark("ada", 2).await.has(202);
    game.assert_won_once().await;
}
