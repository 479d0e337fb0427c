//! 32-bit ids, 201 and 204, extra fields, no nulls, 422 for every broken rule, no leaderboard,
//! and 500 for whatever the text does not mention.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use parking_lot::Mutex;
use serde_json::json;

use super::{LINES, winner};
use crate::loopback::{Answer, Call, router};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    RacyCreate,
    RacyMove,
    MissedDiagonal,
    FullBoardIsDraw,
    OrderedPairs,
    WrappingColumns,
    PlaysOnAfterWin,
}

struct Game {
    players: [i32; 2],
    board: [Option<usize>; 9],
}

struct Server {
    flaw: Option<Flaw>,
    games: Mutex<Vec<Game>>,
}

pub fn app(flaw: Option<Flaw>) -> Router {
    let server = Arc::new(Server { flaw, games: Mutex::default() });
    router(move |call| {
        let server = server.clone();
        async move { server.answer(call).await.unwrap_or((500, "NullPointerException".into())) }
    })
}

fn refusal() -> Option<Answer> {
    Some((422, "against the rules".into()))
}

impl Server {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// The time between a check and its write. Without it there is none, since tests have one thread.
    async fn dawdle(&self, flaw: Flaw) {
        if self.has(flaw) {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }

    fn result(&self, game: &Game) -> (Option<usize>, bool) {
        let lines = &LINES[..if self.has(Flaw::MissedDiagonal) { 7 } else { 8 }];
        let full = game.board.iter().all(Option::is_some);
        let winner =
            winner(&game.board, lines).filter(|_| !(full && self.has(Flaw::FullBoardIsDraw)));
        (winner, full || winner.is_some())
    }

    async fn answer(&self, call: Call) -> Option<Answer> {
        let id = call.path.strip_prefix("/game/").and_then(|id| id.parse().ok());
        match (call.method.as_str(), id) {
            ("POST", _) if call.path == "/game" => self.create(call).await,
            ("PUT", Some(id)) => self.play(id, call).await,
            ("GET", Some(id)) => self.show(id),
            _ => None,
        }
    }

    async fn create(&self, call: Call) -> Option<Answer> {
        let id = |name: &str| call.query.get(name)?.parse().ok();
        let (a, b) = (id("player1Id")?, id("player2Id")?);
        let same_pair = |game: &Game| {
            game.players == [a, b] || (game.players == [b, a] && !self.has(Flaw::OrderedPairs))
        };
        if self.games.lock().iter().any(|game| same_pair(game) && !self.result(game).1) {
            return refusal();
        }
        self.dawdle(Flaw::RacyCreate).await;
        let mut games = self.games.lock();
        games.push(Game { players: [a, b], board: [None; 9] });
        Some((201, json!({"gameId": games.len() - 1, "link": "/game"}).to_string()))
    }

    async fn play(&self, id: usize, call: Call) -> Option<Answer> {
        let player: i32 = call.body["playerId"].as_str()?.parse().ok()?;
        let (x, y) = (call.body["x"].as_i64()?, call.body["y"].as_i64()?);
        let on_board = (0..3).contains(&x) || self.has(Flaw::WrappingColumns);
        if !on_board || !(0..9).contains(&(y * 3 + x)) {
            return refusal();
        }
        let cell = (y * 3 + x) as usize;
        let seat = {
            let games = self.games.lock();
            let game = games.get(id)?;
            let seat = game.board.iter().flatten().count() % 2;
            let over = self.result(game).1 && !self.has(Flaw::PlaysOnAfterWin);
            if over || game.players[seat] != player || game.board[cell].is_some() {
                return refusal();
            }
            seat
        };
        self.dawdle(Flaw::RacyMove).await;
        self.games.lock()[id].board[cell] = Some(seat);
        Some((204, String::new()))
    }

    fn show(&self, id: usize) -> Option<Answer> {
        let games = self.games.lock();
        let game = games.get(id)?;
        let (winner, over) = self.result(game);
        let mut shown = json!({"gameOver": over, "board": game.board});
        if let Some(seat) = winner {
            shown["winnerId"] = game.players[seat].into();
        }
        Some((200, format!("{shown:#}\n")))
    }
}
