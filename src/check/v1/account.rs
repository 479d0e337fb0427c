//! Accounts that last as long as one check.

use serde_json::{Value, json};

use crate::check::fault::Verdict;
use crate::check::probe::Probe;
use crate::check::reply::Reply;
use crate::check::request::{Request, Variable};
use crate::check::script::Source;

pub(super) struct Account {
    probe: Probe,
    token: Variable,
}

/// Lends a guest to a scenario, and deletes it whatever the verdict.
pub(super) async fn with_guest(
    probe: &Probe,
    scenario: impl AsyncFnOnce(&Account) -> Verdict,
) -> Verdict {
    let guest = Account::open(probe, Request::post("/accounts").json(json!({}))).await?;
    let verdict = scenario(&guest).await;
    let deleted = guest.delete().await;
    verdict.and(deleted)
}

impl Account {
    /// Signs up or signs in.
    pub async fn open(probe: &Probe, request: Request) -> Verdict<Self> {
        let reply = probe.send(request).await?;
        let token = reply.has(201, "a new session")?.capture("token", Source::Field("token"))?;
        Ok(Self { probe: probe.clone(), token })
    }

    pub fn sign(&self, request: Request) -> Request {
        request.header("Authorization", format!("Bearer {}", self.token))
    }

    pub async fn send(&self, request: Request) -> Verdict<Reply> {
        self.probe.send(self.sign(request)).await
    }

    pub async fn delete(&self) -> Verdict {
        self.send(Request::delete("/me")).await?.has(204, "deleting the account").map(drop)
    }

    /// Gives the new game's path.
    pub async fn create(&self, kind: &str, options: Value) -> Verdict<String> {
        let game = json!({"kind": kind, "options": options});
        let reply = self.send(Request::post("/games").json(game)).await?;
        Ok(format!(
            "/games/{}",
            reply.has(201, "a new game")?.capture("game", Source::Field("id"))?
        ))
    }

    pub async fn play(&self, game: &str, body: Value) -> Verdict<Reply> {
        self.send(Request::post(format!("{game}/moves")).json(body)).await
    }
}
