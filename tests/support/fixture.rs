//! Stores as a version wrote them, with every kind of record in them, and what must hold of each.
//! No file in tests/fixtures may ever be changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridhall::internal::service::upkeep;
use serde_json::Value;

use super::{App, TestClock};

/// A store, and a script of requests, under one name.
#[derive(Clone, Copy)]
pub struct Fixture(&'static str);

impl Fixture {
    pub const FORMAT_1: Self = Self("format-1");
    /// What format 1 allowed and format 2 does not, such as names that look alike.
    pub const FORMAT_1_LOOKALIKES: Self = Self("format-1-lookalikes");
    pub const FORMAT_2: Self = Self("format-2");
    pub const FORMAT_2_SCRIPTS: Self = Self("format-2-scripts");
    pub const ALL: [Self; 4] =
        [Self::FORMAT_1, Self::FORMAT_1_LOOKALIKES, Self::FORMAT_2, Self::FORMAT_2_SCRIPTS];

    fn file(self, extension: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{}.{extension}", self.0))
    }

    fn script(self) -> Value {
        serde_json::from_slice(&std::fs::read(self.file("json")).unwrap()).unwrap()
    }

    /// Puts a copy of the store in a folder.
    pub fn unpack(self, folder: &Path) -> PathBuf {
        let path = folder.join(format!("{}.db", self.0));
        std::fs::write(&path, std::fs::read(self.file("db")).unwrap()).unwrap();
        path
    }

    /// The moment at which it was written, when its sessions and clocks were running.
    pub fn clock(self) -> Arc<TestClock> {
        TestClock::at(serde_json::from_value(self.script()["madeAt"].take()).unwrap())
    }

    /// Migrates the store as a server would, reads everything back, and carries on each game.
    pub async fn assert_whole(self, app: &App) {
        upkeep::migrate(&app.service).await.unwrap();
        for step in self.script()["steps"].as_array().unwrap() {
            let (method, path) = step["request"].as_str().unwrap().split_once(' ').unwrap();
            let bearer = step["token"].as_str().map(|token| format!("Bearer {token}"));
            let headers =
                [("authorization", bearer.as_deref()), ("idempotency-key", step["key"].as_str())];
            let headers: Vec<_> =
                headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
            let body = step.get("body").map(Value::to_string).unwrap_or_default();
            let reply = app.send(method, path, &headers, body).await;
            let reply = if reply.status == 204 { Value::Null } else { reply.json() };
            assert!(holds(&reply, &step["expected"]), "{}: {step}\ngave {reply}", self.0);
        }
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
