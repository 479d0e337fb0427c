//! Extractors that refuse bad input with a problem document, where axum's own would send text.

use std::str::FromStr;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::problem::{Code, Problem};
use crate::json::{self, Invalid};
use crate::service::{Error, GameId};

/// A JSON object, whatever the content type says: `curl -d` calls everything a form.
pub(super) struct JsonBody<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        Ok(Self(json::from_body(&read_body(request, state).await?)?))
    }
}

/// Refuses any field in a body, where a route would otherwise ignore it in silence.
pub(super) struct NoBody;

impl<S: Send + Sync> FromRequest<S> for NoBody {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct NoFields {}

        let body = read_body(request, state).await?;
        if !body.trim_ascii().is_empty() {
            json::from_body::<NoFields>(&body)?;
        }
        Ok(Self)
    }
}

async fn read_body(request: Request, state: &(impl Send + Sync)) -> Result<Bytes, Problem> {
    let body = Bytes::from_request(request, state).await;
    body.map_err(|rejection| Problem::new(Code::Malformed, rejection.body_text()))
}

/// The path's one parameter, as a game's id.
impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let id = Path::<String>::from_request_parts(parts, state).await;
        Ok(id.map_err(|_| Error::UnknownGame)?.parse()?)
    }
}

/// The names and values of a query string or a form.
#[derive(Debug, Default)]
pub(super) struct Params(Vec<(String, String)>);

impl Params {
    pub(super) fn parse(encoded: &[u8]) -> Result<Self, Invalid> {
        // The form parser would replace bad bytes, and so make two different ids the same.
        percent_encoding::percent_decode(encoded)
            .decode_utf8()
            .map_err(|_| Invalid("the parameters are not UTF-8".into()))?;
        Ok(Self(form_urlencoded::parse(encoded).into_owned().collect()))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value under a name, which may be repeated only with the same value.
    pub(super) fn get(&self, name: &str) -> Result<Option<&str>, Invalid> {
        let mut values = self.pairs().filter(|(given, _)| *given == name).map(|(_, value)| value);
        let first = values.next();
        if values.any(|other| Some(other) != first) {
            return Err(Invalid(format!("{name} is given twice, with different values")));
        }
        Ok(first)
    }

    /// The value under a name, read as a `T`. `wanted` describes one, for the error.
    pub(super) fn parsed<T: FromStr>(
        &self,
        name: &str,
        wanted: &str,
    ) -> Result<Option<T>, Invalid> {
        let parse =
            |text: &str| text.parse().map_err(|_| Invalid(format!("{name} must be {wanted}")));
        self.get(name)?.map(parse).transpose()
    }

    /// Refuses a misspelt name, which would otherwise be ignored in silence.
    pub(super) fn allow_only(&self, names: &[&str]) -> Result<(), Invalid> {
        match self.pairs().find(|(name, _)| !names.contains(name)) {
            Some((name, _)) => {
                let known = if names.is_empty() { "none".into() } else { names.join(", ") };
                Err(Invalid(format!(
                    "unknown parameter `{name}`; this route's query takes {known}"
                )))
            }
            None => Ok(()),
        }
    }

    pub(super) fn require(&self, name: &str) -> Result<&str, Invalid> {
        self.get(name)?.ok_or_else(|| Invalid(format!("the parameter {name} is missing")))
    }
}

impl FromStr for Params {
    type Err = Invalid;

    fn from_str(encoded: &str) -> Result<Self, Invalid> {
        Self::parse(encoded.as_bytes())
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Params {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(parts.uri.query().unwrap_or_default().parse()?)
    }
}

/// Refuses any query parameter, such as a field that belongs in the body.
pub(super) struct NoQuery;

impl<S: Send + Sync> FromRequestParts<S> for NoQuery {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Params::from_request_parts(parts, state).await?.allow_only(&[])?;
        Ok(Self)
    }
}
