//! One player of a crowd.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Crowd, Host, gist, id};
use crate::support::scripts::ADMIN_TOKEN;

pub struct Visitor {
    pub id: String,
    pub token: String,
    pub is_gone: bool,
    /// The games that it was told it is in.
    pub games: BTreeSet<String>,
    /// How often it has asked for one. They have no key, so one whose reply was lost may have been declined, and offered anew.
    pub rematches: usize,
    /// By game, the moves that it was told were made.
    pub moves: BTreeMap<String, Vec<Value>>,
    rng: StdRng,
}

impl Visitor {
    pub fn new(session: &Value, seed: u64) -> Self {
        let (id, token) =
            (id(&session["account"]).into(), session["token"].as_str().unwrap().into());
        let (games, moves, rng) = (BTreeSet::new(), BTreeMap::new(), StdRng::seed_from_u64(seed));
        Self { id, token, is_gone: false, games, rematches: 0, moves, rng }
    }

    /// Does one thing. Gives `None` once its account is deleted or banned.
    pub async fn act<H: Host>(&mut self, crowd: &Crowd<'_, H>) -> Option<()> {
        let turns = crowd.get(&self.token, "/me/turns?wait=0&limit=2").await;
        let turn = turns["items"].as_array().unwrap().choose(&mut self.rng);
        match (self.rng.random_range(0..200), turn) {
            (0, _) => return self.go(crowd).await,
            (1..8, _) => tokio::time::sleep(H::ABSENCE).await,
            (8..30, _) => self.attend_tournament(crowd).await,
            (_, Some(game)) => self.answer(crowd, game).await,
            (30..110, None) => self.create(crowd).await,
            (110..130, None) => self.ask_for_rematch(crowd).await,
            (130..160, None) => {
                let lobby = crowd.get(&self.token, "/games?view=summary&limit=1").await;
                for game in lobby["items"].as_array().unwrap() {
                    self.enter(crowd, &format!("/games/{}/join", id(game)), json!({})).await;
                }
            }
            (_, None) => drop(crowd.get(&self.token, "/me/turns?wait=1").await),
        }
        Some(())
    }

    /// The reply's body, unless the request was refused, as it may be when others get there first.
    async fn post<H: Host>(&self, crowd: &Crowd<'_, H>, path: &str, body: Value) -> Option<Value> {
        let reply = crowd.insist(&self.token, &format!("POST {path}"), &body.to_string()).await;
        assert!(![400, 401].contains(&reply.status), "{path} {body}: {reply:?}");
        (reply.status < 300).then(|| reply.json())
    }

    async fn enter<H: Host>(&mut self, crowd: &Crowd<'_, H>, path: &str, body: Value) {
        let game = self.post(crowd, path, body).await;
        self.games.extend(game.map(|game| id(&game).into()));
    }

    fn options(&mut self, kind: &str) -> Value {
        let clocks = [json!({"moveSeconds": 5}), json!({"clock": {"seconds": 1, "increment": 1}})];
        let mut options = clocks.choose(&mut self.rng).unwrap().clone();
        if kind == "dots" {
            (options["width"], options["height"]) = (2.into(), 2.into());
        }
        options
    }

    async fn create<H: Host>(&mut self, crowd: &Crowd<'_, H>) {
        let kind = *crowd.kinds.choose(&mut self.rng).unwrap();
        let mut game = json!({"kind": kind, "options": self.options(kind)});
        if ["dots", "count"].contains(&kind) {
            game["options"]["players"] = self.rng.random_range(2..=3).into();
        }
        match self.rng.random_range(0..5) {
            _ if kind == "minesweeper" => game["options"] = json!({}),
            0 => game["options"]["opponent"] = "anyone".into(),
            1 => game = json!({"kind": "tictactoe", "options": {"opponent": "anyone"}}),
            2 => game["public"] = true.into(),
            3 if ["tictactoe", "seabattle"].contains(&kind) => {
                game["options"]["opponent"] = "engine".into()
            }
            _ => {
                let others = Vec::from_iter(crowd.ids.iter().filter(|id| **id != self.id));
                game["invite"] = json!([others.choose(&mut self.rng)]);
            }
        }
        self.enter(crowd, "/games", game).await;
    }

    async fn ask_for_rematch<H: Host>(&mut self, crowd: &Crowd<'_, H>) {
        let Some(game) = self.games.last() else { return };
        let reply = crowd.insist(&self.token, &format!("POST /games/{game}/rematch"), "").await;
        self.rematches += 1;
        self.games.extend((reply.status < 300).then(|| id(&reply.json()).into()));
    }

    async fn answer<H: Host>(&mut self, crowd: &Crowd<'_, H>, game: &Value) {
        let (path, roll) = (format!("/games/{}", id(game)), self.rng.random_range(0..20));
        let play = match (game["status"] == "waiting", roll) {
            (true, 0..3) => {
                return drop(self.post(crowd, &format!("{path}/decline"), json!({})).await);
            }
            (true, _) => return self.enter(crowd, &format!("{path}/join"), json!({})).await,
            (false, 0) => json!({"type": "resign"}),
            (false, 1..3) => json!({"type": "offerDraw"}),
            (false, _) => self.choose_move(game),
        };
        let is_made = self.post(crowd, &format!("{path}/moves"), play.clone()).await.is_some();
        if is_made && roll >= 3 {
            self.moves.entry(id(game).into()).or_default().push(gist(&play));
        }
    }

    fn choose_move(&mut self, game: &Value) -> Value {
        if let Some(legal) = game["state"]["legalMoves"].as_array() {
            return legal.choose(&mut self.rng).unwrap().clone();
        }
        if game["kind"] == "seabattle" {
            let ship = |(y, length)| json!({"x": 0, "y": y, "length": length, "toward": "right"});
            return json!({"type": "deploy", "ships": Value::from_iter((0..).zip([5, 4, 3, 3, 2]).map(ship))});
        }
        let rows =
            game["state"]["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        let covered =
            Vec::from_iter(String::from_iter(rows).match_indices('#').map(|(cell, _)| cell));
        let cell = covered.choose(&mut self.rng).unwrap();
        json!({"type": "reveal", "x": cell % 9, "y": cell / 9})
    }

    async fn attend_tournament<H: Host>(&mut self, crowd: &Crowd<'_, H>) {
        let latest = crowd.tournaments.lock().last().cloned();
        let Some(path) = latest.filter(|_| !self.rng.random_bool(0.1)) else {
            let kind = **Vec::from_iter(crowd.kinds.iter().filter(|kind| **kind != "minesweeper"))
                .choose(&mut self.rng)
                .unwrap();
            let format = ["roundRobin", "swiss"].choose(&mut self.rng);
            let new = json!({"name": "cup", "kind": kind, "options": self.options(kind), "format": format});
            let path = format!(
                "/tournaments/{}",
                id(&self.post(crowd, "/tournaments", new).await.unwrap())
            );
            self.post(crowd, &format!("{path}/join"), json!({})).await;
            return crowd.tournaments.lock().push(path);
        };
        let action = if self.rng.random_bool(0.1) { "leave" } else { "join" };
        let Some(cup) = self.post(crowd, &format!("{path}/{action}"), json!({})).await else {
            return;
        };
        // Its organiser may be busy, or gone, so whoever joins starts it in their name.
        if cup["status"] == "open" && self.rng.random_bool(0.6) {
            let organiser = crowd.tokens.get(cup["organiser"]["id"].as_str().unwrap_or_default());
            crowd.insist(organiser.unwrap_or(&self.token), &format!("POST {path}/start"), "").await;
        }
    }

    async fn go<H: Host>(&mut self, crowd: &Crowd<'_, H>) -> Option<()> {
        self.is_gone = true;
        if self.rng.random() {
            crowd.insist(&self.token, "DELETE /me", "").await;
        } else {
            let ban = format!("PATCH /admin/accounts/{}", self.id);
            crowd.insist(ADMIN_TOKEN, &ban, r#"{"banned":true}"#).await.has(200);
        }
        None
    }
}
