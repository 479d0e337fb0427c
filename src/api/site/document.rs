//! The OpenAPI document, gathered from the handlers.

use std::sync::{Arc, LazyLock};

use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{Modify, OpenApi};

use super::liveness;
use crate::api::problem::Problem;
use crate::api::{Edge, oracle, stateful_apis};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "gridhall",
        description = "A server for turn-based grid games: tic-tac-toe and Minesweeper."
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

/// The document for the protocols that are switched on.
pub fn openapi(edge: &Edge) -> utoipa::openapi::OpenApi {
    let stateful = stateful_apis().filter_map(|api| api.document(edge));
    let stateless = [oracle::api(), liveness()].into_iter().filter_map(|api| api.document(edge));
    stateful.chain(stateless).fold(Preamble::openapi(), utoipa::openapi::OpenApi::merge_from)
}

pub(super) fn routes(edge: &Edge) -> Router {
    let edge = edge.clone();
    // Made when first asked for, so that it costs a cold start nothing.
    let document = Arc::new(LazyLock::new(move || openapi(&edge)));
    Router::new().route("/openapi.json", get(async move || Json(&**document).into_response()))
}
