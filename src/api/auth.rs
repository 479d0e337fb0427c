//! Authentication, as an extractor. A use case that needs a session cannot be called without it.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::header;
use axum::http::request::Parts;

use super::problem::Problem;
use super::source::source;
use crate::service::accounts::{self, Session};
use crate::service::{Error, Service};

/// `None` with no bearer token. A dead token is refused even where none is needed, since its
/// sender would otherwise be treated as a stranger without knowing it.
impl OptionalFromRequestParts<Service> for Session {
    type Rejection = Problem;

    async fn from_request_parts(
        parts: &mut Parts,
        service: &Service,
    ) -> Result<Option<Self>, Problem> {
        let Some(value) = parts.headers.get(header::AUTHORIZATION) else { return Ok(None) };
        let value = String::from_utf8_lossy(value.as_bytes());
        let (scheme, token) = value.trim().split_once(' ').unwrap_or((&value, ""));
        // Any other scheme is meant for a proxy in front of us.
        if !scheme.eq_ignore_ascii_case("bearer") {
            return Ok(None);
        }
        Ok(Some(accounts::authenticate(service, token.trim(), source(parts)).await?))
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
