//! Extractors that refuse bad input with a problem document, where axum's own would send text.

use std::collections::BTreeMap;
use std::str::FromStr;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use super::problem::{Code, Problem};
use crate::json::{self, Invalid};
use crate::service::{AccountId, GameId, TournamentId};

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

/// The path's parameters. If they are not UTF-8 they are empty, and so name nothing.
pub(super) struct Segments<const N: usize>(pub [String; N]);

impl<S: Send + Sync, const N: usize> FromRequestParts<S> for Segments<N> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let found = Path::<Vec<String>>::from_request_parts(parts, state).await;
        let mut found = found.map(|Path(found)| found).unwrap_or_default().into_iter();
        Ok(Self(std::array::from_fn(|_| found.next().unwrap_or_default())))
    }
}

/// Reads each of these from the path's one parameter.
macro_rules! from_path {
    ($($id:ty),+) => {$(
        impl<S: Send + Sync> FromRequestParts<S> for $id {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
                let Segments([id]) = Segments::from_request_parts(parts, state).await?;
                Ok(id.parse()?)
            }
        }
    )+};
}
from_path!(AccountId, GameId, TournamentId);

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
            return Err(given_twice(name));
        }
        Ok(first)
    }

    /// The parameters as a struct, which names any that is wrong.
    fn read<T: DeserializeOwned>(&self) -> Result<T, Invalid> {
        let mut once_each = BTreeMap::new();
        for (name, value) in self.pairs() {
            if once_each.insert(name, value).is_some_and(|other| other != value) {
                return Err(given_twice(name));
            }
        }
        let encoded =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(once_each).finish();
        let reader =
            serde_urlencoded::Deserializer::new(form_urlencoded::parse(encoded.as_bytes()));
        serde_path_to_error::deserialize(reader).map_err(|error| {
            let (name, cause) = (error.path(), error.inner().to_string());
            Invalid(match cause.strip_prefix("unknown field") {
                Some(rest) => format!("unknown parameter{}", rest.replace("fields", "parameters")),
                // These are the standard library's words for a number that it cannot parse.
                None if ["digit", "target type", "integer"]
                    .iter()
                    .any(|word| cause.contains(word)) =>
                {
                    format!("{name} must be a whole number from 0")
                }
                None => format!("{name}: {cause}"),
            })
        })
    }

    pub(super) fn require(&self, name: &str) -> Result<&str, Invalid> {
        self.get(name)?.ok_or_else(|| Invalid(format!("the parameter {name} is missing")))
    }
}

fn given_twice(name: &str) -> Invalid {
    Invalid(format!("{name} is given twice, with different values"))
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

/// The query string, as a struct with `deny_unknown_fields`.
pub(super) struct Query<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Ok(Self(Params::from_request_parts(parts, state).await?.read()?))
    }
}

/// Reads a filter, for which a form sends "any" as an empty value.
pub(super) fn blank_as_none<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    reader: D,
) -> Result<Option<T>, D::Error> {
    let text = Some(String::deserialize(reader)?).filter(|text| !text.is_empty());
    text.map(|text| T::deserialize(text.into_deserializer())).transpose()
}

/// Refuses any query parameter, such as a field that belongs in the body.
pub(super) type NoQuery = Query<NoFields>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoFields {}
