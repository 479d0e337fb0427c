//! A game as replies show it.

use serde::Serialize;
use utoipa::ToSchema;

use super::examples;
use crate::games::{AnyState, Outcome, Reason, Seat, Status};
use crate::service::accounts::Name;
use crate::service::hosted::{self, Snapshot};
use crate::service::{AccountId, GameId};
use crate::time::Time;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(
    examples::playing,
    examples::waiting,
    examples::against_the_engine,
    examples::resigned,
    examples::minesweeper
))]
pub(super) struct Game {
    id: GameId,
    /// Rises with every change. Give it as `after` to wait for the next.
    version: u64,
    status: GameStatus,
    /// Whether the result counts for a leaderboard.
    ranked: bool,
    created_at: Time,
    /// The server's time, against which to read `deadline`.
    now: Time,
    move_count: u32,
    /// The filled seats, in order.
    players: Vec<Player>,
    /// The seat to move; null unless the status is `playing`.
    #[schema(required, value_type = Option<u8>, maximum = 1)]
    turn: Option<Seat>,
    /// When the seat to move loses on time.
    #[schema(required)]
    deadline: Option<Time>,
    /// The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
    elapsed_ms: u64,
    #[schema(required)]
    result: Option<GameResult>,
    /// The game that follows this one, once a player has asked for it.
    #[schema(required)]
    rematch_id: Option<GameId>,
    /// In a rematch that is waiting, the account that its free seat is kept for.
    #[schema(required)]
    reserved_for: Option<AccountId>,
    #[serde(flatten)]
    board: AnyState,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum GameStatus {
    Waiting,
    Playing,
    Paused,
    Finished,
}

#[derive(Serialize, ToSchema)]
struct Player {
    #[schema(value_type = u8, maximum = 1)]
    seat: Seat,
    /// Null for the engine.
    #[schema(required)]
    id: Option<AccountId>,
    name: String,
    guest: bool,
    engine: bool,
    deleted: bool,
}

#[derive(Serialize, ToSchema)]
struct GameResult {
    outcome: GameOutcome,
    /// The seat that won.
    #[schema(required, value_type = Option<u8>, maximum = 1)]
    winner: Option<Seat>,
    reason: Reason,
}

/// `loss` is for solo games, and `aborted` for games that never started.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum GameOutcome {
    Win,
    Loss,
    Draw,
    Aborted,
}

impl From<Snapshot> for Game {
    fn from(game: Snapshot) -> Self {
        let (status, deadline, result) = match game.status {
            Status::Waiting => (GameStatus::Waiting, None, None),
            Status::Playing { deadline } => (GameStatus::Playing, deadline, None),
            Status::Paused => (GameStatus::Paused, None, None),
            Status::Finished(outcome) => (GameStatus::Finished, None, Some(outcome.into())),
        };
        Self {
            id: game.id,
            version: game.version,
            status,
            ranked: game.ranked,
            created_at: game.created_at,
            now: game.now,
            move_count: game.move_count,
            players: game.players.into_iter().map(Player::from).collect(),
            turn: game.turn,
            deadline,
            elapsed_ms: game.elapsed_ms,
            result,
            rematch_id: game.rematch_id,
            reserved_for: game.reserved_for,
            board: game.view.present(),
        }
    }
}

impl From<(Seat, hosted::Player)> for Player {
    fn from((seat, player): (Seat, hosted::Player)) -> Self {
        let plain = |id, name| Self { seat, id, name, guest: false, engine: false, deleted: false };
        match player {
            hosted::Player::Account(account) => {
                Self { guest: account.guest, ..plain(Some(account.id), account.name) }
            }
            hosted::Player::Deleted(id) => {
                Self { deleted: true, ..plain(Some(id), Name::DELETED.into()) }
            }
            hosted::Player::Engine => Self { engine: true, ..plain(None, Name::ENGINE.into()) },
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(ending: Outcome) -> Self {
        let (outcome, reason) = match ending {
            Outcome::Win { reason, .. } => (GameOutcome::Win, reason),
            Outcome::Loss { reason } => (GameOutcome::Loss, reason),
            Outcome::Draw { reason } => (GameOutcome::Draw, reason),
            Outcome::Aborted { reason } => (GameOutcome::Aborted, reason),
        };
        Self { outcome, winner: ending.winner(), reason }
    }
}
