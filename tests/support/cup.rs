use gridhall::internal::service::{matches, tournaments};
use serde_json::{Value, json};

use super::{App, Player, Reply};

/// A tournament, and the accounts in it.
pub struct Cup {
    pub path: String,
    pub organiser: Player,
    pub entrants: Vec<Player>,
}

impl Cup {
    /// A round robin of tic-tac-toe at 10 s a move, unless these fields say otherwise.
    pub fn request(fields: Value) -> Value {
        let mut request = json!({
            "name": "Friday cup", "kind": "tictactoe", "options": {"moveSeconds": 10}, "format": "roundRobin",
        });
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        request
    }

    pub async fn open(organiser: &Player, fields: Value, entrants: &[Player]) -> Self {
        let reply = organiser.post("/tournaments", Self::request(fields)).await.has(201);
        let path = reply.header("location").strip_prefix("/api/v1").unwrap().to_owned();
        for entrant in entrants {
            entrant.join(&path).await.has(200);
        }
        Self { path, organiser: organiser.clone(), entrants: entrants.into() }
    }

    /// One that has started, with so many guests in it.
    pub async fn started(app: &App, fields: Value, count: usize) -> Self {
        let mut entrants = Vec::new();
        for _ in 0..count {
            entrants.push(Player::guest(app).await);
        }
        let cup = Self::open(&Player::named(app, "organiser").await, fields, &entrants).await;
        cup.order("start").await.has(200);
        cup
    }

    pub async fn order(&self, action: &str) -> Reply {
        self.organiser.post(&format!("{}/{action}", self.path), "").await
    }

    pub async fn look(&self) -> Value {
        let path = format!("/api/v1{}?view=crosstable", self.path);
        self.organiser.app.get(&path).await.has(200).json()
    }

    pub async fn sweep(&self) {
        matches::sweep(&self.organiser.app.service).await.unwrap();
        tournaments::sweep(&self.organiser.app.service).await.unwrap();
    }

    /// Its games, newest first.
    pub async fn games(&self) -> Vec<Value> {
        self.organiser.all(&format!("{}/games?", self.path)).await
    }

    /// The paths of its games in play, with their players by seat.
    pub async fn in_play(&self) -> Vec<(String, [&Player; 2])> {
        let games = self.games().await.into_iter().filter(|game| game["status"] == "playing");
        let show = |game: Value| {
            let seated = |seat: usize| {
                self.entrants.iter().find(|own| game["players"][seat]["id"] == own.id).unwrap()
            };
            (format!("/games/{}", game["id"].as_str().unwrap()), [0, 1].map(seated))
        };
        games.map(show).collect()
    }

    /// Plays until no game is left. Of each two, the one who joined later resigns.
    pub async fn play_out(&self) {
        loop {
            self.sweep().await;
            let games = self.in_play().await;
            if games.is_empty() {
                return;
            }
            for (game, players) in games {
                let is_seated = |own: &&Player| players.iter().any(|player| player.id == own.id);
                self.entrants.iter().rfind(is_seated).unwrap().resign(&game).await.has(200);
            }
        }
    }

    /// These fields of each entrant's standing, in the order of joining.
    pub async fn standings(&self, fields: &[&str]) -> Value {
        let tournament = self.look().await;
        let of = |entrant: &Player| {
            let mut all = tournament["standings"].as_array().unwrap().iter();
            let own = all.find(|own| own["id"] == entrant.id).unwrap();
            Value::from_iter(fields.iter().map(|field| own[field].clone()))
        };
        self.entrants.iter().map(of).collect()
    }
}
