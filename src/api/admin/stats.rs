//! Counts of what the store holds.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::Admin;
use crate::api::extract::NoQuery;
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::service::Service;
use crate::service::upkeep::census::{self, Counts};
use crate::time::Time;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({
    "accounts": 31, "guests": 0, "bots": 30, "banned": 0, "activeThisWeek": 31, "games": 870, "unfinishedGames": 0,
    "gamesByKind": {"tictactoe": 870}, "classicGames": 0, "tournaments": 1, "bytes": 19_400_000,
    "countedAt": "2026-03-14T09:26:53.589Z", "counting": false,
})))]
pub(super) struct Stats {
    #[serde(flatten)]
    counts: Counts,
    /// When these counts were begun. It is null while the first are unfinished, and so are too low.
    #[schema(required)]
    counted_at: Option<Time>,
    /// Whether newer counts are under way. Ask again for them.
    counting: bool,
}

failures!(StatsFailures: Malformed, Unauthenticated);

/// Count the accounts and games
///
/// This reads the whole store. One that is too large for a request is counted over several.
#[utoipa::path(get, path = "/api/v1/admin/stats", tag = "admin", operation_id = "getStats", security(("token" = [])),
    responses((status = 200, description = "The counts", body = Stats), StatsFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    _: Admin,
    _: NoQuery,
) -> Result<Json<Stats>, Problem> {
    let state = census::count(&service).await?;
    let (counted_at, counting) =
        (state.latest.as_ref().map(|own| own.at), state.under_way.is_some());
    let counts = state.latest.or(state.under_way).map(|own| own.counts).unwrap_or_default();
    Ok(Json(Stats { counts, counted_at, counting }))
}
