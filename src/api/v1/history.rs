//! Lists of games and of moves.

use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::examples;
use super::game::{Game, PastMove};
use super::paging::{Page, Paging};
use crate::api::extract::Query;
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::json::Invalid;
use crate::service::accounts::Session;
use crate::service::matches::{self, Filter, StatusFilter};
use crate::service::{GameId, Service};

const GAMES_A_PAGE: NonZeroUsize = NonZeroUsize::new(20).unwrap();
const MOVES_A_PAGE: NonZeroUsize = NonZeroUsize::new(100).unwrap();

/// A form's "any" is sent as an empty value.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct GamesQuery {
    #[param(value_type = Option<Kind>, nullable = false)]
    kind: Option<String>,
    #[param(value_type = Option<StatusFilter>, inline, nullable = false)]
    status: Option<String>,
    #[param(ignore)]
    limit: Option<usize>,
    #[param(ignore)]
    cursor: Option<String>,
}

/// Stands for the names of the registered kinds, which the document's builder fills in.
#[derive(ToSchema)]
struct Kind;

failures!(GamesFailures: Malformed, Unauthenticated);
failures!(MovesFailures: Malformed, Unauthenticated, UnknownGame, UnknownKind, GamePaused);

/// Your games, newest first
#[utoipa::path(get, path = "/api/v1/me/games", tag = "games", operation_id = "listGames", security(("token" = [])),
    params(GamesQuery, Paging),
    responses((status = 200, description = "Twenty by default", body = inline(Page<Game>), example = examples::games), GamesFailures),
)]
pub(super) async fn my_games(
    State(service): State<Service>,
    session: Session,
    Query(GamesQuery { kind, status, limit, cursor }): Query<GamesQuery>,
) -> Result<Json<Page<Game>>, Problem> {
    let [kind, status] = [kind, status].map(|filter| filter.filter(|value| !value.is_empty()));
    let status = status.map(|status| serde_json::from_value(status.into())).transpose();
    let status = status.map_err(|error| Invalid(format!("status: {error}")))?;
    let paging = Paging { limit, cursor };
    let (before, limit) = (paging.cursor()?, paging.limit_or(GAMES_A_PAGE)?);
    let games = matches::games_of(&service, &session, Filter { kind, status }, before, limit);
    Ok(Json(Page::new(games.await?)))
}

/// A game's moves, oldest first
///
/// A player sees them from their seat, and anyone else as a spectator.
#[utoipa::path(get, path = "/api/v1/games/{id}/moves", tag = "games", operation_id = "listMoves", security((), ("token" = [])),
    params(("id" = GameId, Path), Paging),
    responses((status = 200, description = "A hundred by default", body = inline(Page<PastMove>), example = examples::moves), MovesFailures),
)]
pub(super) async fn moves(
    State(service): State<Service>,
    reader: Option<Session>,
    id: GameId,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<PastMove>>, Problem> {
    let (skip, limit) = (paging.cursor()?.unwrap_or(0), paging.limit_or(MOVES_A_PAGE)?);
    Ok(Json(Page::new(
        matches::moves(&service, id, reader.as_ref(), skip, limit.get() as u32).await?,
    )))
}
