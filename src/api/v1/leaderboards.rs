//! Leaderboards.

use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use serde::Serialize;
use utoipa::ToSchema;

use super::examples;
use super::paging::{Page, Paging};
use crate::api::extract::Query;
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::service::accounts::{Identity, Session};
use crate::service::{AccountId, Service, leaderboards};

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
    /// From 1; null beyond 100. Of equal scores, whoever reached it first comes first.
    #[schema(required)]
    rank: Option<usize>,
    id: AccountId,
    name: String,
    guest: bool,
    bot: bool,
    /// Ranked wins, a rating, or in a solo game such as Minesweeper the best time in milliseconds.
    score: u64,
}

impl From<leaderboards::Standing> for Standing {
    fn from(leaderboards::Standing { rank, account, score }: leaderboards::Standing) -> Self {
        let Identity { id, name, guest, bot, .. } = account;
        Self { rank, id, name, guest, bot, score }
    }
}

/// Stands for the names of the registered kinds' leaderboards, which the document's builder fills in.
#[derive(ToSchema)]
struct LeaderboardName;

failures!(ShowFailures: Malformed, Unauthenticated, UnknownLeaderboard);

/// A leaderboard's top hundred
#[utoipa::path(get, path = "/api/v1/leaderboards/{name}", tag = "games", operation_id = "getLeaderboard", security((), ("token" = [])),
    params(("name" = LeaderboardName, Path), Paging),
    responses((status = 200, description = "Ten by default, best first", body = Leaderboard), ShowFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    reader: Option<Session>,
    name: Result<Path<String>, PathRejection>,
    Query(paging): Query<Paging>,
) -> Result<Json<Leaderboard>, Problem> {
    let name = name.map(|Path(name)| name).unwrap_or_default();
    let (skip, limit) = (paging.cursor()?.unwrap_or(0), paging.limit_or(STANDINGS_A_PAGE)?);
    let board = leaderboards::read(&service, &name, reader.as_ref(), skip, limit.get()).await?;
    Ok(Json(Leaderboard { page: Page::new(board.page), me: board.own.map(Standing::from) }))
}
