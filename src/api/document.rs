//! The OpenAPI document, gathered from the handlers.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use parking_lot::Mutex;
use serde_json::{Value, json};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::{Modify, OpenApi};

use super::classic::oracle;
use super::config::Switch;
use super::problem::Problem;
use super::site::liveness;
use super::{HttpConfig, stateful_apis, v1, wrong_method};
use crate::rules::Games;
use crate::service::{Service, kinds};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "gridhall",
        description = "A server for turn-based games. To play one from this page:\n\n\
            1. Send `POST /api/v1/accounts` as it is filled in. That makes a guest.\n\
            2. Copy the `token` of its reply, press **Authorize**, and paste it there.\n\
            3. Send `POST /api/v1/games`, and copy the `id` of its reply.\n\
            4. Paste that as the `id` of `POST /api/v1/games/{id}/moves`, and send it."
    ),
    tags(
        (name = "accounts", description = "The native API: accounts, guests and sessions"),
        (name = "games", description = "The native API: every kind of game"),
        (name = "tournaments", description = "The native API: round robins and Swiss tournaments"),
        (name = "admin", description = "The native API: for the operator, with the admin token"),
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
        let origin =
            "The `token` in the reply to `POST /api/v1/accounts` or `POST /api/v1/sessions`.";
        let bearer = Http::builder().scheme(HttpAuthScheme::Bearer).description(Some(origin));
        let scheme = SecurityScheme::Http(bearer.build());
        document.components.get_or_insert_default().add_security_scheme("token", scheme);
    }
}

/// The document for the protocols that are switched on, and the games that are on offer.
fn openapi(config: &HttpConfig, games: &Games) -> Value {
    let stateful = stateful_apis().filter_map(|api| api.document(config));
    let stateless = [oracle::api(), liveness()].into_iter().filter_map(|api| api.document(config));
    let mut preamble = Preamble::openapi();
    // A classic protocol's tag is its name.
    preamble.tags.get_or_insert_default().retain(|tag| match &*tag.name {
        "admin" => config.is_on(Switch::Admin),
        name => name.parse().ok().is_none_or(|protocol| config.serves(protocol)),
    });
    let mut document =
        json!(stateful.chain(stateless).fold(preamble, utoipa::openapi::OpenApi::merge_from));
    v1::schemas::add_games(&mut document, games);
    document
}

/// The last document that was made, and the hashes of the scripts that it describes.
type Latest = Mutex<Option<(Vec<Arc<str>>, Bytes)>>;

/// The route, ready to serve. It needs the store, which says what scripts are installed.
pub fn mount(service: &Service, config: &HttpConfig) -> Router {
    let state = Arc::new((service.clone(), config.clone(), Latest::default()));
    Router::new()
        .route("/openapi.json", get(serve).with_state(state))
        .method_not_allowed_fallback(async |method| wrong_method(&method))
}

async fn serve(
    State(state): State<Arc<(Service, HttpConfig, Latest)>>,
) -> Result<Response, Problem> {
    let (service, config, latest) = &*state;
    let games = kinds::offered(service).await?;
    let hashes =
        games.kinds().filter_map(|kind| Some(kind.script.as_ref()?.hash.clone())).collect();
    let mut latest = latest.lock();
    latest.take_if(|(described, _)| *described != hashes);
    let (_, text) =
        latest.get_or_insert_with(|| (hashes, openapi(config, &games).to_string().into()));
    Ok(([(header::CONTENT_TYPE, "application/json")], text.clone()).into_response())
}
