//! No reply, refusal included, tells anything that was not committed.

use async_trait::async_trait;
use gridhall::internal::store::{Commit, Store, StoreError};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::any_game;
use crate::support::{App, CutOff, Player, Tamper, Wrapped, mines_of};

fn on(kind: &str, (x, y): (usize, usize)) -> Value {
    json!({"type": kind, "x": x, "y": y})
}

/// An expert game after its first reveal, and a covered cell in it that is a mine, or is safe.
async fn begun(player: &Player, wants_mine: bool) -> (String, Value) {
    let game = player.create("minesweeper", json!({"preset": "expert"})).await;
    let rows = player.at(&game, "reveal", 0, 0).await.has(200).json()["state"]["rows"].take();
    let mines = mines_of(&player.app, &game).await;
    let mut cells = (0..30).flat_map(|x| (0..16).map(move |y| (x, y)));
    let is_covered = |(x, y): &(usize, usize)| rows[*y].as_str().unwrap().as_bytes()[*x] == b'#';
    let cell = cells.find(|cell| is_covered(cell) && mines.contains(cell) == wants_mine);
    (game, on("reveal", cell.unwrap()))
}

#[tokio::test]
async fn a_batch_with_a_move_that_could_never_be_made_is_refused_whatever_is_hidden() {
    let ada = Player::guest(&App::new().await).await;
    for is_mine in [false, true] {
        let (game, reveal) = begun(&ada, is_mine).await;
        let before = ada.look(&game).await;
        for (bad, code) in [(on("flag", (999, 0)), "off_board"), (on("dig", (0, 0)), "malformed")] {
            ada.play(&game, json!({"moves": [reveal, bad]})).await.is_problem(400, code);
        }
        assert_eq!(ada.look(&game).await, before);
    }
}

#[tokio::test]
async fn a_refusal_that_shows_a_cell_to_be_safe_comes_with_that_cell_opened() {
    let ada = Player::guest(&App::new().await).await;
    let (game, reveal) = begun(&ada, false).await;
    let batch = json!({"moves": [reveal, {"type": "pause"}, on("flag", (0, 0))]});
    for _ in 0..2 {
        let refused = ada.post_once("k", &format!("{game}/moves"), &batch).await;
        refused.is_problem(409, "game_paused");
        assert_eq!(refused.json()["movesMade"], 2);
        let after = ada.look(&game).await;
        assert_eq!([&after["moveCount"], &after["status"]], [&json!(3), &json!("paused")]);
    }
}

#[tokio::test]
async fn a_throw_of_a_die_stands_and_is_not_thrown_again_by_a_retry() {
    let (game, players) = any_game::seated(&any_game::app().await, "dice", json!({})).await;
    let batch = json!({"moves": [{"type": "throw"}, {"type": "cheat"}]});
    for _ in 0..2 {
        let refused = players[0].post_once("k", &format!("{game}/moves"), &batch).await;
        refused.is_problem(409, "no_cheating");
        assert_eq!(refused.json()["movesMade"], 1);
        assert_eq!(players[0].look(&game).await["moveCount"], 1);
    }
}

#[tokio::test]
async fn the_engine_answers_between_the_moves_of_a_batch_and_its_answers_stand() {
    let ada = Player::guest(&App::new().await).await;
    let game = ada.create("tictactoe", json!({"opponent": "engine"})).await;
    // The only answer to a corner that does not lose is the centre.
    let refused =
        ada.play(&game, json!({"moves": [on("place", (0, 0)), on("place", (1, 1))]})).await;
    refused.is_problem(409, "cell_taken");
    assert_eq!(refused.json()["movesMade"], 1);
    assert_eq!(ada.look(&game).await["state"]["rows"], json!(["x..", ".o.", "..."]));

    let game = ada.create("tictactoe", json!({"opponent": "engine"})).await;
    let off_board = json!({"moves": [on("place", (0, 0)), on("place", (3, 0))]});
    assert_eq!(ada.play(&game, off_board).await.has(400).json()["movesMade"], json!(null));
    let both = ada.play(&game, json!({"moves": [on("place", (0, 0)), on("place", (1, 0))]})).await;
    assert_eq!(both.has(200).json()["state"]["rows"], json!(["xxo", ".o.", "..."]));
}

/// Notes each read, and the number of writes in each commit.
#[derive(Default)]
struct Trace(Mutex<Vec<Option<usize>>>);

#[async_trait]
impl Tamper for Trace {
    async fn before_read(&self) -> Result<(), StoreError> {
        self.0.lock().push(None);
        Ok(())
    }

    async fn commit(&self, store: &dyn Store, commit: Commit) -> Result<(), StoreError> {
        self.0.lock().push(Some(commit.writes().len()));
        store.commit(commit).await
    }
}

/// Otherwise a request to another instance, timed to land in between, would call off only the losses.
#[tokio::test]
async fn on_a_shared_store_a_mine_is_committed_by_the_same_steps_as_a_safe_cell() {
    let app = App::new().await;
    let traced = Wrapped::new(&app.store, Trace::default());
    let ada = Player::guest(&app.twin_over(traced.clone())).await;
    let mut traces = Vec::new();
    for is_mine in [false, true] {
        let (game, reveal) = begun(&ada, is_mine).await;
        ada.look(&game).await;
        traced.tamper.0.lock().clear();
        ada.play(&game, reveal).await.has(200);
        let trace = traced.tamper.0.lock();
        traces.push(trace[..=trace.iter().position(Option::is_some).unwrap()].to_vec());
    }
    assert_eq!(traces[0], traces[1]);
    assert_eq!(ada.totals("minesweeper").await, [1, 0, 1, 0]);
}

#[tokio::test]
async fn a_loss_whose_counting_is_cut_off_is_counted_once_by_the_next_reader() {
    let app = App::new().await;
    let ada = Player::guest(&app).await;
    let (game, mine) = begun(&ada, true).await;
    let failing = app.twin_over(Wrapped::new(&app.store, CutOff::after(1)));
    ada.on(&failing).play(&game, mine).await.has(503);
    for _ in 0..2 {
        assert_eq!(ada.look(&game).await["result"]["reason"], "mine");
        assert_eq!(ada.totals("minesweeper").await, [1, 0, 1, 0]);
    }
}
