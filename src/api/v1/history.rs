//! Lists of games and of moves.

use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::examples;
use super::game::Game;
use super::moves::Move;
use super::paging::{Page, Paging};
use crate::api::extract::Params;
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::games::{Kind, Seat};
use crate::json;
use crate::service::accounts::Session;
use crate::service::hosted::{self, Filter, StatusFilter};
use crate::service::{GameId, Service};
use crate::time::Time;

const GAMES_A_PAGE: NonZeroUsize = NonZeroUsize::new(20).unwrap();
const MOVES_A_PAGE: NonZeroUsize = NonZeroUsize::new(100).unwrap();

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filters {
    #[param(inline, nullable = false)]
    kind: Option<Kind>,
    #[param(inline, nullable = false)]
    status: Option<StatusFilter>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PastMove {
    /// From 1. Give it as `at` to see the game after this move.
    number: u32,
    #[schema(value_type = u8, maximum = 1)]
    seat: Seat,
    at: Time,
    r#move: Move,
}

impl From<hosted::PastMove> for PastMove {
    fn from(hosted::PastMove { number, seat, at, action }: hosted::PastMove) -> Self {
        Self { number, seat, at, r#move: action.into() }
    }
}

failures!(GamesFailures: Malformed, Unauthenticated);
failures!(MovesFailures: Malformed, UnknownGame, GamePaused);

/// Your games, newest first
#[utoipa::path(get, path = "/api/v1/me/games", tag = "games", operation_id = "listGames", security(("token" = [])),
    params(Filters, Paging),
    responses((status = 200, description = "Twenty by default", body = inline(Page<Game>), example = examples::games), GamesFailures),
)]
pub(super) async fn my_games(
    State(service): State<Service>,
    session: Session,
    query: Params,
) -> Result<Json<Page<Game>>, Problem> {
    let paging = Paging::read(&query, &["kind", "status"])?;
    let mut given = json::Object::new();
    for name in ["kind", "status"] {
        // A form's "any" is sent as an empty value.
        given.insert(name.into(), query.get(name)?.filter(|value| !value.is_empty()).into());
    }
    let Filters { kind, status } = json::from_object(&given)?;
    let (before, limit) = (paging.cursor()?, paging.limit_or(GAMES_A_PAGE));
    Ok(Json(Page::new(
        hosted::games_of(&service, &session, Filter { kind, status }, before, limit).await?,
    )))
}

/// A game's moves, oldest first
#[utoipa::path(get, path = "/api/v1/games/{id}/moves", tag = "games", operation_id = "listMoves",
    params(("id" = GameId, Path), Paging),
    responses((status = 200, description = "A hundred by default", body = inline(Page<PastMove>), example = examples::moves), MovesFailures),
)]
pub(super) async fn moves(
    State(service): State<Service>,
    id: GameId,
    query: Params,
) -> Result<Json<Page<PastMove>>, Problem> {
    let paging = Paging::read(&query, &[])?;
    let (skip, limit) = (paging.cursor()?.unwrap_or(0), paging.limit_or(MOVES_A_PAGE));
    Ok(Json(Page::new(hosted::moves(&service, id, skip, limit.get() as u32).await?)))
}
