//! The part of the OpenAPI document that depends on which games are registered.
//!
//! The handlers declare what every kind shares. Here each such schema becomes a union with one plain
//! object for each kind. Client generators can use that, where they drop an `allOf` around a `oneOf`.

mod kind;

use serde_json::{Value, json};

use self::kind::{KindSchemas, reference};
use crate::json::Object;
use crate::rules::{Games, Kind};
use crate::service::matches::MAX_BATCH;

/// The ways in which a match ends by itself, whatever its game.
const MATCH_REASONS: [&str; 8] =
    ["resigned", "timeout", "agreed", "declined", "expired", "abandoned", "withdrawn", "stalled"];

/// The lists whose items depend on the kinds. A handler's declaration of a page cannot refer to those.
const LISTS: [(&str, &str); 5] = [
    ("/api/v1/games", "ListedGame"),
    ("/api/v1/me/games", "ListedGame"),
    ("/api/v1/me/turns", "ListedGame"),
    ("/api/v1/tournaments/{id}/games", "ListedGame"),
    ("/api/v1/games/{id}/moves", "PastMove"),
];

pub(in crate::api) fn add_games(document: &mut Value, games: &Games) {
    let mut schemas = match document["components"]["schemas"].take() {
        Value::Object(schemas) => schemas,
        _ => Object::new(),
    };
    let kinds: Vec<_> = games.kinds().map(|kind| KindSchemas::add(kind, &mut schemas)).collect();
    add_summary(&mut schemas);
    for name in ["Game", "NewGame", "Hint"] {
        add_union(name, &kinds, &mut schemas);
    }
    add_moves(&kinds, &mut schemas);
    let names = |names: Vec<&str>| json!({"type": "string", "enum": names});
    schemas.insert("Kind".into(), names(games.kinds().map(|kind| &*kind.id).collect()));
    let leaderboards = games.leaderboards();
    schemas
        .insert("LeaderboardName".into(), names(leaderboards.iter().map(|name| &**name).collect()));

    let mut schemas = Value::Object(schemas);
    let (reasons, refusals) = (by_kind(games, |k| &k.reasons), by_kind(games, |k| &k.refusals));
    schemas["GameResult"]["properties"]["reason"]["description"] = json!(format!(
        "Why it ended: {}, or a reason of its kind's own.{reasons}",
        quoted(&MATCH_REASONS)
    ));
    document["components"]["schemas"] = schemas;
    for (path, item) in LISTS {
        let page = &mut document["paths"][path]["get"]["responses"]["200"]["content"];
        page["application/json"]["schema"]["properties"]["items"]["items"] = reference(item);
    }
    let moves = &mut document["paths"]["/api/v1/games/{id}/moves"]["post"];
    let conflict = &mut moves["responses"]["409"]["description"];
    let shared = conflict.as_str().unwrap_or_default();
    *conflict = json!(format!("{shared}, or a code of the kind's own.{refusals}"));
}

fn quoted(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| format!("`{}`", word.as_ref())).collect::<Vec<_>>().join(", ")
}

/// A sentence for each kind that declares any such words.
fn by_kind(games: &Games, words: fn(&Kind) -> &Vec<String>) -> String {
    let kinds = games.kinds().filter(|kind| !words(kind).is_empty());
    kinds.map(|kind| format!(" {}: {}.", kind.name, quoted(words(kind)))).collect()
}

/// What is left of the shared game without its state is the same for every kind.
fn add_summary(schemas: &mut Object) {
    let shared = schemas.get("Game").cloned().unwrap_or_default();
    let is_kept = |name: &str| !["state", "board"].contains(&name);
    let mut properties = shared["properties"].as_object().cloned().unwrap_or_default();
    properties.retain(|name, _| is_kept(name));
    properties.insert("options".into(), json!({"type": "object", "additionalProperties": true}));
    let required = shared["required"].as_array().into_iter().flatten();
    let required: Vec<_> = required.filter(|name| name.as_str().is_some_and(is_kept)).collect();
    let summary = json!({
        "type": "object", "description": "A game without its `state` and `board`.",
        "required": required, "properties": properties,
    });
    let listed = json!({
        "description": "A game, or with `view=summary` its summary.",
        "anyOf": [reference("Game"), reference("GameSummary")],
    });
    schemas.extend([("GameSummary".into(), summary), ("ListedGame".into(), listed)]);
}

/// Replaces a shared schema by one for each kind, told apart by `kind`.
fn add_union(name: &str, kinds: &[KindSchemas<'_>], schemas: &mut Object) {
    let mut shared = schemas.remove(name).unwrap_or_default();
    let mut union = json!({"discriminator": {"propertyName": "kind"}});
    for field in ["description", "examples"] {
        if let Some(value) = shared.as_object_mut().and_then(|shared| shared.remove(field)) {
            union[field] = value;
        }
    }
    let mut members = Vec::new();
    for kind in kinds {
        let Some(member) = kind.member(name, shared.clone()) else { continue };
        let name = kind.name_for(name);
        union["discriminator"]["mapping"][&kind.kind.id] = reference(&name)["$ref"].take();
        members.push(reference(&name));
        schemas.insert(name, member);
    }
    union["oneOf"] = members.into();
    schemas.insert(name.into(), union);
}

/// These are `anyOf`, since two kinds may have moves of the same shape.
fn add_moves(kinds: &[KindSchemas<'_>], schemas: &mut Object) {
    let bare = |types: &[&str], description: &str| {
        let properties = json!({"type": {"type": "string", "enum": types}});
        json!({"type": "object", "description": description, "required": ["type"], "properties": properties})
    };
    let any_move: Vec<_> =
        kinds.iter().flat_map(|kind| kind.moves.clone()).chain([reference("MatchMove")]).collect();
    let moves_or_batch = [&any_move[..], &[reference("MoveBatch")]].concat();
    let batch =
        json!({"type": "array", "items": reference("Move"), "minItems": 1, "maxItems": MAX_BATCH});
    let version = json!({"type": "integer", "minimum": 0, "description": "Refuses the moves on any other version of the game."});
    let added = [
        (
            "MatchMove",
            bare(
                &["resign", "offerDraw", "declineDraw", "pause", "resume"],
                "These are taken in or out of turn. Only solo games can pause, and only others can be drawn.",
            ),
        ),
        (
            "MissedDeadline",
            bare(
                &["timeout"],
                "In the history of a game that went on after a seat ran out of time.",
            ),
        ),
        (
            "Move",
            json!({"description": "A move of the game's kind, or one that every game takes.", "anyOf": any_move}),
        ),
        (
            "MoveBatch",
            json!({
                "type": "object", "required": ["moves"], "properties": {"moves": batch, "version": version},
                "description": "Moves that are made in order, until the game ends. If one is refused, those before it are taken back, unless the problem's `movesMade` says that they stand.",
            }),
        ),
        (
            "Moves",
            json!({"description": "One move, which may also have a `version`, or a batch.", "anyOf": moves_or_batch}),
        ),
    ];
    schemas.extend(added.map(|(name, schema)| (name.to_owned(), schema)));
    if let Some(past) = schemas.get_mut("PastMove") {
        let others = [reference("MatchMove"), reference("MissedDeadline"), json!({"type": "null"})];
        let shown: Vec<_> =
            kinds.iter().flat_map(|kind| &kind.shown_moves).chain(&others).collect();
        past["properties"]["move"] =
            json!({"description": "Null if it is hidden from you.", "anyOf": shown});
    }
}
