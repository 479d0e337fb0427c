//! A store written in format 1, with every kind of record in it, and what must hold of it.
//! Neither file may ever be changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::{App, TestClock};

fn script() -> Value {
    serde_json::from_str(include_str!("../fixtures/format-1.json")).unwrap()
}

/// Puts a copy of the store in a folder.
pub fn unpack(folder: &Path) -> PathBuf {
    let path = folder.join("format-1.db");
    std::fs::write(&path, include_bytes!("../fixtures/format-1.db")).unwrap();
    path
}

/// The moment at which it was written, when its sessions and clocks were running.
pub fn clock() -> Arc<TestClock> {
    TestClock::at(serde_json::from_value(script()["madeAt"].take()).unwrap())
}

/// Reads everything back, and carries on each game.
pub async fn assert_whole(app: &App) {
    for step in script()["steps"].as_array().unwrap() {
        let (method, path) = step["request"].as_str().unwrap().split_once(' ').unwrap();
        let bearer = step["token"].as_str().map(|token| format!("Bearer {token}"));
        let headers =
            [("authorization", bearer.as_deref()), ("idempotency-key", step["key"].as_str())];
        let headers: Vec<_> =
            headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let reply = app
            .send(
                method,
                path,
                &headers,
                step.get("body").map(Value::to_string).unwrap_or_default(),
            )
            .await
            .json();
        assert!(holds(&reply, &step["expected"]), "{step}\ngave {reply}");
    }
}

/// A reply may gain fields.
fn holds(reply: &Value, expected: &Value) -> bool {
    match (reply, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, field)| holds(&reply[name], field))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len()
                && found.iter().zip(items).all(|(found, item)| holds(found, item))
        }
        _ => reply == expected,
    }
}
