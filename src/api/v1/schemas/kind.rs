//! One kind's schemas, under names that start with its own.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::json::Object;
use crate::rules::{Kind, MatchOptions, Schema};

/// The names that each kind's own top-level schemas end with.
const RESERVED: [&str; 7] = ["Game", "NewGame", "Hint", "Options", "Request", "State", "Move"];

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

pub(super) struct KindSchemas<'k> {
    pub(super) kind: &'k Kind,
    /// References to its types of move.
    pub(super) moves: Vec<Value>,
    /// References to its types of move as the history shows them.
    pub(super) shown_moves: Vec<Value>,
    prefix: String,
    hint: Option<Value>,
}

/// "Four in a row" and `place_mark` give FourInARow and PlaceMark.
fn pascal_case(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn properties(schema: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    schema["properties"].as_object_mut().into_iter().flatten()
}

impl<'k> KindSchemas<'k> {
    /// Adds the schemas of the kind's options, state and moves.
    pub(super) fn add(kind: &'k Kind, all: &mut Object) -> Self {
        let mut prefix = pascal_case(&kind.name);
        if !prefix.starts_with(char::is_alphabetic) {
            prefix = pascal_case(&kind.id);
        }
        // `MatchMove` is added after the kinds.
        let is_taken = |prefix: &str| {
            prefix == "Match"
                || RESERVED.iter().any(|name| all.contains_key(&format!("{prefix}{name}")))
        };
        while is_taken(&prefix) {
            prefix += "Kind";
        }
        let mut this =
            Self { kind, moves: Vec::new(), shown_moves: Vec::new(), prefix, hint: None };
        let own = kind.schemas();
        this.moves = this.add_variants("Move", &own.play, all);
        this.shown_moves = if own.shown_move == own.play {
            this.moves.clone()
        } else {
            this.add_variants("ShownMove", &own.shown_move, all)
        };
        let (state, (options, request)) = (this.state(all), this.options(all));
        let play = json!({"oneOf": this.moves});
        let added = [("Move", play), ("State", state), ("Options", options), ("Request", request)];
        all.extend(added.map(|(name, schema)| (this.name_for(name), schema)));
        this.hint = match &own.hint {
            Some(hint) => Some(this.adopt(hint.object(), hint, all)),
            None => kind.has_hints.then(|| this.engine_hint()),
        };
        this
    }

    /// Adds a schema for each variant of a tagged enum, and gives references to them.
    fn add_variants(&self, role: &str, source: &Schema, all: &mut Object) -> Vec<Value> {
        let add = |(index, variant): (usize, Value)| {
            let tag = variant["properties"]["type"]["enum"][0].as_str();
            let name = self.name_for(role) + &tag.map_or(index.to_string(), pascal_case);
            let variant = self.adopt(variant, source, all);
            all.insert(name.clone(), variant);
            reference(&name)
        };
        source.variants().into_iter().enumerate().map(add).collect()
    }

    pub(super) fn name_for(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// This kind's member of a union, made from the schema that all its members share.
    pub(super) fn member(&self, union: &str, mut shared: Value) -> Option<Value> {
        let own = |name| reference(&self.name_for(name));
        match union {
            "Game" => {
                shared["properties"]["options"] = own("Options");
                shared["properties"]["state"] = own("State");
            }
            "NewGame" => shared["properties"]["options"] = or_null(own("Request")),
            _ => extend(&mut shared, self.hint.clone()?),
        }
        shared["properties"]["kind"] = json!({"type": "string", "enum": [self.kind.id]});
        Some(shared)
    }

    fn state(&self, all: &mut Object) -> Value {
        let view = &self.kind.schemas().view;
        let mut state = self.adopt(view.object(), view, all);
        if self.kind.takes_match_options() || self.kind.has_engine {
            let (description, required) = if self.kind.has_public_moves {
                (
                    "Exactly the moves that the seat to move may send, besides `resign`.",
                    vec!["legalMoves"],
                )
            } else {
                (
                    "Exactly the moves that you may send now, besides `resign`. It is left out where they are too many to list.",
                    vec![],
                )
            };
            let moves = json!({"type": "array", "items": reference(&self.name_for("Move")), "description": description});
            extend(&mut state, json!({"properties": {"legalMoves": moves}, "required": required}));
        }
        state
    }

    /// The options as replies show them, and as a client may write them.
    fn options(&self, all: &mut Object) -> (Value, Value) {
        let (own, shared) = (&self.kind.schemas().options, Schema::of::<MatchOptions>());
        let mut options = self.adopt(own.object(), own, all);
        if self.kind.takes_match_options() {
            all.extend(shared.named.clone());
            let mut shared = shared.object();
            self.kind.bound_players(&mut shared["properties"]["players"]);
            extend(&mut options, shared);
        }
        // A generated client would send each default, and some depend on other options.
        for option in properties(&mut options).filter_map(|(_, option)| option.as_object_mut()) {
            option.remove("default");
        }
        let mut request = options.clone();
        properties(&mut request).for_each(|(_, option)| *option = or_null(option.take()));
        (request["required"], request["additionalProperties"]) =
            (json!([]), json!(self.kind.has_open_options));
        options["required"] = self.kind.defaults().keys().cloned().collect();
        (options, request)
    }

    fn engine_hint(&self) -> Value {
        let properties = json!({
            "move": reference(&self.name_for("Move")),
            "reason": {"type": "string", "enum": ["best_found"]},
            "explanation": {"type": "string"},
            "exact": {"type": "boolean", "description": "Whether the move is proven to be the best."},
        });
        json!({"properties": properties, "required": ["move", "reason", "explanation", "exact"]})
    }

    /// Adds the named schemas of `source`, and gives `schema` with its references to them renamed.
    fn adopt(&self, mut schema: Value, source: &Schema, all: &mut Object) -> Value {
        let mut names = BTreeMap::new();
        for (name, named) in &source.named {
            let renamed = match name.as_str() {
                _ if *name == self.kind.schemas().play.name => self.name_for("Move"),
                // One of the server's own types, such as a seat.
                _ if all.get(name) == Some(named) => continue,
                name if RESERVED.contains(&name) => self.name_for(name) + "Data",
                name => self.name_for(name),
            };
            names.insert(name.as_str(), renamed);
        }
        for (name, mut named) in source.named.clone() {
            if let Some(renamed) = names.get(&*name).filter(|new| **new != self.name_for("Move")) {
                rename_references(&mut named, &names);
                all.insert(renamed.clone(), named);
            }
        }
        rename_references(&mut schema, &names);
        schema
    }
}

fn rename_references(schema: &mut Value, names: &BTreeMap<&str, String>) {
    if let Some(name) = Schema::referred(schema).and_then(|name| names.get(name)) {
        schema["$ref"] = reference(name)["$ref"].take();
    }
    match schema {
        Value::Object(fields) => fields.values_mut().for_each(|v| rename_references(v, names)),
        Value::Array(items) => items.iter_mut().for_each(|v| rename_references(v, names)),
        _ => {}
    }
}

fn or_null(schema: Value) -> Value {
    let is_null = |part: &Value| part == "null" || part["type"] == "null";
    let mut parts =
        ["type", "oneOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    if parts.any(is_null) { schema } else { json!({"oneOf": [schema, {"type": "null"}]}) }
}

/// Adds one object's properties to another's.
fn extend(object: &mut Value, mut more: Value) {
    for (name, property) in properties(&mut more) {
        object["properties"][name] = property.take();
    }
    if let (Some(required), Some(more)) =
        (object["required"].as_array_mut(), more["required"].as_array_mut())
    {
        required.append(more);
    }
}
