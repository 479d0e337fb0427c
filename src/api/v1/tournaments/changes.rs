//! Making, entering and running a tournament.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::ToSchema;

use super::reply::Tournament;
use crate::api::extract::{JsonBody, NoBody, NoQuery, Segments};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::api::v1::IdempotencyHeader;
use crate::json::Object;
use crate::rules::tournament::{Format, System};
use crate::service::accounts::Session;
use crate::service::tournaments::{self, NewTournament};
use crate::service::{AccountId, IdempotencyKey, Service, TournamentId};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = NewTournament, examples(json!({"name": "Friday cup", "kind": "fourinarow", "options": {"moveSeconds": 10}, "format": "roundRobin"})))]
pub(super) struct CreateBody {
    #[schema(min_length = 1, max_length = 80)]
    name: String,
    /// Any kind that can have two seats.
    kind: String,
    /// Those of each game. They must have `moveSeconds` or `clock`.
    #[serde(default)]
    #[schema(required, value_type = HashMap<String, Value>)]
    options: Object,
    format: System,
    /// In a round robin. The default is 2, with the seats swapped.
    #[schema(minimum = 1, maximum = 100)]
    games_per_pair: Option<usize>,
    /// In a Swiss. The default depends on the number of entrants.
    #[schema(minimum = 1, maximum = 20)]
    rounds: Option<usize>,
    /// Whether only bots may join.
    bots_only: Option<bool>,
}

failures!(CreateFailures: Malformed, OverAllowance, Unauthenticated, NamedAccountNeeded, KeyReused, TooManyRequests);
failures!(JoinFailures: Malformed, OverAllowance, Unauthenticated, BotsOnly, UnknownTournament, TournamentClosed, TournamentFull);
failures!(LeaveFailures: Malformed, Unauthenticated, UnknownTournament);
failures!(RemoveFailures: Malformed, Unauthenticated, NotOrganiser, UnknownTournament, UnknownPlayer);
failures!(StartFailures: Malformed, OverAllowance, Unauthenticated, NotOrganiser, UnknownTournament, TournamentClosed, TooFewEntrants, TooManyRequests);
failures!(EndFailures: Malformed, Unauthenticated, NotOrganiser, UnknownTournament);

/// Organise a tournament
#[utoipa::path(post, path = "/api/v1/tournaments", tag = "tournaments", operation_id = "createTournament", security(("token" = [])),
    params(IdempotencyHeader), request_body = CreateBody,
    responses((status = 201, description = "The tournament", body = Tournament, headers(("Location" = String))), CreateFailures),
)]
pub(super) async fn create(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    key: Option<IdempotencyKey>,
    JsonBody(body): JsonBody<CreateBody>,
) -> Result<Response, Problem> {
    let format = Format::new(body.format, body.games_per_pair, body.rounds)?;
    let CreateBody { name, kind, options, bots_only, .. } = body;
    let new = NewTournament { name, kind, options, format, bots_only: bots_only == Some(true) };
    let view = tournaments::create(&service, &session, new, key).await?;
    let location = [(header::LOCATION, format!("/api/v1/tournaments/{}", view.summary.id))];
    Ok((StatusCode::CREATED, location, Json(Tournament::from(view))).into_response())
}

/// Enter a tournament
///
/// An entrant may repeat this at any time.
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/join", tag = "tournaments", operation_id = "joinTournament", security(("token" = [])),
    params(("id" = TournamentId, Path)),
    responses((status = 200, description = "The tournament", body = Tournament), JoinFailures),
)]
pub(super) async fn join(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: TournamentId,
    _: NoBody,
) -> Result<Json<Tournament>, Problem> {
    Ok(Json(tournaments::join(&service, &session, id).await?.into()))
}

/// Leave a tournament
///
/// Once it is running, this resigns your games in it, and forfeits the rest of a round robin.
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/leave", tag = "tournaments", operation_id = "leaveTournament", security(("token" = [])),
    params(("id" = TournamentId, Path)),
    responses((status = 200, description = "The tournament", body = Tournament), LeaveFailures),
)]
pub(super) async fn leave(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: TournamentId,
    _: NoBody,
) -> Result<Json<Tournament>, Problem> {
    Ok(Json(tournaments::leave(&service, &session, id).await?.into()))
}

/// Remove an entrant
///
/// It is as if they had left.
#[utoipa::path(delete, path = "/api/v1/tournaments/{id}/entrants/{accountId}", tag = "tournaments", operation_id = "removeEntrant", security(("token" = [])),
    params(("id" = TournamentId, Path), ("accountId" = AccountId, Path)),
    responses((status = 200, description = "The tournament", body = Tournament), RemoveFailures),
)]
pub(super) async fn remove(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    Segments([id, entrant]): Segments<2>,
) -> Result<Json<Tournament>, Problem> {
    Ok(Json(tournaments::remove(&service, &session, id.parse()?, entrant.parse()?).await?.into()))
}

/// Start a tournament
///
/// The server then seats the entrants, and their games appear in their `/me/turns`. It is safe to repeat.
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/start", tag = "tournaments", operation_id = "startTournament", security(("token" = [])),
    params(("id" = TournamentId, Path)),
    responses((status = 200, description = "The tournament", body = Tournament), StartFailures),
)]
pub(super) async fn start(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: TournamentId,
    _: NoBody,
) -> Result<Json<Tournament>, Problem> {
    Ok(Json(tournaments::start(&service, &session, id).await?.into()))
}

/// Cut a tournament short
///
/// The rounds that have begun are played out, so that everyone has as many games, and no others.
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/end", tag = "tournaments", operation_id = "endTournament", security(("token" = [])),
    params(("id" = TournamentId, Path)),
    responses((status = 200, description = "The tournament", body = Tournament), EndFailures),
)]
pub(super) async fn end(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: TournamentId,
    _: NoBody,
) -> Result<Json<Tournament>, Problem> {
    Ok(Json(tournaments::end(&service, &session, id).await?.into()))
}
