//! Making moves, and asking for hints.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::game::Game;
use super::{RetryHeader, examples};
use crate::api::extract::{JsonBody, NoBody, NoQuery};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::games::{Action, AnyHint, AnyMove};
use crate::json::{self, Invalid, Object};
use crate::service::accounts::Session;
use crate::service::hosted::{self, MAX_BATCH, RetryKey, Submission};
use crate::service::{GameId, Service};

/// A move of the game's kind, or one that every game takes.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub(super) enum Move {
    Game(AnyMove),
    Match(MatchMove),
}

/// `resign` is taken in or out of turn, and aborts a waiting game. Only solo games can pause.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum MatchMove {
    Resign,
    Pause,
    Resume,
}

impl From<Action<AnyMove>> for Move {
    fn from(action: Action<AnyMove>) -> Self {
        match action {
            Action::Play(play) => Self::Game(play),
            Action::Resign => Self::Match(MatchMove::Resign),
            Action::Pause => Self::Match(MatchMove::Pause),
            Action::Resume => Self::Match(MatchMove::Resume),
        }
    }
}

/// The body of a request to move: a [`Move`] or a batch of them, either with a `version`.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Moves(Object);

impl Moves {
    fn read(self) -> Result<Submission, Invalid> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Batch {
            moves: Vec<Object>,
            version: Option<u64>,
        }
        let Self(mut body) = self;
        if !body.contains_key("moves") {
            let version = body.remove_entry("version");
            body =
                Object::from_iter(version.into_iter().chain([("moves".into(), vec![body].into())]));
        }
        json::from_object(&body).map(|Batch { moves, version }| Submission { moves, version })
    }
}

impl ToSchema for Moves {}

impl PartialSchema for Moves {
    fn schema() -> RefOr<Schema> {
        let one = || Ref::from_schema_name(Move::name());
        let many = ArrayBuilder::new().items(one()).min_items(Some(1)).max_items(Some(MAX_BATCH));
        let batch = ObjectBuilder::new()
            .description(Some("Made in order and in one commit, until the game ends. If one is refused, none is made."))
            .property("moves", many)
            .required("moves");
        let version = ObjectBuilder::new()
            .description(Some("With `version`, a move on any other version is refused."))
            .property("version", u64::schema());
        let either = OneOfBuilder::new().item(one()).item(batch);
        utoipa::openapi::AllOfBuilder::new().item(either).item(version).into()
    }
}

#[derive(Serialize, ToSchema)]
#[schema(examples(examples::hint))]
pub(super) struct Hint {
    /// The version of the game that the hint is for.
    version: u64,
    #[serde(flatten)]
    advice: AnyHint,
}

failures!(PlayFailures: Malformed, OffBoard, Unauthenticated, NotAPlayer, UnknownGame, NotYourTurn, CellTaken, WrongMode,
    NotYourPiece, NotAdjacent, NotStarted, GameOver, GamePaused, CannotPause, StaleVersion, MoveLimit, KeyReused, TooManyRequests);
failures!(HintFailures: Malformed, Unauthenticated, NotAPlayer, UnknownGame, NoHints, GameOver, GamePaused, TooManyRequests);

/// Make a move
///
/// The reply holds the engine's answer too. A move with no effect leaves the version as it was.
#[utoipa::path(post, path = "/api/v1/games/{id}/moves", tag = "games", operation_id = "move", security(("token" = [])),
    params(("id" = GameId, Path), RetryHeader),
    request_body(content = Moves, examples(
        ("place" = (summary = "Tic-tac-toe", value = json!({"type": "place", "x": 0, "y": 0}))),
        ("batch" = (summary = "Minesweeper, several at once", value = json!({"moves": [{"type": "reveal", "x": 4, "y": 4}, {"type": "flag", "x": 0, "y": 0}]}))),
        ("resign" = (summary = "Any game", value = json!({"type": "resign"}))),
    )),
    responses((status = 200, description = "The game, with the move stored", body = Game), PlayFailures),
)]
pub(super) async fn play(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    key: Option<RetryKey>,
    JsonBody(moves): JsonBody<Moves>,
) -> Result<Json<Game>, Problem> {
    Ok(Json(hosted::play(&service, &session, id, &moves.read()?, key).await?.into()))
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
    let hosted::Hint { version, advice } = hosted::hint(&service, &session, id).await?;
    Ok(Json(Hint { version, advice }))
}
