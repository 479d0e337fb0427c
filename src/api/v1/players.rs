//! Profiles, and blocking.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::examples;
use super::paging::{Page, Paging};
use crate::api::extract::{NoBody, NoQuery, Query};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::rules::{Rating, hundredths};
use crate::service::accounts::{self, Account, Identity, Session, Totals};
use crate::service::{AccountId, Listing, Service, kinds, matches};

#[derive(Serialize, ToSchema)]
#[schema(examples(examples::profile))]
pub(super) struct Profile {
    #[serde(flatten)]
    account: Identity,
    /// For each kind of game.
    totals: BTreeMap<String, Totals>,
    /// For each pool in which it has played.
    ratings: BTreeMap<String, PoolRating>,
}

/// A Glicko-2 rating.
#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
struct PoolRating {
    rating: f64,
    /// How uncertain it is. It falls with games, and grows with idle days.
    deviation: f64,
    /// Whether the deviation is 110 or more.
    provisional: bool,
    games: u32,
}

impl From<Rating> for PoolRating {
    fn from(own: Rating) -> Self {
        let (rating, deviation) = (hundredths(own.rating), hundredths(own.deviation));
        Self { rating, deviation, provisional: own.is_provisional(), games: own.games }
    }
}

pub(super) async fn profile(
    service: &Service,
    account: &Account,
) -> Result<Json<Profile>, Problem> {
    let totals = account.totals(&kinds::offered(service).await?);
    let ratings = account.ratings(service).map(|(pool, own)| (pool.into(), own.into())).collect();
    Ok(Json(Profile { account: account.identity(), totals, ratings }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct FindQuery {
    /// As it is typed to sign in. A guest is found only by its id.
    name: String,
}

failures!(ProfileFailures: Malformed, UnknownPlayer);
failures!(BlockFailures: Malformed, OverAllowance, Unauthenticated, UnknownPlayer, TooManyBlocks);
failures!(UnblockFailures: Malformed, Unauthenticated, UnknownPlayer);
failures!(BlocksFailures: Malformed, Unauthenticated);

/// A player's profile
#[utoipa::path(get, path = "/api/v1/players/{id}", tag = "accounts", operation_id = "getPlayer",
    params(("id" = AccountId, Path)),
    responses((status = 200, description = "The profile", body = Profile), ProfileFailures),
)]
pub(super) async fn show(
    State(service): State<Service>,
    _: NoQuery,
    id: AccountId,
) -> Result<Json<Profile>, Problem> {
    profile(&service, &accounts::find_by_id(&service, id).await?).await
}

/// Find a player by name
#[utoipa::path(get, path = "/api/v1/players", tag = "accounts", operation_id = "findPlayer",
    params(FindQuery),
    responses((status = 200, description = "The profile", body = Profile), ProfileFailures),
)]
pub(super) async fn find(
    State(service): State<Service>,
    Query(FindQuery { name }): Query<FindQuery>,
) -> Result<Json<Profile>, Problem> {
    profile(&service, &accounts::find(&service, &name).await?).await
}

/// The accounts that you have blocked
#[utoipa::path(get, path = "/api/v1/me/blocks", tag = "accounts", operation_id = "listBlocks", security(("token" = [])),
    params(Paging),
    responses((status = 200, description = "All of them by default, the latest first", body = inline(Page<Identity>), example = examples::blocks), BlocksFailures),
)]
pub(super) async fn blocks(
    State(service): State<Service>,
    session: Session,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Identity>>, Problem> {
    let (skip, limit) = (paging.cursor()?.unwrap_or(0), paging.limit_or(NonZeroUsize::MAX)?.get());
    let mut rest = accounts::blocked(&service, &session).await?.into_iter().skip(skip);
    let items: Vec<_> = rest.by_ref().take(limit).collect();
    Ok(Json(Page::new(Listing { next: rest.next().map(|_| skip + limit), items })))
}

/// Refuse an account's invitations
///
/// Those that are open are declined.
#[utoipa::path(put, path = "/api/v1/me/blocks/{id}", tag = "accounts", operation_id = "block", security(("token" = [])),
    params(("id" = AccountId, Path)),
    responses((status = 204, description = "It is blocked"), BlockFailures),
)]
pub(super) async fn block(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: AccountId,
    _: NoBody,
) -> Result<StatusCode, Problem> {
    matches::block(&service, &session, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Take an account's invitations again
#[utoipa::path(delete, path = "/api/v1/me/blocks/{id}", tag = "accounts", operation_id = "unblock", security(("token" = [])),
    params(("id" = AccountId, Path)),
    responses((status = 204, description = "It is not blocked"), UnblockFailures),
)]
pub(super) async fn unblock(
    State(service): State<Service>,
    session: Session,
    _: NoQuery,
    id: AccountId,
) -> Result<StatusCode, Problem> {
    accounts::unblock(&service, &session, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
