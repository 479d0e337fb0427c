//! The operator's routes.

mod accounts;
mod bans;
mod stats;
mod subjects;

use serde_json::Value;

use crate::support::App;

async fn names(app: &App, query: &str) -> Vec<String> {
    let found = app.operator().all(&format!("/admin/accounts?{query}&")).await;
    found.iter().map(|account: &Value| account["name"].as_str().unwrap().into()).collect()
}
