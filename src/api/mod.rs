//! The HTTP handlers, which know nothing of their host. Each parses a request, calls one use case
//! and shapes the reply, and is declared together with its OpenAPI entry.
//!
//! A host picks [`Api`]s, mounts them, and hands the result to [`finish`]. The binary takes them
//! all, as [`app`] does; a Lambda function takes one.

pub mod admin;
mod auth;
mod bodies;
pub mod classic;
mod config;
pub mod document;
mod extract;
mod failures;
mod hosts;
mod middleware;
mod origins;
mod problem;
pub mod readiness;
pub mod site;
pub mod socket;
mod source;
pub mod v1;
mod webhook;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use tower_http::cors::{AllowHeaders, Any, CorsLayer};
use utoipa::openapi::OpenApi;
use utoipa_axum::router::OpenApiRouter;

pub use self::bodies::MAX_BODY_BYTES;
use self::classic::{deathmatch, minesweeper, noughts, referee};
use self::config::Switch;
pub use self::config::{AdminToken, HttpConfig, LONGEST_WAIT, Protocol, SignUp};
pub use self::hosts::guard_hosts;
pub use self::origins::{Origin, Origins};
use self::problem::{Code, Problem};
pub use self::source::Peer;
pub use self::webhook::Webhook;
use crate::service::sockets::Updates;
use crate::service::{Error, Service};

/// How a protocol writes its errors.
type ErrorShape = fn(Problem) -> Response;

/// Routes that belong together, with their documentation. They need a state `S` to be served.
pub struct Api<S = Service> {
    switch: Switch,
    routes: OpenApiRouter<S>,
    error_shape: ErrorShape,
    max_body_bytes: usize,
}

/// What the routes of an [`Api`] are served with.
pub trait ApiState: Clone + Send + Sync + 'static {
    /// The service, if the routes can add to its store.
    fn service(&self) -> Option<Service> {
        None
    }
}

impl ApiState for () {}

impl ApiState for Updates {}

impl ApiState for Service {
    fn service(&self) -> Option<Service> {
        Some(self.clone())
    }
}

impl<S: ApiState> Api<S> {
    /// Routes whose errors are problem documents.
    fn new(switch: Switch, routes: OpenApiRouter<S>) -> Self {
        Self { switch, routes, error_shape: Problem::into_response, max_body_bytes: MAX_BODY_BYTES }
    }

    /// The routes, ready to serve; none if they are switched off.
    pub fn mount(self, state: S, config: &HttpConfig) -> Router {
        if !config.is_on(self.switch) {
            return Router::new();
        }
        let Self { routes, error_shape, max_body_bytes, switch } = self;
        // The operator has no allowance.
        let charging = state.service().filter(|_| !matches!(switch, Switch::Admin));
        let config = Arc::new(config.clone());
        Router::from(routes)
            .method_not_allowed_fallback(
                move |method| async move { error_shape(wrong_method(&method)) },
            )
            .route_layer(from_fn_with_state(
                middleware::Settings { config, error_shape, max_body_bytes, charging },
                middleware::handle,
            ))
            .with_state(state)
    }

    fn document(self, config: &HttpConfig) -> Option<OpenApi> {
        config.is_on(self.switch).then(|| self.routes.into_openapi())
    }
}

/// Every API that uses the store.
fn stateful_apis() -> impl Iterator<Item = Api> {
    [
        v1::api(),
        admin::api(),
        admin::scripts_api(),
        noughts::api(),
        deathmatch::api(),
        minesweeper::api(),
        referee::api(),
        readiness::api(),
    ]
    .into_iter()
}

/// The whole application, for a process that holds its own sockets.
#[cfg(feature = "cli")]
pub fn app(service: &Service, config: &HttpConfig) -> Router {
    let mounted = stateful_apis().map(|api| api.mount(service.clone(), config));
    let sockets = socket::api().mount(Updates::new(service), config);
    let rest = site::mount(config).merge(document::mount(service, config)).merge(sockets);
    guard_hosts(finish(mounted.fold(rest, Router::merge)), &config.origins)
}

/// Adds what is the same on every host: the reply to an unknown route, and CORS.
pub fn finish(router: Router) -> Router {
    // Nothing uses cookies, so another site's page can do no more than any other client.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::LOCATION, header::RETRY_AFTER])
        .max_age(std::time::Duration::from_secs(7200));
    router.fallback(async || Problem::unknown_route()).layer(cors)
}

/// The problem document for a host that has no room even to read a request.
pub fn overloaded_body() -> String {
    serde_json::json!(Problem::from(Error::Busy)).to_string()
}

fn wrong_method(method: &Method) -> Problem {
    Problem::new(Code::MethodNotAllowed, format!("this route does not take {method}"))
}
