//! Reading JSON that a client wrote, with errors that name the field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// A JSON object whose fields are not yet checked.
pub type Object = Map<String, Value>;

/// How many of an object's fields are examined to find the one at fault.
const MAX_SUSPECTS: usize = 16;

/// Why a client's input cannot be used, in words that name the cause. It is a 400 with the code
/// `malformed`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    /// Refuses a number that is out of range.
    ///
    /// ```
    /// let refused = gridhall::Invalid::unless_within("width", 11, 2..=10).unwrap_err();
    /// assert_eq!(refused.to_string(), "width must be 2 to 10, not 11");
    /// ```
    pub fn unless_within<N: PartialOrd + Display>(
        name: &str,
        number: N,
        range: RangeInclusive<N>,
    ) -> Result<(), Self> {
        match (range.start(), range.end()) {
            _ if range.contains(&number) => Ok(()),
            (only, end) if only == end => Err(Self(format!("{name} must be {only}, not {number}"))),
            (least, most) => Err(Self(format!("{name} must be {least} to {most}, not {number}"))),
        }
    }

    /// A name that is not among the known ones.
    pub(crate) fn unknown<'k>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().map(|name| format!("`{name}`")).collect();
        let known = if known.is_empty() { "none".into() } else { known.join(", ") };
        Self(format!("unknown {what} `{name}`; the {what}s are {known}"))
    }
}

/// Reads a request body, which must be an object.
pub fn from_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Invalid> {
    // Windows editors put a byte order mark on saved files, and RFC 8259 lets us ignore it.
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii();
    // serde would also fill a struct from an array.
    if !body.starts_with(b"{") {
        return Err(Invalid("the body must be a JSON object".into()));
    }
    let mut reader = serde_json::Deserializer::from_slice(body);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(explain)?;
    reader.end().map_err(|error| Invalid(format!("the body is not valid JSON: {error}")))?;
    Ok(value)
}

/// Reads an object whose type was not known when the body was read.
pub fn from_object<T: DeserializeOwned>(object: &Object) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(object).map_err(explain)
}

/// Reads an enum that is tagged by one of its fields. serde cannot name a bad field of such an enum,
/// so the field is found as the one without which the error changes.
pub fn from_tagged<T: DeserializeOwned>(object: &Object) -> Result<T, Invalid> {
    from_object(object).map_err(|error: Invalid| {
        if !error.0.starts_with("invalid ") && !error.0.starts_with("unknown variant") {
            return error;
        }
        let is_at_fault = |name: &&String| {
            let mut rest = object.clone();
            rest.remove(*name);
            from_object::<T>(&rest).err().as_ref() != Some(&error)
        };
        match object.keys().filter(|name| *name != "type").take(MAX_SUSPECTS).find(is_at_fault) {
            Some(name) => Invalid(format!("{name}: {error}")),
            None => error,
        }
    })
}

/// A struct's fields as JSON.
pub fn to_object(value: &impl Serialize) -> Result<Object, Invalid> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(other) => Err(Invalid(format!("{other} should be an object"))),
        Err(error) => Err(Invalid(error.to_string())),
    }
}

/// A text that is the same for equal values, however their fields were ordered or spaced.
pub fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

fn explain(error: serde_path_to_error::Error<serde_json::Error>) -> Invalid {
    Invalid(if error.inner().is_data() {
        // serde names the Rust type that it wanted.
        ["usize", "u8", "u16", "u32", "u64"]
            .iter()
            .fold(error.to_string(), |text, kind| {
                text.replace(&format!("expected {kind}"), "expected a whole number from 0")
            })
            .replace("expected i64", "expected a whole number")
    } else {
        format!("the body is not valid JSON: {}", error.inner())
    })
}
