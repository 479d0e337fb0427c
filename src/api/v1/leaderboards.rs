//! Leaderboards.

use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use serde::Serialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::examples;
use super::paging::{Page, Paging};
use crate::api::extract::Params;
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::games::{Kind, Ranking};
use crate::service::accounts::Session;
use crate::service::{Error, Service, leaderboard};

const STANDINGS_A_PAGE: NonZeroUsize = NonZeroUsize::new(10).unwrap();

#[derive(Serialize, ToSchema)]
#[schema(examples(examples::leaderboard))]
pub(super) struct Leaderboard {
    #[serde(flatten)]
    #[schema(inline)]
    page: Page<Standing>,
    /// Your own entry; null with no token or no score.
    #[schema(required)]
    me: Option<Standing>,
}

#[derive(Serialize, ToSchema)]
struct Standing {
    /// From 1; null beyond 100. Of equal scores, the older account comes first.
    #[schema(required)]
    rank: Option<usize>,
    name: String,
    guest: bool,
    /// Wins in tic-tac-toe, and the best time in milliseconds in Minesweeper.
    score: u64,
}

impl From<leaderboard::Standing> for Standing {
    fn from(leaderboard::Standing { rank, account, score }: leaderboard::Standing) -> Self {
        Self { rank, name: account.name, guest: account.guest, score }
    }
}

/// The OpenAPI entry of a leaderboard's name.
struct LeaderboardName;

impl ToSchema for LeaderboardName {}

impl PartialSchema for LeaderboardName {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .enum_values(Some(Kind::rankings().map(Ranking::name)))
            .into()
    }
}

failures!(ShowFailures: Malformed, Unauthenticated, UnknownLeaderboard);

/// A leaderboard's top hundred
#[utoipa::path(get, path = "/api/v1/leaderboards/{name}", tag = "games", operation_id = "getLeaderboard", security((), ("token" = [])),
    params(("name" = inline(LeaderboardName), Path), Paging),
    responses((status = 200, description = "Ten by default, best first", body = Leaderboard), ShowFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    reader: Option<Session>,
    name: Result<Path<String>, PathRejection>,
    query: Params,
) -> Result<Json<Leaderboard>, Problem> {
    let name = name.map_err(|_| Error::UnknownLeaderboard)?;
    let paging = Paging::read(&query, &[])?;
    let (skip, limit) = (paging.cursor()?.unwrap_or(0), paging.limit_or(STANDINGS_A_PAGE));
    let board = leaderboard::read(&service, &name, reader.as_ref(), skip, limit.get()).await?;
    Ok(Json(Leaderboard { page: Page::new(board.page), me: board.own.map(Standing::from) }))
}
