//! What every API request passes on its way in and out, whatever its protocol.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::{BodyExt, LengthLimitError, Limited};

use super::problem::{Code, Problem};
use super::{Edge, ErrorShape};
use crate::time::millis;

pub const MAX_BODY_BYTES: usize = 64 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub(super) struct Gate {
    edge: Arc<Edge>,
    error_shape: ErrorShape,
}

impl Gate {
    pub(super) fn new(edge: &Edge, error_shape: ErrorShape) -> Self {
        Self { edge: Arc::new(edge.clone()), error_shape }
    }

    async fn inspect(&self, mut request: Request) -> Result<Request, Problem> {
        if !self.edge.origins.admit(request.headers()) {
            let detail = "this server takes requests from local pages, and from origins named with --allow-origin";
            return Err(Problem::new(Code::ForeignOrigin, detail));
        }
        request.extensions_mut().insert(self.edge.clone());
        if request.body().is_end_stream() {
            return Ok(request);
        }
        let (parts, body) = request.into_parts();
        Ok(Request::from_parts(parts, read_whole(body).await?))
    }
}

pub(super) async fn admit(
    State(gate): State<Gate>,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Response {
    let (started, method) = (Instant::now(), request.method().clone());
    let mut response = match gate.inspect(request).await {
        Ok(request) => next.run(request).await,
        Err(problem) => (gate.error_shape)(problem),
    };
    let headers = response.headers_mut();
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // The route's pattern, never its path or query: those hold ids and secrets.
    let (route, status) = (route.as_str(), response.status().as_u16());
    tracing::info!(%method, route, status, ms = millis(started.elapsed()), "request");
    response
}

/// Reads the body here, so that the limits also hold on routes that ignore theirs.
async fn read_whole(body: Body) -> Result<Body, Problem> {
    let too_large =
        || Problem::new(Code::BodyTooLarge, format!("a body has at most {MAX_BODY_BYTES} bytes"));
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(BODY_TIMEOUT, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes().into()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(Problem::new(Code::Malformed, "the body was cut short")),
        Err(_) => Err(Problem::new(Code::RequestTimeout, "the body took too long to arrive")),
    }
}
