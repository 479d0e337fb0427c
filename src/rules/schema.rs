//! The JSON Schemas of a game's types, from which its part of the OpenAPI document is made.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::json::Object;

/// How deep references are followed. Only a type that contains itself goes deeper.
const MAX_DEPTH: usize = 16;

/// The shapes that one kind of game has on the wire.
pub struct Schemas {
    pub options: Schema,
    pub play: Schema,
    pub shown_move: Schema,
    pub view: Schema,
    /// `None` if the game gives no hints of its own.
    pub hint: Option<Schema>,
}

/// A type's schema, and the named ones that it refers to.
#[derive(Clone, Debug, PartialEq)]
pub struct Schema {
    pub name: String,
    pub root: Value,
    pub named: BTreeMap<String, Value>,
}

impl Schema {
    pub fn of<T: ToSchema>() -> Self {
        let mut named = Vec::new();
        T::schemas(&mut named);
        let named = named.into_iter().map(|(name, schema)| (name, json!(schema))).collect();
        Self { name: T::name().into(), root: json!(T::schema()), named }
    }

    /// The name that a `$ref` ends with.
    pub fn referred(schema: &Value) -> Option<&str> {
        schema["$ref"].as_str()?.rsplit('/').next()
    }

    /// The schema of a struct as one plain object, whatever it has flattened into it.
    pub fn object(&self) -> Value {
        self.merge(&self.root)
    }

    /// The schemas of an enum's variants, each as one plain object.
    pub fn variants(&self) -> Vec<Value> {
        match self.root["oneOf"].as_array() {
            Some(variants) => variants.iter().map(|variant| self.merge(variant)).collect(),
            None => vec![self.object()],
        }
    }

    /// The properties of a struct, with every reference replaced by what it names.
    pub fn inlined_properties(&self) -> Object {
        let mut properties = self.object()["properties"].take();
        self.inline(&mut properties, MAX_DEPTH);
        serde_json::from_value(properties).unwrap_or_default()
    }

    fn merge(&self, schema: &Value) -> Value {
        let mut merged = json!({"type": "object", "properties": {}, "required": []});
        if let Some(description) = schema.get("description") {
            merged["description"] = description.clone();
        }
        let mut parts = vec![schema];
        while let Some(part) = parts.pop() {
            parts.extend(Self::referred(part).and_then(|name| self.named.get(name)));
            parts.extend(part["allOf"].as_array().into_iter().flatten());
            for (name, property) in part["properties"].as_object().into_iter().flatten() {
                merged["properties"][name] = property.clone();
            }
            if let Some(required) = merged["required"].as_array_mut() {
                required.extend(part["required"].as_array().into_iter().flatten().cloned());
            }
        }
        merged
    }

    fn inline(&self, schema: &mut Value, depth: usize) {
        let Some(depth) = depth.checked_sub(1) else { return *schema = json!({}) };
        let target = Self::referred(schema).and_then(|name| self.named.get(name)?.as_object());
        match schema {
            Value::Object(fields) => {
                if let Some(target) = target {
                    fields.remove("$ref");
                    *fields = target.clone().into_iter().chain(std::mem::take(fields)).collect();
                }
                fields.values_mut().for_each(|field| self.inline(field, depth));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.inline(item, depth)),
            _ => {}
        }
    }
}
