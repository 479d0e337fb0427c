//! The native API.

mod accounts;
mod admin;
mod any_game;
mod broken_rules;
mod clocks;
mod damage;
mod deletion;
mod games;
mod lists;
mod live;
mod matchmaking;
mod merging;
mod minesweeper;
mod names;
mod new_games;
mod outages;
mod passwords;
mod people;
mod rankings;
mod retries;
mod scripts;
mod secrets;
mod surplus;
mod tournaments;
mod waiting;

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{App, Player};

pub const SECOND: Duration = Duration::from_secs(1);

/// A tic-tac-toe game being played, with its players by seat.
pub struct Duel {
    pub game: String,
    pub seats: [Player; 2],
}

impl Duel {
    pub async fn invited(app: &App, options: Value) -> Self {
        let (host, guest) = (Player::guest(app).await, Player::guest(app).await);
        let game = host.create("tictactoe", options).await;
        guest.join(&game).await.has(200);
        Self::seat(game, [host, guest]).await
    }

    pub async fn ranked(players: [&Player; 2]) -> Self {
        Self::matched(players, &json!({"opponent": "anyone"})).await
    }

    pub async fn matched(players: [&Player; 2], options: &Value) -> Self {
        let game = players[0].create("tictactoe", options.clone()).await;
        assert_eq!(players[1].create("tictactoe", options.clone()).await, game);
        Self::seat(game, players.map(Player::clone)).await
    }

    /// The shortest game between strangers that counts: a move each, and a resignation.
    pub async fn beat(winner: &Player, loser: &Player) -> Value {
        let duel = Self::ranked([winner, loser]).await;
        duel.place(&[0, 1]).await;
        loser.resign(&duel.game).await.has(200).json()
    }

    async fn seat(game: String, mut seats: [Player; 2]) -> Self {
        if seats[0].look(&game).await["players"][0]["id"] != seats[0].id {
            seats.reverse();
        }
        Self { game, seats }
    }

    pub async fn look(&self) -> Value {
        self.seats[0].look(&self.game).await
    }

    /// Places on a 3×3 board's cells for x and o in turn, and gives the last reply.
    pub async fn place(&self, cells: &[usize]) -> Value {
        let mut game = Value::Null;
        for (turn, cell) in cells.iter().enumerate() {
            game = self.seats[turn % 2]
                .at(&self.game, "place", cell % 3, cell / 3)
                .await
                .has(200)
                .json();
        }
        game
    }
}

/// The result of a game for two.
pub fn result(outcome: &str, winner: Option<u8>, reason: &str) -> Value {
    let place = |seat| if winner.is_none_or(|winner| winner == seat) { 1 } else { 2 };
    let places = (outcome != "aborted").then(|| [0, 1].map(place));
    json!({"outcome": outcome, "winner": winner, "places": places, "reason": reason})
}

/// A rated game's result, without its ratings.
#[track_caller]
pub fn unrated(game: &Value) -> Value {
    let mut result = game["result"].clone();
    result.as_object_mut().unwrap().remove("ratings").unwrap();
    result
}
