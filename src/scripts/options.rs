//! The options that a script declares, as a small part of JSON Schema.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value, json};

use crate::json::{Invalid, Object};

pub(super) type Declarations = BTreeMap<String, Declaration>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Declaration {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#type: Option<Type>,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    default: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#enum: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Integer,
    Number,
    Boolean,
    String,
    Array,
    Object,
}

impl Type {
    fn check(self, value: &Value) -> Result<(), &'static str> {
        let (fits, wanted) = match self {
            Self::Integer => (value.as_f64().is_some_and(|n| n.fract() == 0.0), "a whole number"),
            Self::Number => (value.is_number(), "a number"),
            Self::Boolean => (value.is_boolean(), "true or false"),
            Self::String => (value.is_string(), "a string"),
            Self::Array => (value.is_array(), "an array"),
            Self::Object => (value.is_object(), "an object"),
        };
        if fits { Ok(()) } else { Err(wanted) }
    }
}

impl Declaration {
    /// Fails with what the value must be.
    fn check(&self, value: &Value) -> Result<(), String> {
        self.r#type.map_or(Ok(()), |kind| kind.check(value))?;
        match (&self.r#enum, &self.minimum, &self.maximum, value.as_f64()) {
            (Some(choices), ..) if !choices.contains(value) => {
                Err(format!("one of {}", json!(choices)))
            }
            (_, Some(least), _, number) if number.is_none() || number < least.as_f64() => {
                Err(format!("at least {least}"))
            }
            (_, _, Some(most), number) if number.is_none() || number > most.as_f64() => {
                Err(format!("at most {most}"))
            }
            _ => Ok(()),
        }
    }

    /// The schema of what a game shows of it, which is null if it has no default and was left out.
    pub(super) fn schema(&self) -> Value {
        let mut schema = json!(self);
        if self.default.is_null() && self.r#type.is_some() {
            schema["type"] = json!([self.r#type, "null"]);
        }
        if let (Some(Value::Array(choices)), Value::Null) = (schema.get_mut("enum"), &self.default)
        {
            choices.push(Value::Null);
        }
        schema
    }
}

/// Every declared option, checked, with the defaults filled in.
pub(super) fn read(declarations: &Declarations, given: &Object) -> Result<Object, Invalid> {
    let read_one = |(name, declaration): (&String, &Declaration)| {
        let value = given.get(name).unwrap_or(&declaration.default);
        match declaration.check(value) {
            Err(wanted) if !value.is_null() => {
                Err(Invalid(format!("{name} must be {wanted}, not {value}")))
            }
            _ => Ok((name.clone(), value.clone())),
        }
    };
    declarations.iter().map(read_one).collect()
}
