//! Making moves, and asking for hints.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::game::Game;
use super::{IdempotencyHeader, examples};
use crate::api::extract::{JsonBody, NoBody, NoQuery};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::json::{self, Invalid, Object};
use crate::service::accounts::Session;
use crate::service::matches::{self, Submission};
use crate::service::{GameId, IdempotencyKey, Service};

/// The body of a request to move: one move or a batch, either with a `version`. Its schema depends
/// on the registered kinds.
#[derive(Deserialize, ToSchema)]
#[serde(transparent)]
#[schema(value_type = Object)]
pub(super) struct Moves(Object);

impl Moves {
    /// The moves stay as they are, for the game's kind to read.
    fn split(self) -> Result<Submission, Invalid> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Conditions {
            version: Option<u64>,
        }
        let Self(mut body) = self;
        let not_moves = || Invalid("moves must be an array of objects".into());
        let (moves, rest) = match body.remove("moves") {
            Some(Value::Array(moves)) => {
                let object =
                    |play| if let Value::Object(play) = play { Ok(play) } else { Err(not_moves()) };
                (moves.into_iter().map(object).collect::<Result<_, _>>()?, body)
            }
            Some(_) => return Err(not_moves()),
            None => {
                let version = Object::from_iter(body.remove_entry("version"));
                (vec![body], version)
            }
        };
        Ok(Submission { moves, version: json::from_object::<Conditions>(&rest)?.version })
    }
}

/// The best move and why.
#[derive(Serialize, ToSchema)]
#[schema(examples(examples::hint))]
pub(super) struct Hint {
    /// The version of the game that the hint is for.
    version: u64,
    kind: String,
    #[serde(flatten)]
    #[schema(ignore)]
    advice: Object,
}

failures!(PlayFailures: Malformed, OverAllowance, OffBoard, Unauthenticated, NotAPlayer, UnknownGame, UnknownKind, NotYourTurn,
    NotStarted, GameOver, GamePaused, CannotPause, NoOpponent, StaleVersion, MoveLimit, KeyReused, TooManyRequests; "too_many_offers");
failures!(HintFailures: Malformed, Unauthenticated, NotAPlayer, UnknownGame, UnknownKind, NoHints, NotYourTurn, GameOver, GamePaused, TooManyRequests);

/// Make a move
///
/// The reply holds the engine's answer too. A move with no effect leaves the version as it was.
#[utoipa::path(post, path = "/api/v1/games/{id}/moves", tag = "games", operation_id = "move", security(("token" = [])),
    params(("id" = GameId, Path), IdempotencyHeader),
    request_body(content = Moves, examples(
        ("1-place" = (summary = "Tic-tac-toe", value = json!({"type": "place", "x": 0, "y": 0}))),
        ("2-batch" = (summary = "Minesweeper, several at once", value = json!({"moves": [{"type": "reveal", "x": 4, "y": 4}, {"type": "flag", "x": 0, "y": 0}]}))),
        ("3-resign" = (summary = "Any game", value = json!({"type": "resign"}))),
    )),
    responses((status = 200, description = "The game, with the move stored", body = Game), PlayFailures),
)]
pub(super) async fn play(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    key: Option<IdempotencyKey>,
    JsonBody(moves): JsonBody<Moves>,
) -> Result<Json<Game>, Problem> {
    Ok(Json(matches::play(service, session, id, moves.split()?, key).await?.into()))
}

/// Ask for the best move
///
/// Only in a solo or engine game that is being played. It makes the game unranked.
#[utoipa::path(post, path = "/api/v1/games/{id}/hints", tag = "games", operation_id = "hint", security(("token" = [])),
    params(("id" = GameId, Path)),
    responses((status = 200, description = "The best move and why", body = Hint), HintFailures),
)]
pub(super) async fn hint(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    _: NoBody,
) -> Result<Json<Hint>, Problem> {
    let matches::Hint { version, kind, advice } = matches::hint(&service, &session, id).await?;
    Ok(Json(Hint { version, kind, advice }))
}
