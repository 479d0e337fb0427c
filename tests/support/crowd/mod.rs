//! Players who use the whole native API at random, on a server that fails. Afterwards, what it has
//! stored must agree with what it told them.

mod audit;
mod visitor;

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::internal::store::Item;
use parking_lot::Mutex;
use serde_json::{Value, json};

pub use self::audit::Tally;
use self::visitor::Visitor;
use super::Reply;
use super::scripts::{ADMIN_TOKEN, counting};

/// The rounds of a test: a few, or the range in a variable such as `GRIDHALL_SEEDS=0..1000`.
pub fn rounds(variable: &str, few: u64) -> Range<u64> {
    let Ok(range) = std::env::var(variable) else { return 0..few };
    let (from, to) = range.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

pub struct Call<'c> {
    pub method: &'c str,
    pub path: &'c str,
    pub headers: &'c [(&'c str, &'c str)],
    pub body: &'c str,
}

/// A server with the admin token.
pub trait Host {
    /// How long a player who has gone away stays away.
    const ABSENCE: Duration;

    /// The reply, unless the request may or may not have been carried out.
    async fn call(&self, call: &Call<'_>) -> Option<Reply>;
    async fn stored(&self) -> Vec<Item>;
}

pub struct Crowd<'h, H> {
    host: &'h H,
    kinds: Vec<&'static str>,
    ids: Vec<String>,
    /// By id.
    tokens: BTreeMap<String, String>,
    tournaments: Mutex<Vec<String>>,
    visitors: Vec<tokio::sync::Mutex<Visitor>>,
}

impl<'h, H: Host> Crowd<'h, H> {
    pub async fn gather(host: &'h H, seed: u64, count: u64, has_script: bool) -> Self {
        let kinds = vec!["tictactoe", "fourinarow", "dots", "seabattle", "minesweeper"];
        let (ids, tokens, tournaments, visitors) = Default::default();
        let mut crowd = Self { host, kinds, ids, tokens, tournaments, visitors };
        if has_script {
            let script = counting("", "state.total += random.int(2);", "");
            assert!(
                crowd.insist(ADMIN_TOKEN, "PUT /admin/kinds/count", &script).await.status < 300
            );
            crowd.kinds.push("count");
        }
        for number in 0..count {
            let user = json!({"subject": format!("{seed}/{number}"), "name": "player"}).to_string();
            let reply = crowd.insist(ADMIN_TOKEN, "POST /admin/sessions", &user).await;
            let visitor = Visitor::new(&reply.has(201).json(), seed * count + number);
            crowd.ids.push(visitor.id.clone());
            crowd.tokens.insert(visitor.id.clone(), visitor.token.clone());
            crowd.visitors.push(visitor.into());
        }
        crowd
    }

    /// Each player does things until `goes_on`, which is given how many they have done, says no.
    pub async fn play(&self, goes_on: impl Fn(usize) -> bool) {
        join_all(self.visitors.iter().map(async |visitor| {
            let mut visitor = visitor.lock().await;
            for _ in (0..).take_while(|done| goes_on(*done)) {
                if visitor.act(self).await.is_none() {
                    return;
                }
            }
        }))
        .await;
    }

    /// Sends a request, with one key, until it is answered.
    async fn insist(&self, token: &str, request: &str, body: &str) -> Reply {
        let (method, path) = request.split_once(' ').unwrap();
        let (bearer, key) = (format!("Bearer {token}"), format!("{:x}", rand::random::<u128>()));
        let headers = &[("authorization", &*bearer), ("idempotency-key", &*key)];
        let call = Call { method, path: &format!("/api/v1{path}"), headers, body };
        for _ in 0..2000 {
            if let Some(reply) = self.host.call(&call).await {
                assert!(reply.status < 500 && reply.status != 422, "{request}: {reply:?}");
                return reply;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("{request} was never answered")
    }

    async fn get(&self, token: &str, path: &str) -> Value {
        self.insist(token, &format!("GET {path}"), "").await.has(200).json()
    }

    /// Every item of a list. `list` ends with `?` or `&`.
    async fn all(&self, token: &str, list: &str) -> Vec<Value> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let mut page = self.get(token, &format!("{list}limit=10{cursor}")).await;
            items.append(page["items"].as_array_mut().unwrap());
            let Some(next) = page["next"].as_str() else { return items };
            cursor = format!("&cursor={next}");
        }
    }
}

fn id(of: &Value) -> &str {
    of["id"].as_str().unwrap()
}

/// What is the same in a move as it is sent and as the history shows it.
fn gist(play: &Value) -> Value {
    Value::from_iter(["type", "x", "y", "toward", "by"].map(|field| play[field].clone()))
}
