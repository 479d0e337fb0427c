//! Creating, reading and joining games.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::IntoParams;

use super::game::Game;
use super::{RetryHeader, examples};
use crate::api::HttpConfig;
use crate::api::extract::{JsonBody, NoBody, NoQuery, Params};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::games::{Kind, NewGame};
use crate::json::{Invalid, Object};
use crate::service::accounts::Session;
use crate::service::hosted::{self, RetryKey, Snapshot};
use crate::service::{GameId, Service, Source};

/// A [`NewGame`] read in two steps, so that an error in the options can name its field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    kind: Kind,
    options: Option<Object>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
struct When {
    /// Waits until the game's version is above this.
    #[param(nullable = false)]
    after: Option<u64>,
    /// With `after`: the most seconds to wait. The default and the most are 20, unless the operator
    /// has lowered them.
    #[param(nullable = false)]
    wait: Option<u64>,
    /// Gives the game as it stood after this many moves.
    #[param(nullable = false)]
    at: Option<u32>,
}

impl TryFrom<Params> for When {
    type Error = Invalid;

    fn try_from(query: Params) -> Result<Self, Invalid> {
        query.allow_only(&["after", "wait", "at"])?;
        Ok(Self {
            after: query.parsed("after", "a version")?,
            wait: query.parsed("wait", "a whole number of seconds")?,
            at: query.parsed("at", "a number of moves")?,
        })
    }
}

fn located(status: StatusCode, game: Snapshot) -> Response {
    (status, [(header::LOCATION, format!("/api/v1/games/{}", game.id))], Json(Game::from(game)))
        .into_response()
}

failures!(CreateFailures: Malformed, Unauthenticated, KeyReused, TooManyRequests);
failures!(ShowFailures: Malformed, Unauthenticated, UnknownGame, GamePaused, TooManyRequests);
failures!(JoinFailures: Malformed, Unauthenticated, UnknownGame, GameFull, AlreadySeated, SeatReserved, GameOver, KeyReused);
failures!(RematchFailures: Malformed, Unauthenticated, NotAPlayer, UnknownGame, GameNotOver, NoOpponent, TooManyRequests);

/// Create a game, or find one
///
/// Against `anyone`, this takes the seat in another account's waiting game with the same options,
/// or else waits. Read a waiting game with your token at least every 45 s, or it is aborted.
#[utoipa::path(post, path = "/api/v1/games", tag = "games", operation_id = "createGame", security(("token" = [])),
    params(RetryHeader),
    request_body(content = NewGame, examples(
        ("invite" = (summary = "Tic-tac-toe with a friend", value = json!({"kind": "tictactoe"}))),
        ("engine" = (summary = "Five in a row against the engine", value = json!({"kind": "tictactoe", "options": {"size": 15, "opponent": "engine"}}))),
        ("minesweeper" = (summary = "Expert Minesweeper", value = json!({"kind": "minesweeper", "options": {"preset": "expert", "noGuess": true}}))),
    )),
    responses(
        (status = 201, description = "The game", body = Game, headers(("Location" = String)), example = examples::waiting),
        CreateFailures,
    ),
)]
pub(super) async fn create(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    key: Option<RetryKey>,
    JsonBody(Order { kind, options }): JsonBody<Order>,
) -> Result<Response, Problem> {
    let game = kind.start(&options.unwrap_or_default())?;
    Ok(located(StatusCode::CREATED, hosted::create(&service, &session, &game, key).await?))
}

/// Read a game, wait for it to change, or replay it
#[utoipa::path(get, path = "/api/v1/games/{id}", tag = "games", operation_id = "getGame", security((), ("token" = [])),
    params(("id" = GameId, Path), When),
    responses((status = 200, description = "The game", body = Game), ShowFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    Extension(config): Extension<Arc<HttpConfig>>,
    (reader, source): (Option<Session>, Source),
    id: GameId,
    query: Params,
) -> Result<Json<Game>, Problem> {
    let game = match query.try_into()? {
        When { after: None, wait: None, at: None } => {
            hosted::read(&service, id, reader.as_ref()).await?
        }
        When { after: None, wait: None, at: Some(count) } => {
            Box::pin(hosted::replay(&service, id, count, source)).await?
        }
        When { after: Some(version), wait, at: None } => {
            let longest = wait.map_or(Duration::MAX, Duration::from_secs).min(config.longest_wait);
            hosted::wait(&service, id, reader.as_ref(), version, longest).await?
        }
        When { at: Some(_), .. } => {
            return Err(Invalid("at cannot be used with after or wait".into()).into());
        }
        When { .. } => {
            return Err(Invalid("wait needs after, the version to wait beyond".into()).into());
        }
    };
    Ok(Json(game.into()))
}

/// Take the free seat
#[utoipa::path(post, path = "/api/v1/games/{id}/join", tag = "games", operation_id = "joinGame", security(("token" = [])),
    params(("id" = GameId, Path), RetryHeader),
    responses((status = 200, description = "The game, now playing", body = Game), JoinFailures),
)]
pub(super) async fn join(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    key: Option<RetryKey>,
    _: NoBody,
) -> Result<Json<Game>, Problem> {
    Ok(Json(hosted::join(&service, &session, id, key).await?.into()))
}

/// Offer or accept a rematch
///
/// The new game has the same options and swapped seats, and is kept for the same two players.
/// The first call sets `rematchId` on the old game, and the opponent's starts the new one.
/// It is safe to repeat, and after an offer was withdrawn by resigning, it makes a new one. A rematch
/// between two accounts is not ranked.
#[utoipa::path(post, path = "/api/v1/games/{id}/rematch", tag = "games", operation_id = "rematch", security(("token" = [])),
    params(("id" = GameId, Path)),
    responses(
        (status = 201, description = "The new game", body = Game, headers(("Location" = String)), example = examples::waiting),
        (status = 200, description = "The game that an earlier call made", body = Game, headers(("Location" = String))),
        RematchFailures,
    ),
)]
pub(super) async fn rematch(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    _: NoBody,
) -> Result<Response, Problem> {
    let rematch = hosted::rematch(&service, &session, id).await?;
    Ok(located(if rematch.is_new { StatusCode::CREATED } else { StatusCode::OK }, rematch.game))
}
