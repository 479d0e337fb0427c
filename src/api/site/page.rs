//! The web page and its files, embedded in the binary.

use axum::Router;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use rust_embed::Embed;

use crate::api::problem::Problem;

/// The page may load its own files and call its own server, and can turn no string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

// Files are served under their paths in the repository, so that relative imports need no rewriting.
// build.rs names the same folders.

#[derive(Embed)]
#[folder = "web"]
#[prefix = "web/"]
#[include = "*.{js,css,svg}"]
struct PageFiles;

#[derive(Embed)]
#[folder = "clients/js/src"]
#[prefix = "clients/js/src/"]
#[include = "*.{js,css,svg}"]
struct ClientFiles;

/// The page at `/`.
pub(super) fn index() -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, Html(include_str!("../../../web/index.html"))).into_response()
}

/// The files that it loads, under `/assets/`.
pub(super) fn assets() -> Router {
    Router::new().route("/assets/{*path}", get(asset))
}

/// Browsers ask again on every visit, so that they never mix the modules of two releases.
async fn asset(
    path: Result<Path<String>, PathRejection>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let Path(path) = path.map_err(|_| Problem::unknown_route())?;
    let file = PageFiles::get(&path).or_else(|| ClientFiles::get(&path));
    let file = file.ok_or_else(Problem::unknown_route)?;
    let tag = format!("\"{}\"", hex::encode(file.metadata.sha256_hash()));
    // The header is a list, in which a proxy that compresses may have marked our tag as weak.
    let known = request.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    let caching = [(header::ETAG, tag.as_str()), (header::CACHE_CONTROL, "no-cache")];
    if known.is_some_and(|tags| tags.contains(&tag)) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    let content =
        [(header::CONTENT_TYPE, media_type(&path)), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    Ok((caching, content, file.data).into_response())
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
