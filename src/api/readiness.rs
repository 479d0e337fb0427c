//! The probe that touches the store.

use axum::extract::State;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Api;
use super::failures::failures;
use super::problem::Problem;
use crate::api::config::Switch;
use crate::service::Service;

pub fn api() -> Api {
    Api::new(Switch::Always, OpenApiRouter::new().routes(routes!(ready)))
}

failures!(ReadyFailures:);

/// Whether the store answers
#[utoipa::path(get, path = "/readyz", tag = "server", responses(
    (status = 200, description = "It does", body = String, example = "ok"),
    ReadyFailures,
))]
async fn ready(State(service): State<Service>) -> Result<&'static str, Problem> {
    service.check_store().await?;
    Ok("ok")
}
