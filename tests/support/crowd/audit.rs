//! Ending all that a crowd has begun, and checking the books.

use std::time::Duration;

use gridhall::internal::store::Key;
use serde_json::{Value, json};

use super::visitor::Visitor;
use super::{Crowd, Host, gist, id};

/// A job that keeps failing can wait half an hour for its next turn.
const LONGEST_RETRY_SECONDS: u32 = 2000;

/// What a crowd came to, so that a test can tell that it did something.
#[derive(Debug, Default)]
pub struct Tally {
    pub moves: usize,
    pub timeouts: usize,
    pub tournament_games: usize,
}

/// Whether an item exists only while something is unfinished.
fn is_loose_end(Key { pk, sk }: &Key) -> bool {
    ["lobby#", "seek#", "due#"].iter().any(|start| pk.starts_with(start))
        || ["open#", "sent#", "received#", "result#", "removal#", "ban#"]
            .iter()
            .any(|start| sk.starts_with(start))
}

impl<H: Host> Crowd<'_, H> {
    pub async fn audit(&self, tally: &mut Tally) {
        let mut present = Vec::new();
        for visitor in &self.visitors {
            present.extend(Some(visitor.lock().await).filter(|own| !own.is_gone));
        }
        for round in 0.. {
            for visitor in &present {
                self.go_home(visitor).await;
            }
            let stored = self.host.stored().await;
            let loose =
                Vec::from_iter(stored.iter().map(|item| &item.key).filter(|key| is_loose_end(key)));
            if loose.is_empty() {
                break;
            }
            assert!(round < LONGEST_RETRY_SECONDS, "these were never cleared up: {loose:?}");
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        for visitor in &present {
            self.audit_games(visitor, tally).await;
        }
        let tournaments = self.tournaments.lock().clone();
        for (path, reader) in tournaments.iter().zip(present.iter().cycle()) {
            self.audit_tournament(&reader.token, path, tally).await;
        }
    }

    /// Leaves every tournament, and gives up every game.
    async fn go_home(&self, Visitor { token, .. }: &Visitor) {
        for cup in self
            .all(token, "/me/tournaments?")
            .await
            .iter()
            .filter(|cup| cup["status"] == "running")
        {
            self.insist(token, &format!("POST /tournaments/{}/leave", id(cup)), "").await.has(200);
        }
        for game in self.all(token, "/me/games?status=unfinished&view=summary&").await {
            self.insist(token, &format!("POST /games/{}/moves", id(&game)), r#"{"type":"resign"}"#)
                .await;
        }
    }

    async fn audit_games(&self, visitor: &Visitor, tally: &mut Tally) {
        let (token, mut totals, mut wins, mut untold) = (&visitor.token, json!({}), 0, 0);
        let games = self.all(token, "/me/games?view=summary&").await;
        assert!(visitor.moves.keys().all(|moved| games.iter().any(|game| id(game) == moved)));
        for game in &games {
            let players = game["players"].as_array().unwrap();
            let seat = &players.iter().find(|player| player["id"] == visitor.id).unwrap()["seat"];
            let (path, result) = (format!("/games/{}", id(game)), &game["result"]);
            let history = self.all(token, &format!("{path}/moves?")).await;
            let is_play = |play: &&Value| {
                !["resign", "timeout", "offerDraw"].iter().any(|own| play["type"] == *own)
            };
            let own =
                history.iter().filter(|entry| entry["seat"] == *seat).map(|entry| &entry["move"]);
            let own = Vec::from_iter(own.filter(is_play).map(gist));
            assert_eq!(&own, visitor.moves.get(id(game)).unwrap_or(&Vec::new()), "{game}");
            assert_eq!(game["moveCount"], history.len());
            if let Some(before_last) = history.len().checked_sub(1) {
                assert_eq!(
                    self.get(token, &format!("{path}?at={before_last}")).await["moveCount"],
                    before_last
                );
            }
            untold +=
                usize::from(game["tournamentId"].is_null() && !visitor.games.contains(id(game)));
            tally.moves += own.len();
            tally.timeouts += usize::from(result["reason"] == "timeout");
            let verdict =
                match (&result["places"][seat.as_u64().unwrap() as usize], &result["winner"]) {
                    (Value::Null, _) => continue,
                    (_, winner) if winner == seat => "won",
                    (place, _) if place == 1 => "drawn",
                    _ => "lost",
                };
            wins += u64::from(
                verdict == "won" && game["ranked"] == true && game["kind"] == "tictactoe",
            );
            for count in [verdict, "played"] {
                let count = &mut totals[game["kind"].as_str().unwrap()][count];
                *count = (count.as_u64().unwrap_or(0) + 1).into();
            }
        }
        assert!(untold <= visitor.rematches, "a game was made twice");
        for (kind, counts) in self.get(token, "/me").await["totals"].as_object().unwrap() {
            for (name, count) in counts.as_object().unwrap() {
                assert_eq!(count, totals[kind][name].as_u64().unwrap_or(0), "{name} in {kind}");
            }
        }
        let score =
            self.get(token, "/leaderboards/tictactoe?limit=1").await["me"]["score"].as_u64();
        assert_eq!(score.unwrap_or(0), wins);
    }

    async fn audit_tournament(&self, token: &str, path: &str, tally: &mut Tally) {
        let mut looks = 0..LONGEST_RETRY_SECONDS;
        let cup = loop {
            match self.insist(token, &format!("GET {path}?view=crosstable"), "").await {
                reply if reply.status == 404 => return,
                reply if reply.json()["status"] != "running" => break reply.has(200).json(),
                reply => assert!(looks.next().is_some(), "it never ends: {}", reply.text),
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        };
        let mut games = self.all(token, &format!("{path}/games?view=summary&")).await;
        for pairing in
            cup["pairings"].as_array().unwrap().iter().filter(|own| own["status"] == "finished")
        {
            let reply =
                self.insist(token, &format!("GET {path}/games/{}", pairing["number"]), "").await;
            // A game goes with the last of its players.
            if reply.status != 404 {
                let game = reply.has(200).json();
                games.remove(games.iter().position(|listed| id(listed) == id(&game)).unwrap());
                assert!((0..2).all(
                    |seat| (pairing["points"][seat] == 1) == (game["result"]["winner"] == seat)
                ));
                tally.tournament_games += 1;
            }
        }
        assert_eq!(games, [Value::Null; 0], "a game was made twice");
    }
}
