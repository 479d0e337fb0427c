//! The web page and its files, embedded in the binary.

use axum::Router;
use axum::response::{Html, IntoResponse, Response};

/// The page at `/`.
pub(super) fn index() -> Response {
    Html(include_str!("../../../web/index.html")).into_response()
}

/// The files that it loads, under `/assets/`.
pub(super) fn assets() -> Router {
    Router::new()
}
