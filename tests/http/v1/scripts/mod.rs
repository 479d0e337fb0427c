//! Games in JavaScript.

mod faults;
mod installing;
mod isolation;
mod playing;
mod secrets;

use serde_json::{Value, json};

use super::any_game::seated;
use crate::support::{App, Player};

fn add(by: u32) -> Value {
    json!({"type": "add", "by": by})
}

async fn counters(app: &App, players: usize) -> (String, Vec<Player>) {
    seated(app, "count", json!({"players": players})).await
}

/// Adds these in turn, and gives each reply.
async fn count(players: &[Player], game: &str, numbers: &[u32]) -> Vec<Value> {
    let mut replies = Vec::new();
    for (player, by) in players.iter().cycle().zip(numbers) {
        replies.push(player.play(game, add(*by)).await.has(200).json());
    }
    replies
}
