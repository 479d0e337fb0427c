//! The OpenAPI document, gathered from the handlers.

use std::sync::{Arc, LazyLock};

use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{Modify, OpenApi};

use super::liveness;
use crate::api::classic::oracle;
use crate::api::problem::Problem;
use crate::api::{HttpConfig, stateful_apis, v1};
use crate::rules::Games;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "gridhall",
        description = "A server for turn-based games."
    ),
    tags(
        (name = "accounts", description = "The native API: accounts, guests and sessions"),
        (name = "games", description = "The native API: every kind of game"),
        (name = "noughts", description = "A classic protocol: 3×3 between named players"),
        (name = "oracle", description = "A classic protocol: the perfect move for a board"),
        (name = "deathmatch", description = "A classic protocol: tic-tac-toe with sliding pieces"),
        (name = "minesweeper", description = "A classic protocol: Minesweeper as REST resources"),
        (name = "referee", description = "A classic protocol: proof that a bot cannot lose"),
        (name = "server", description = "Probes"),
    ),
    components(schemas(Problem)),
    modifiers(&BearerTokens)
)]
struct Preamble;

struct BearerTokens;

impl Modify for BearerTokens {
    fn modify(&self, document: &mut utoipa::openapi::OpenApi) {
        let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        document.components.get_or_insert_default().add_security_scheme("token", scheme);
    }
}

/// The document for the protocols that are switched on, and the games that are registered.
fn openapi(config: &HttpConfig, games: &Games) -> Value {
    let stateful = stateful_apis().filter_map(|api| api.document(config));
    let stateless = [oracle::api(), liveness()].into_iter().filter_map(|api| api.document(config));
    let mut preamble = Preamble::openapi();
    // A classic protocol's tag is its name.
    preamble.tags.get_or_insert_default().retain(|tag| config.serves(tag.name.parse().ok()));
    let mut document =
        json!(stateful.chain(stateless).fold(preamble, utoipa::openapi::OpenApi::merge_from));
    v1::schemas::add_games(&mut document, games);
    document
}

pub(super) fn routes(config: &HttpConfig, games: &Games) -> Router {
    let (config, games) = (config.clone(), games.clone());
    // Made when first asked for, so that it costs a cold start nothing.
    let document = Arc::new(LazyLock::new(move || openapi(&config, &games)));
    Router::new().route("/openapi.json", get(async move || Json(&**document).into_response()))
}
