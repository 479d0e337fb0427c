//! The native API.

mod accounts;
mod examples;
mod game;
mod games;
mod history;
mod kinds;
mod leaderboards;
mod lists;
mod moves;
mod paging;
mod players;
pub(super) mod schemas;
mod server;
mod tournaments;

use axum::extract::OptionalFromRequestParts;
use axum::http::request::Parts;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(super) use self::accounts::{NewSession, created};
pub(super) use self::game::Game;
pub(super) use self::kinds::KindInfo;
pub(super) use self::paging::{Page, Paging};
use super::Api;
use super::problem::Problem;
use crate::api::config::Switch;
use crate::service::IdempotencyKey;

pub fn api() -> Api {
    let routes = OpenApiRouter::new()
        .routes(routes!(accounts::sign_up))
        .routes(routes!(accounts::sign_in))
        .routes(routes!(accounts::sign_out))
        .routes(routes!(accounts::me, accounts::delete))
        .routes(routes!(accounts::change_credentials))
        .routes(routes!(players::show))
        .routes(routes!(players::find))
        .routes(routes!(players::blocks))
        .routes(routes!(players::block, players::unblock))
        .routes(routes!(lists::games))
        .routes(routes!(lists::turns))
        .routes(routes!(server::show))
        .routes(routes!(kinds::list))
        .routes(routes!(games::create, lists::lobby))
        .routes(routes!(games::show))
        .routes(routes!(games::join))
        .routes(routes!(games::decline))
        .routes(routes!(games::rematch))
        .routes(routes!(moves::play, history::moves))
        .routes(routes!(moves::hint))
        .routes(routes!(leaderboards::show))
        .merge(tournaments::routes());
    Api::new(Switch::Always, routes)
}

/// The OpenAPI entry of the header that an [`IdempotencyKey`] is read from.
#[derive(IntoParams)]
#[into_params(names("Idempotency-Key"), parameter_in = Header)]
#[expect(dead_code, reason = "it only describes the header")]
struct IdempotencyHeader(
    /// Makes a retry safe. For a day, the same key and request give the first status and the game
    /// or tournament as it is now, with no second effect.
    #[param(min_length = 1, max_length = 255, nullable = false)]
    Option<String>,
);

impl<S: Send + Sync> OptionalFromRequestParts<S> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>, Problem> {
        Ok(parts.headers.get("idempotency-key").map(|key| Self::new(key.as_bytes())).transpose()?)
    }
}
