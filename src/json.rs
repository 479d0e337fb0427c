//! Reading JSON that a client wrote, with errors that name the field.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// A JSON object whose fields are not yet checked.
pub type Object = Map<String, Value>;

/// Why a client's input cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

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

/// A text that is the same for equal values, however their fields were ordered or spaced.
pub fn canonical(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

fn explain(error: serde_path_to_error::Error<serde_json::Error>) -> Invalid {
    Invalid(if error.inner().is_data() {
        // serde names the Rust type that it wanted.
        ["usize", "u32", "u64"]
            .iter()
            .fold(error.to_string(), |text, kind| {
                text.replace(&format!("expected {kind}"), "expected a whole number from 0")
            })
            .replace("expected i64", "expected a whole number")
    } else {
        format!("the body is not valid JSON: {}", error.inner())
    })
}
