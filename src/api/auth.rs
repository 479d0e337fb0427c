//! Authentication, as an extractor. A use case that needs a session cannot be called without it.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

use super::problem::Problem;
use super::source::source;
use crate::service::accounts::{self, Session};
use crate::service::{Error, Service};

pub(super) fn bearer_token(headers: &HeaderMap) -> Option<String> {
    let value = String::from_utf8_lossy(headers.get(header::AUTHORIZATION)?.as_bytes());
    let (scheme, token) = value.trim().split_once(' ').unwrap_or((&value, ""));
    // Any other scheme is meant for a proxy in front of us.
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().into())
}

/// `None` with no bearer token. A dead token is refused even where none is needed, since its
/// sender would otherwise be treated as a stranger without knowing it.
impl OptionalFromRequestParts<Service> for Session {
    type Rejection = Problem;

    async fn from_request_parts(
        parts: &mut Parts,
        service: &Service,
    ) -> Result<Option<Self>, Problem> {
        let Some(token) = bearer_token(&parts.headers) else { return Ok(None) };
        Ok(Some(accounts::authenticate(service, &token, source(parts)).await?))
    }
}

impl FromRequestParts<Service> for Session {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self, Problem> {
        let session =
            <Self as OptionalFromRequestParts<_>>::from_request_parts(parts, service).await?;
        Ok(session.ok_or(Error::Unauthenticated)?)
    }
}
