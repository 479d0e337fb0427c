//! Reading a tournament, its games and its standings.

use std::num::NonZeroUsize;
use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::csv;
use super::reply::{Tournament, TournamentSummary, summary_example};
use crate::api::HttpConfig;
use crate::api::extract::{NoQuery, Query, Segments, blank_as_none};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::api::v1::examples;
use crate::api::v1::game::Game;
use crate::api::v1::lists::{GAMES_A_PAGE, ListedGame, select};
use crate::api::v1::paging::{Page, Paging};
use crate::json::Invalid;
use crate::service::accounts::Session;
use crate::service::matches::Detail;
use crate::service::{Error, Service, Source, TournamentId, tournaments};

const TOURNAMENTS_A_PAGE: NonZeroUsize = NonZeroUsize::new(20).unwrap();

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum TournamentView {
    Standings,
    Crosstable,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct ShowQuery {
    /// `crosstable` adds the `pairings`.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    view: Option<TournamentView>,
    /// Waits until the tournament's version is above this.
    #[param(nullable = false)]
    after: Option<u64>,
    /// With `after`: the most seconds to wait. The default and the most are 20, unless the operator
    /// has lowered them.
    #[param(nullable = false)]
    wait: Option<u64>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct GamesQuery {
    /// `summary` leaves out each game's `state` and `board`.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    view: Option<Detail>,
    #[param(ignore)]
    limit: Option<usize>,
    #[param(ignore)]
    cursor: Option<String>,
}

failures!(ShowFailures: Malformed, Unauthenticated, UnknownTournament, TooManyRequests);
failures!(ReadFailures: Malformed, Unauthenticated, UnknownTournament);
failures!(GameFailures: Malformed, Unauthenticated, UnknownTournament, UnknownGame, UnknownKind);
failures!(MineFailures: Malformed, Unauthenticated);

/// Read a tournament, or wait for it to change
#[utoipa::path(get, path = "/api/v1/tournaments/{id}", tag = "tournaments", operation_id = "getTournament", security((), ("token" = [])),
    params(("id" = TournamentId, Path), ShowQuery),
    responses((status = 200, description = "The tournament", body = Tournament), ShowFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    Extension(config): Extension<Arc<HttpConfig>>,
    _: Option<Session>,
    id: TournamentId,
    Query(ShowQuery { view, after, wait }): Query<ShowQuery>,
) -> Result<Json<Tournament>, Problem> {
    let found = match (after, wait) {
        (Some(version), _) => tournaments::wait(&service, id, version, config.wait(wait)).await?,
        (None, None) => Box::pin(tournaments::current(&service, id)).await?,
        (None, Some(_)) => {
            return Err(Invalid("wait needs after, the version to wait beyond".into()).into());
        }
    };
    Ok(Json(match view {
        Some(TournamentView::Crosstable) => Tournament::with_pairings(found),
        Some(TournamentView::Standings) | None => found.into(),
    }))
}

/// A tournament's games, newest first
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/games", tag = "tournaments", operation_id = "listTournamentGames", security((), ("token" = [])),
    params(("id" = TournamentId, Path), GamesQuery, Paging),
    responses((status = 200, description = "Twenty by default", body = inline(Page<ListedGame>), example = examples::games), ReadFailures),
)]
pub(super) async fn games(
    State(service): State<Service>,
    reader: Option<Session>,
    id: TournamentId,
    Query(GamesQuery { view, limit, cursor }): Query<GamesQuery>,
) -> Result<Json<Page<Game>>, Problem> {
    let selection = select(None, view, &Paging { limit, cursor }, GAMES_A_PAGE)?;
    Ok(Json(Page::new(tournaments::games(&service, id, reader.as_ref(), &selection).await?)))
}

/// The game of a pairing
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/games/{number}", tag = "tournaments", operation_id = "getTournamentGame", security((), ("token" = [])),
    params(("id" = TournamentId, Path), ("number" = usize, Path, minimum = 1, description = "The pairing's number")),
    responses((status = 200, description = "The game", body = Game), GameFailures),
)]
pub(super) async fn game(
    State(service): State<Service>,
    (reader, source): (Option<Session>, Source),
    _: NoQuery,
    Segments([id, number]): Segments<2>,
) -> Result<Json<Game>, Problem> {
    let pairing = (id.parse()?, number.parse().map_err(|_| Error::UnknownGame)?);
    Ok(Json(tournaments::game(&service, pairing, (reader.as_ref(), source)).await?.into()))
}

/// The standings, for a spreadsheet
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/standings.csv", tag = "tournaments", operation_id = "getStandingsFile", security((), ("token" = [])),
    params(("id" = TournamentId, Path)),
    responses(
        (status = 200, description = "A line for each entrant", body = String, content_type = "text/csv",
            example = "rank,name,points,won,drawn,lost,byes,buchholz,sonnebornBerger,wins,bot,withdrawn,id\r\n"),
        ReadFailures,
    ),
)]
pub(super) async fn standings(
    State(service): State<Service>,
    _: Option<Session>,
    _: NoQuery,
    id: TournamentId,
) -> Result<Response, Problem> {
    let file = csv::standings(tournaments::current(&service, id).await?);
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"standings.csv\""),
    ];
    Ok((headers, file.map_err(|error| Error::Internal(error.to_string()))?).into_response())
}

/// The tournaments that you organise or have entered, newest first
#[utoipa::path(get, path = "/api/v1/me/tournaments", tag = "tournaments", operation_id = "listTournaments", security(("token" = [])),
    params(Paging),
    responses(
        (status = 200, description = "Twenty by default", body = inline(Page<TournamentSummary>), example = json!({"items": [summary_example()], "next": null})),
        MineFailures,
    ),
)]
pub(super) async fn mine(
    State(service): State<Service>,
    session: Session,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<TournamentSummary>>, Problem> {
    let (before, limit) = (paging.cursor()?, paging.limit_or(TOURNAMENTS_A_PAGE)?);
    Ok(Json(Page::new(tournaments::tournaments_of(&service, &session, before, limit).await?)))
}
