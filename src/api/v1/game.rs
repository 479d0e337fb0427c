//! A game as replies show it.

use serde::Serialize;
use utoipa::ToSchema;

use super::examples;
use crate::json::Object;
use crate::rules::{Action, Json, MatchResult, RatingChange, Seat, Seats, Status, Verdict};
use crate::service::accounts::Name;
use crate::service::matches::{self, Snapshot};
use crate::service::{AccountId, GameId, TournamentId};
use crate::time::Time;

/// A game, as the sender of the request may see it: a player from their seat, and anyone else as a
/// spectator.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(
    examples::playing,
    examples::waiting,
    examples::against_the_engine,
    examples::resigned,
    examples::minesweeper
))]
pub(in crate::api) struct Game {
    id: GameId,
    kind: String,
    /// Rises with every change. Give it as `after` to wait for the next.
    version: u64,
    status: GameStatus,
    /// Whether the result counts for a leaderboard.
    ranked: bool,
    /// Whether the lobby may list it.
    public: bool,
    created_at: Time,
    /// The server's time, against which to read `deadline`.
    now: Time,
    move_count: u32,
    /// The filled seats, in order.
    players: Vec<Player>,
    /// Those who were invited, and have not taken the seats that were kept for them.
    invited: Vec<Player>,
    /// Who created it, while it is waiting. A game against `anyone` has none.
    #[schema(required)]
    host_id: Option<AccountId>,
    /// When an invitation or a public game stops waiting.
    #[schema(required)]
    expires_at: Option<Time>,
    /// The seats that may move now. There are none unless the status is `playing`.
    to_move: Seats,
    /// The seat to move if there is exactly one, and otherwise null.
    #[schema(required)]
    turn: Option<Seat>,
    /// The seats that have resigned or run out of time. With three or more, the rest may play on.
    out: Seats,
    /// When a seat that is to move will next lose on time.
    #[schema(required)]
    deadline: Option<Time>,
    /// By seat, what is left in the banks at `now`. Null without the option `clock`.
    #[schema(required)]
    clocks_ms: Option<Vec<u64>>,
    /// The seats whose banks are running down. A person's does not run for their first move.
    clocks_running: Seats,
    /// The seats that offer a draw.
    draw_offers: Seats,
    /// The playing time so far. In Minesweeper it runs from the first reveal, and stops for pauses.
    elapsed_ms: u64,
    #[schema(required)]
    last_move: Option<PastMove>,
    #[schema(required)]
    result: Option<GameResult>,
    /// The tournament that made it.
    #[schema(required)]
    tournament_id: Option<TournamentId>,
    /// The game that follows this one, once a player has asked for it. Only its players see that of a
    /// matched game.
    #[schema(required)]
    rematch_id: Option<GameId>,
    /// An account that a free seat is kept for: yours, if one is.
    #[schema(required)]
    reserved_for: Option<AccountId>,
    #[schema(value_type = Object)]
    options: Object,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Object, required)]
    state: Option<Json>,
    /// Only in a scripted game that describes a grid: its rows, top first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<BoardCell>>>, nullable = false)]
    board: Option<Json>,
}

#[derive(Serialize, ToSchema)]
struct GameResult {
    outcome: Verdict,
    /// The seat that is first alone, if one is.
    #[schema(required)]
    winner: Option<Seat>,
    /// By seat. 1 is best, and ties share a place, as in 1, 1, 3. Null if the game was aborted.
    #[schema(required, value_type = Option<Vec<u32>>)]
    places: Option<Vec<u8>>,
    reason: String,
    /// By seat, and null for a deleted account. Only a rated game has it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ratings: Vec<Option<RatingChange>>,
}

/// A cell of a scripted game's grid.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what scripts give")]
struct BoardCell {
    #[schema(nullable = false)]
    text: Option<String>,
    /// A CSS colour for the text, or with no text for a disc.
    #[schema(nullable = false)]
    color: Option<String>,
    /// A CSS colour for the cell.
    #[schema(nullable = false)]
    background: Option<String>,
    /// What a screen reader says of it.
    #[schema(nullable = false)]
    label: Option<String>,
    /// The move that a click makes, while it is your turn.
    #[schema(value_type = Option<HashMap<String, Value>>, nullable = false)]
    r#move: Option<Object>,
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
    seat: Seat,
    /// Null for the engine.
    #[schema(required)]
    id: Option<AccountId>,
    name: String,
    guest: bool,
    bot: bool,
    engine: bool,
    deleted: bool,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PastMove {
    /// From 1. Give it as `at` to see the game after this move.
    number: u32,
    seat: Seat,
    at: Time,
    #[schema(value_type = Object)]
    r#move: ShownMove,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum ShownMove {
    Resign,
    Pause,
    Resume,
    OfferDraw,
    DeclineDraw,
    Timeout,
    /// `None` if it is hidden.
    #[serde(untagged)]
    Play(Option<Json>),
}

impl From<Snapshot> for Game {
    fn from(game: Snapshot) -> Self {
        let (status, result) = match game.status {
            Status::Waiting => (GameStatus::Waiting, None),
            Status::Playing => (GameStatus::Playing, None),
            Status::Paused => (GameStatus::Paused, None),
            Status::Finished(MatchResult { outcome, winner, places, reason }) => {
                let result = GameResult { outcome, winner, places, reason, ratings: game.ratings };
                (GameStatus::Finished, Some(result))
            }
        };
        Self {
            id: game.id,
            kind: game.kind,
            version: game.version,
            status,
            ranked: game.ranked,
            public: game.is_public,
            created_at: game.created_at,
            now: game.now,
            move_count: game.move_count,
            players: game.players.into_iter().map(Player::from).collect(),
            invited: game.invited.into_iter().map(Player::from).collect(),
            host_id: game.host,
            expires_at: game.expires_at,
            to_move: game.to_move,
            turn: game.to_move.only(),
            out: game.out,
            deadline: game.deadline,
            clocks_ms: game.banks_ms,
            clocks_running: game.running_banks,
            draw_offers: game.draw_offers,
            elapsed_ms: game.elapsed_ms,
            last_move: game.last_move.map(PastMove::from),
            result,
            tournament_id: game.tournament_id,
            rematch_id: game.rematch_id,
            reserved_for: game.reserved_for,
            options: game.options,
            state: game.state,
            board: game.board,
        }
    }
}

impl From<(Seat, matches::Player)> for Player {
    fn from((seat, player): (Seat, matches::Player)) -> Self {
        let plain = |id, name| Self {
            seat,
            id,
            name,
            guest: false,
            bot: false,
            engine: false,
            deleted: false,
        };
        match player {
            matches::Player::Account(account) => Self {
                guest: account.guest,
                bot: account.bot,
                ..plain(Some(account.id), account.name)
            },
            matches::Player::Deleted(id) => {
                Self { deleted: true, ..plain(Some(id), Name::DELETED.into()) }
            }
            matches::Player::Engine => Self { engine: true, ..plain(None, Name::ENGINE.into()) },
        }
    }
}

impl From<matches::PastMove> for PastMove {
    fn from(matches::PastMove { number, seat, at, action }: matches::PastMove) -> Self {
        let r#move = match action {
            Action::Play(play) => ShownMove::Play(play),
            Action::Resign => ShownMove::Resign,
            Action::Pause => ShownMove::Pause,
            Action::Resume => ShownMove::Resume,
            Action::OfferDraw => ShownMove::OfferDraw,
            Action::DeclineDraw => ShownMove::DeclineDraw,
            Action::Timeout(_) => ShownMove::Timeout,
        };
        Self { number, seat, at, r#move }
    }
}
