//! A request's named values, wherever its client put them.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::api::extract::Params;
use crate::json::{self, Invalid};

/// The fields of the query and of the body together. A name may come more than once.
pub(super) struct Fields(Vec<(String, Value)>);

impl Fields {
    /// The body is JSON, a form, or empty. It decides which, and not the content type, since
    /// `curl -d` calls everything a form.
    pub(super) fn parse(query: Option<&str>, body: &[u8]) -> Result<Self, Invalid> {
        let body = body.trim_ascii();
        let is_form = body.is_empty()
            || (body.contains(&b'=') && !body.iter().any(|byte| matches!(byte, b'{' | b'\n')));
        let mut fields = if is_form { Self::from_form(body)? } else { json::from_body(body)? };
        fields.0.extend(Self::from_form(query.unwrap_or_default().as_bytes())?.0);
        Ok(fields)
    }

    fn from_form(encoded: &[u8]) -> Result<Self, Invalid> {
        let form = Params::parse(encoded)?;
        Ok(Self(form.pairs().map(|(name, value)| (name.into(), value.into())).collect()))
    }

    /// The one value under a name, in any case. `wanted` describes what `read` takes.
    pub(super) fn get<T: PartialEq>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, Invalid> {
        let mut found = None;
        for (_, value) in self.filled().filter(|(given, _)| is_named(given, name)) {
            let value = read(value).ok_or_else(|| Invalid(format!("{name} must be {wanted}")))?;
            if found.as_ref().is_some_and(|earlier| *earlier != value) {
                return Err(Invalid(format!("{name} is given twice, with different values")));
            }
            found = Some(value);
        }
        Ok(found)
    }

    /// Refuses a field that may be a misspelling of one that is missing, for which a default would
    /// be used in silence. Clients of a published protocol send extra fields too, so one is
    /// suspected only if it holds a number, or if no known field came with it.
    pub(super) fn refuse_misspelt(&self, known: &[&str]) -> Result<(), Invalid> {
        let is_given = |name: &&str| self.filled().any(|(given, _)| is_named(given, name));
        if known.iter().all(is_given) {
            return Ok(());
        }
        let none_given = !known.iter().any(is_given);
        let suspect = self.filled().find(|(given, value)| {
            // Libraries add fields such as `_`, to defeat caches.
            let is_unknown =
                !given.starts_with('_') && !known.iter().any(|name| is_named(given, name));
            is_unknown && (none_given || value.to_string().contains(|c: char| c.is_ascii_digit()))
        });
        suspect.map_or(Ok(()), |(name, _)| {
            Err(Invalid(format!("unknown field `{name}`; this route takes {}", known.join(", "))))
        })
    }

    /// A form sends its blank fields too.
    fn filled(&self) -> impl Iterator<Item = &(String, Value)> {
        let is_blank = |value: &Value| value.is_null() || value.as_str().map(str::trim) == Some("");
        self.0.iter().filter(move |(_, value)| !is_blank(value))
    }
}

fn is_named(given: &str, name: &str) -> bool {
    given.trim().eq_ignore_ascii_case(name)
}

/// A map would keep only the last of two fields with one name.
impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(field) = object.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
