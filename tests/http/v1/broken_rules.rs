//! Rules that break their promises still get their players an answer.

use std::ops::RangeInclusive;

use gridhall::{Game, Games, NoOptions, Outcome, Refusal, Seat, Seats, Viewer};
use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::any_game::seated;
use crate::support::games::Throw;
use crate::support::{App, Player};

/// It waits for the first seat even when that has left, and panics at a spectator of a game under way.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
struct Broken {}

impl Game for Broken {
    const KIND: &'static str = "broken";
    const NAME: &'static str = "Broken";
    const PLAYERS: RangeInclusive<usize> = 3..=3;
    const SECRETS: bool = false;

    type Options = NoOptions;
    type Move = Throw;
    type Event = ();
    type ShownMove = Throw;
    type View = Self;

    fn setup(_: &NoOptions, _: usize, _: &mut dyn Rng) -> Self {
        Self {}
    }

    fn to_move(&self) -> Seats {
        Seat::FIRST.into()
    }

    fn decide(&self, _: Seat, _: &Throw, _: &mut dyn Rng) -> Result<Option<()>, Refusal> {
        Ok(Some(()))
    }

    fn apply(&mut self, _: Seat, (): &()) {}

    fn leave(&mut self, _: Seat) -> bool {
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn view(&self, viewer: Viewer) -> Self {
        assert!(viewer.seat.is_some() || viewer.phase != gridhall::Phase::Playing, "a secret");
        Self {}
    }

    fn show_move((): &(), _: Seat, _: Viewer) -> Option<Throw> {
        Some(Throw::Throw)
    }
}

async fn app() -> App {
    App::new().await.twin_offering(Games::default().with::<Broken>())
}

#[tokio::test]
async fn a_game_that_would_wait_for_a_seat_that_has_left_ends() {
    let (game, players) = seated(&app().await, "broken", json!({"players": 3})).await;
    assert_eq!(players[0].resign(&game).await.json()["status"], "finished");
}

#[tokio::test]
async fn a_panic_is_a_problem_that_quotes_nothing_and_the_game_goes_on() {
    let app = app().await;
    let (game, players) = seated(&app, "broken", json!({"players": 3})).await;
    let detail = Player::guest(&app).await.get(&game).await.is_problem(500, "internal");
    assert!(!detail.contains("secret"), "{detail}");
    players[0].play(&game, json!({"type": "throw"})).await.has(200);
}
