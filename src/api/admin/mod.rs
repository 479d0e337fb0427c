//! The operator's routes, which exist only where there is an admin token.

mod accounts;
mod kinds;
mod stats;

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::auth::bearer_token;
use super::config::Switch;
use super::problem::{Code, Problem};
use super::{Api, HttpConfig};
use crate::scripts::MAX_SOURCE_BYTES;

pub fn api() -> Api {
    let routes = OpenApiRouter::new()
        .routes(routes!(stats::show))
        .routes(routes!(accounts::sign_in))
        .routes(routes!(accounts::search, accounts::create))
        .routes(routes!(accounts::change, accounts::delete))
        .routes(routes!(accounts::end_sessions))
        .routes(routes!(accounts::remove_score))
        .routes(routes!(kinds::list));
    Api::new(Switch::Admin, routes)
}

/// The routes that take a script, and so a larger body.
pub fn scripts_api() -> Api {
    let routes = OpenApiRouter::new().routes(routes!(kinds::install, kinds::withdraw));
    Api { max_body_bytes: MAX_SOURCE_BYTES, ..Api::new(Switch::Admin, routes) }
}

/// Proof that a request has the admin token.
struct Admin;

impl<S: Send + Sync> FromRequestParts<S> for Admin {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let token = parts.extensions.get::<Arc<HttpConfig>>().and_then(|c| c.admin_token.as_ref());
        match token.zip(bearer_token(&parts.headers)) {
            Some((token, given)) if token.is(&given) => Ok(Self),
            _ => Err(Problem::new(
                Code::Unauthenticated,
                "this needs the server's GRIDHALL_ADMIN_TOKEN as the bearer token",
            )),
        }
    }
}

/// Logs what the operator has done. It is a warning, since both hosts keep those by default.
macro_rules! log_action {
    ($action:literal, $($fields:tt)*) => {
        tracing::warn!(action = $action, $($fields)*, "admin action")
    };
}
use log_action;
