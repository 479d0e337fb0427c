//! Creating, reading and joining games.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::game::Game;
use super::{IdempotencyHeader, examples};
use crate::api::HttpConfig;
use crate::api::extract::{JsonBody, NoBody, NoQuery, Query};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::json::{Invalid, Object};
use crate::service::accounts::Session;
use crate::service::matches::{self, NewGame, Snapshot};
use crate::service::{GameId, IdempotencyKey, Service, Source};

/// A game to create. Options that are left out take their defaults.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewGame)]
pub(super) struct CreateBody {
    kind: String,
    #[schema(value_type = Option<Object>)]
    options: Option<Object>,
    /// The names or ids of those to keep a seat for.
    #[schema(max_items = 7)]
    invite: Option<Vec<String>>,
    /// Whether the lobby lists it.
    public: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct ShowQuery {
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

fn located(status: StatusCode, game: Snapshot) -> Response {
    (status, [(header::LOCATION, format!("/api/v1/games/{}", game.id))], Json(Game::from(game)))
        .into_response()
}

failures!(CreateFailures: Malformed, OverAllowance, Unauthenticated, UnknownPlayer, InvitationRefused, TooManyInvitations, KeyReused, TooManyRequests);
failures!(ShowFailures: Malformed, Unauthenticated, UnknownGame, UnknownKind, GamePaused, TooManyRequests);
failures!(JoinFailures: Malformed, OverAllowance, Unauthenticated, UnknownGame, UnknownKind, GameFull, AlreadySeated, SeatReserved, GameOver, KeyReused);
failures!(RematchFailures: Malformed, OverAllowance, Unauthenticated, NotAPlayer, UnknownGame, UnknownKind, GameNotOver, NoOpponent, InvitationRefused, TooManyInvitations);
failures!(DeclineFailures: Malformed, Unauthenticated, NotInvited, UnknownGame, UnknownKind, AlreadySeated, GameOver);

/// Create a game, or find one
///
/// Against `anyone`, this takes a seat in another account's waiting game with the same options,
/// or else waits. It is aborted unless you keep a signed-in socket open, or read it with your token
/// at least every 45 s. A match withdraws its players' other seeks.
#[utoipa::path(post, path = "/api/v1/games", tag = "games", operation_id = "createGame", security(("token" = [])),
    params(IdempotencyHeader),
    // Examples are sorted by name, and the explorer fills in the first. That of a move has to suit it.
    request_body(content = CreateBody, examples(
        ("1-engine" = (summary = "Tic-tac-toe against the engine", value = json!({"kind": "tictactoe", "options": {"opponent": "engine"}}))),
        ("2-invite" = (summary = "Five in a row with a friend", value = json!({"kind": "tictactoe", "options": {"size": 15}}))),
        ("3-minesweeper" = (summary = "Expert Minesweeper", value = json!({"kind": "minesweeper", "options": {"preset": "expert", "noGuess": true}}))),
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
    key: Option<IdempotencyKey>,
    JsonBody(CreateBody { kind, options, invite, public }): JsonBody<CreateBody>,
) -> Result<Response, Problem> {
    let (options, invite) = (options.unwrap_or_default(), invite.unwrap_or_default());
    let new = NewGame { kind, options, invite, is_public: public };
    let game = matches::create(&service, &session, new, key).await?;
    Ok(located(StatusCode::CREATED, game))
}

/// Read a game, wait for it to change, or replay it
#[utoipa::path(get, path = "/api/v1/games/{id}", tag = "games", operation_id = "getGame", security((), ("token" = [])),
    params(("id" = GameId, Path), ShowQuery),
    responses((status = 200, description = "The game", body = Game), ShowFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    Extension(config): Extension<Arc<HttpConfig>>,
    (reader, source): (Option<Session>, Source),
    id: GameId,
    Query(query): Query<ShowQuery>,
) -> Result<Json<Game>, Problem> {
    let reader = reader.as_ref();
    let game = match query {
        ShowQuery { after: None, wait: None, at: None } => {
            Box::pin(matches::current(&service, id, reader, source)).await?
        }
        ShowQuery { after: None, wait: None, at: Some(count) } => {
            Box::pin(matches::replay(&service, id, reader, count)).await?
        }
        ShowQuery { after: Some(version), wait, at: None } => {
            matches::wait(&service, id, (reader, source), version, config.wait(wait)).await?
        }
        ShowQuery { at: Some(_), .. } => {
            return Err(Invalid("at cannot be used with after or wait".into()).into());
        }
        ShowQuery { .. } => {
            return Err(Invalid("wait needs after, the version to wait beyond".into()).into());
        }
    };
    Ok(Json(game.into()))
}

/// Take a free seat
#[utoipa::path(post, path = "/api/v1/games/{id}/join", tag = "games", operation_id = "joinGame", security(("token" = [])),
    params(("id" = GameId, Path), IdempotencyHeader),
    responses((status = 200, description = "The game, which is playing once every seat is filled", body = Game), JoinFailures),
)]
pub(super) async fn join(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    key: Option<IdempotencyKey>,
    _: NoBody,
) -> Result<Json<Game>, Problem> {
    Ok(Json(matches::join(&service, &session, id, key).await?.into()))
}

/// Decline an invitation
///
/// The game is aborted with the reason `declined`. It is safe to repeat.
#[utoipa::path(post, path = "/api/v1/games/{id}/decline", tag = "games", operation_id = "declineGame", security(("token" = [])),
    params(("id" = GameId, Path)),
    responses((status = 200, description = "The game", body = Game), DeclineFailures),
)]
pub(super) async fn decline(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: GameId,
    _: NoBody,
) -> Result<Json<Game>, Problem> {
    Ok(Json(matches::decline(&service, &session, id).await?.into()))
}

/// Offer or accept a rematch
///
/// The new game has the same options and the same players, who each sit one seat further on.
/// The first call invites the others and sets `rematchId` on the old game, and a later one joins.
/// It is safe to repeat, and after an offer has been aborted, it makes a new one. A rematch
/// between accounts is not ranked.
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
    let rematch = matches::rematch(&service, &session, id).await?;
    Ok(located(if rematch.is_new { StatusCode::CREATED } else { StatusCode::OK }, rematch.game))
}
