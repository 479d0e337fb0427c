//! What every API request passes on its way in and out, whatever its protocol.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::FutureExt;

use super::problem::Problem;
use super::source::Sender;
use super::{ErrorShape, HttpConfig, bodies};
use crate::service::{Error, Service};
use crate::time::millis;

#[derive(Clone)]
pub(super) struct Settings {
    pub(super) config: Arc<HttpConfig>,
    pub(super) error_shape: ErrorShape,
    pub(super) max_body_bytes: usize,
    /// The service, if what a request adds to its store counts against an allowance.
    pub(super) charging: Option<Service>,
}

pub(super) async fn handle(
    State(settings): State<Settings>,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    let error_shape = settings.error_shape;
    let mut response = pass(settings, request, next).await.unwrap_or_else(error_shape);
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    record(&method, route.as_str(), response.status().as_u16(), started.elapsed());
    response
}

async fn pass(
    Settings { config, max_body_bytes, charging, .. }: Settings,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    config.origins.admit(request.headers())?;
    let sender = Sender::of(&request, &config);
    request.extensions_mut().insert(sender);
    request.extensions_mut().insert(config);
    if !request.body().is_end_stream() {
        let body = std::mem::take(request.body_mut());
        *request.body_mut() = bodies::receive(body, max_body_bytes).await?;
    }
    // A game's rules are anyone's code. The panic's own message is logged by the host.
    let handling = AssertUnwindSafe(next.run(request)).catch_unwind();
    let response = match charging {
        Some(service) => service.charge_to(sender.payer, handling).await,
        None => handling.await,
    };
    let (head, body) =
        response.map_err(|_| Error::Internal("a handler panicked".into()))?.into_parts();
    Ok(Response::from_parts(head, bodies::send(body).await?))
}

/// `route` is the pattern, and never the path or the query, which hold ids and secrets.
fn record(method: &Method, route: &str, status: u16, took: Duration) {
    // A client can make up methods, and each would be a series of its own.
    let method = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"]
        .into_iter()
        .find(|known| method == known)
        .unwrap_or("other");
    tracing::info!(method, route, status, ms = millis(took), "request");
    metrics::counter!("gridhall_requests_total", "method" => method, "route" => route.to_owned(), "status" => status.to_string()).increment(1);
    metrics::histogram!("gridhall_request_seconds", "method" => method, "route" => route.to_owned()).record(took);
}
