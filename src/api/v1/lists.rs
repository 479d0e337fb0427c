//! Lists of games: an account's, and the lobby.

use std::num::NonZeroUsize;
use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::examples;
use super::game::Game;
use super::paging::{Page, Paging};
use crate::api::HttpConfig;
use crate::api::extract::{Query, blank_as_none};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::json::Invalid;
use crate::service::accounts::Session;
use crate::service::matches::{self, Detail, LobbyStatus, Selection, StatusFilter};
use crate::service::{Service, Source};

pub(super) const GAMES_A_PAGE: NonZeroUsize = NonZeroUsize::new(20).unwrap();
const TURNS_A_PAGE: NonZeroUsize = NonZeroUsize::new(100).unwrap();

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct GamesQuery {
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(value_type = Option<Kind>, nullable = false)]
    kind: Option<String>,
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    status: Option<StatusFilter>,
    /// `summary` leaves out each game's `state` and `board`.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    view: Option<Detail>,
    #[param(ignore)]
    limit: Option<usize>,
    #[param(ignore)]
    cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct TurnsQuery {
    /// The most seconds to wait. The default and the most are 20, unless the operator has lowered them.
    #[param(nullable = false)]
    wait: Option<u64>,
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(value_type = Option<Kind>, nullable = false)]
    kind: Option<String>,
    /// `summary` leaves out each game's `state` and `board`.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    view: Option<Detail>,
    #[param(ignore)]
    limit: Option<usize>,
    #[param(ignore)]
    cursor: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct LobbyQuery {
    /// `waiting`, the default, for games to join, or `playing` for games to watch.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    status: Option<LobbyStatus>,
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(value_type = Option<Kind>, nullable = false)]
    kind: Option<String>,
    /// `summary` leaves out each game's `state` and `board`.
    #[serde(default, deserialize_with = "blank_as_none")]
    #[param(inline, nullable = false)]
    view: Option<Detail>,
    #[param(ignore)]
    limit: Option<usize>,
    #[param(ignore)]
    cursor: Option<String>,
}

/// Stands for the names of the registered kinds, which the document's builder fills in.
#[derive(ToSchema)]
struct Kind;

/// Stands for a game or its summary, which the document's builder fills in.
#[derive(ToSchema)]
pub(super) struct ListedGame;

pub(super) fn select(
    kind: Option<String>,
    view: Option<Detail>,
    paging: &Paging,
    limit: NonZeroUsize,
) -> Result<Selection, Invalid> {
    let (before, limit) = (paging.cursor()?, paging.limit_or(limit)?);
    Ok(Selection { kind, detail: view.unwrap_or_default(), before, limit })
}

failures!(GamesFailures: Malformed, Unauthenticated);
failures!(TurnsFailures: Malformed, Unauthenticated, TooManyRequests);

/// Your games, newest first
#[utoipa::path(get, path = "/api/v1/me/games", tag = "games", operation_id = "listGames", security(("token" = [])),
    params(GamesQuery, Paging),
    responses((status = 200, description = "Twenty by default", body = inline(Page<ListedGame>), example = examples::games), GamesFailures),
)]
pub(super) async fn games(
    State(service): State<Service>,
    session: Session,
    Query(GamesQuery { kind, status, view, limit, cursor }): Query<GamesQuery>,
) -> Result<Json<Page<Game>>, Problem> {
    let selection = select(kind, view, &Paging { limit, cursor }, GAMES_A_PAGE)?;
    Ok(Json(Page::new(matches::games_of(&service, &session, status, &selection).await?)))
}

/// Wait for your turn
///
/// The games in which you are to move or to which you are invited, newest first. If there is none,
/// this waits until there is one.
#[utoipa::path(get, path = "/api/v1/me/turns", tag = "games", operation_id = "listTurns", security(("token" = [])),
    params(TurnsQuery, Paging),
    responses((status = 200, description = "A hundred by default", body = inline(Page<ListedGame>), example = examples::games), TurnsFailures),
)]
pub(super) async fn turns(
    State(service): State<Service>,
    Extension(config): Extension<Arc<HttpConfig>>,
    session: Session,
    Query(TurnsQuery { wait, kind, view, limit, cursor }): Query<TurnsQuery>,
) -> Result<Json<Page<Game>>, Problem> {
    // The rest of a list that has been answered is not worth waiting for.
    let longest = config.wait(if cursor.is_some() { Some(0) } else { wait });
    let selection = select(kind, view, &Paging { limit, cursor }, TURNS_A_PAGE)?;
    Ok(Json(Page::new(matches::turns(&service, &session, &selection, longest).await?)))
}

/// The lobby, newest first
///
/// It lists only the games that were created as public, and those that matchmaking or a tournament made.
#[utoipa::path(get, path = "/api/v1/games", tag = "games", operation_id = "listLobby", security((), ("token" = [])),
    params(LobbyQuery, Paging),
    responses((status = 200, description = "Twenty by default", body = inline(Page<ListedGame>), example = examples::games), GamesFailures),
)]
pub(super) async fn lobby(
    State(service): State<Service>,
    (reader, source): (Option<Session>, Source),
    Query(LobbyQuery { status, kind, view, limit, cursor }): Query<LobbyQuery>,
) -> Result<Json<Page<Game>>, Problem> {
    let selection = select(kind, view, &Paging { limit, cursor }, GAMES_A_PAGE)?;
    let games =
        matches::lobby(&service, (reader.as_ref(), source), status.unwrap_or_default(), &selection);
    Ok(Json(Page::new(games.await?)))
}
