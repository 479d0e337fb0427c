//! Rules that break their promises still get their players an answer.

use std::ops::RangeInclusive;

use gridhall::{Game, Games, NoOptions, Outcome, Phase, Refusal, Seat, Seats, Viewer};
use rand::Rng;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::any_game::seated;
use crate::support::games::Throw;
use crate::support::{App, Player};

/// It gives turns to seats that have left, and panics at a spectator of a game under way.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
struct Broken {
    moves: usize,
}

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
        Self { moves: 0 }
    }

    fn to_move(&self) -> Seats {
        Seat::new(self.moves % 3).into_iter().collect()
    }

    fn decide(&self, _: Seat, _: &Throw, _: &mut dyn Rng) -> Result<Option<()>, Refusal> {
        Ok(Some(()))
    }

    fn apply(&mut self, _: Seat, (): &()) {
        self.moves += 1;
    }

    fn leave(&mut self, _: Seat) -> bool {
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn view(&self, viewer: Viewer) -> Self {
        assert!(viewer.seat.is_some() || viewer.phase != Phase::Playing, "a secret");
        self.clone()
    }

    fn show_move((): &(), _: Seat, _: Viewer) -> Option<Throw> {
        Some(Throw::Throw)
    }
}

async fn app() -> App {
    App::new().await.twin_offering(Games::default().with::<Broken>())
}

#[tokio::test]
async fn a_game_that_would_wait_for_a_seat_that_has_left_is_aborted() {
    let app = app().await;
    let stalled =
        json!({"outcome": "aborted", "winner": null, "places": null, "reason": "stalled"});
    let (game, players) = seated(&app, "broken", json!({"players": 3})).await;
    assert_eq!(players[0].resign(&game).await.json()["result"], stalled);

    let (game, players) = seated(&app, "broken", json!({"players": 3})).await;
    assert_eq!(players[1].resign(&game).await.json()["status"], "playing");
    assert_eq!(players[0].play(&game, json!({"type": "throw"})).await.json()["result"], stalled);
}

#[tokio::test]
async fn a_panic_is_a_problem_that_quotes_nothing_and_the_game_goes_on() {
    let app = app().await;
    let (game, players) = seated(&app, "broken", json!({"players": 3})).await;
    let detail = Player::guest(&app).await.get(&game).await.is_problem(500, "internal");
    assert!(!detail.contains("secret"), "{detail}");
    players[0].play(&game, json!({"type": "throw"})).await.has(200);
}
