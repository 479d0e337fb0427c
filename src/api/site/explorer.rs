//! `/docs`: Swagger UI, served from the binary.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use utoipa_swagger_ui::Config;

use crate::api::problem::Problem;

/// Our own page, because Swagger's needs a trailing slash to find its files.
const PAGE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gridhall API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<nav class="swagger-ui"><p class="wrapper"><a href="/">← Back to the games</a></p></nav>
<div id="swagger-ui"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/swagger-ui-standalone-preset.js"></script>
<script src="/docs/swagger-initializer.js"></script>
</html>
"#;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

pub(super) fn routes() -> Router {
    let page = get(async || ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(PAGE)));
    Router::new()
        .route("/docs", page.clone())
        .route("/docs/", page)
        .route("/docs/{file}", get(file))
}

async fn file(name: Result<Path<String>, axum::extract::rejection::PathRejection>) -> Response {
    // By default it would send the document's address to a validator on another host.
    let config = Config::from("/openapi.json")
        .validator_url("none")
        .use_base_layout()
        .try_it_out_enabled(true);
    let name = name.ok().filter(|Path(name)| PAGE.contains(&format!("\"/docs/{name}\"")));
    let file = name.and_then(|name| utoipa_swagger_ui::serve(&name, Arc::new(config)).ok()?);
    let Some(file) = file else {
        return Problem::unknown_route().into_response();
    };
    // Only for a day, since a new release of Swagger UI has the same names.
    let headers = [
        (header::CONTENT_TYPE, file.content_type.as_str()),
        (header::CACHE_CONTROL, "public, max-age=86400"),
    ];
    // Whatever the request says: every browser takes gzip, and nobody else should cost us 1.5 MB.
    let encoding = file.gzpipped.then_some([(header::CONTENT_ENCODING, "gzip")]);
    (headers, encoding, file.bytes).into_response()
}
