//! Quoted ids, players who are `1` and `2` in every game, line breaks, `1` for true, a grid in
//! rows, one error text, strict verbs, and sliding from the seventh move.

use std::future::ready;
use std::sync::Arc;

use axum::Router;
use parking_lot::Mutex;
use serde_json::json;

use super::{LINES, winner};
use crate::loopback::{Call, router};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    ThirdSeat,
    Overwrites,
    AlwaysCreditsFirst,
    TransposedGrid,
    NeverSlides,
    ErrorsAre200,
}

#[derive(Default)]
struct Game {
    connected: usize,
    moves: usize,
    board: [Option<usize>; 9],
}

pub fn app(flaw: Option<Flaw>) -> Router {
    let games = Arc::new(Mutex::new(Vec::new()));
    let error = if flaw == Some(Flaw::ErrorsAre200) { 200 } else { 400 };
    router(move |call| {
        ready(match call.path.as_str() {
            "/" => match answer(&mut games.lock(), &call, flaw) {
                Some(text) => (200, format!("{text}\r\n")),
                None => (error, "Unknown Error".into()),
            },
            _ => (404, "<h1>Not Found</h1>".into()),
        })
    })
}

fn answer(games: &mut Vec<Game>, call: &Call, flaw: Option<Flaw>) -> Option<String> {
    let has = |planted| flaw == Some(planted);
    let number = |name: &str| call.query.get(name)?.parse::<usize>().ok();
    let method = call.query.get("method").filter(|_| call.query.contains_key("controller"))?;
    let asked = (call.method.as_str(), method.as_str());
    if asked == ("GET", "start") {
        games.push(Game::default());
        return Some(format!("\"{}\"", games.len() - 1));
    }
    let game = games.get_mut(number("gameid")?)?;
    let status = match winner(&game.board, &LINES) {
        _ if game.connected < 2 => 0,
        Some(_) if has(Flaw::AlwaysCreditsFirst) => 3,
        Some(seat) => 3 + seat,
        None => 1 + game.moves % 2,
    };
    let sliding = game.moves >= 6 && !has(Flaw::NeverSlides);
    match asked {
        ("GET", "connect") if game.connected < 2 || has(Flaw::ThirdSeat) => {
            game.connected += 1;
            Some(game.connected.to_string())
        }
        ("GET", "status") => Some(status.to_string()),
        ("GET", "mode") => Some(if sliding { "\"slide\"" } else { "\"tictactoe\"" }.into()),
        ("POST", "grid") if has(Flaw::TransposedGrid) => {
            Some(json!([0, 3, 6, 1, 4, 7, 2, 5, 8].map(|cell| game.board[cell])).to_string())
        }
        ("POST", "grid") => Some(json!(game.board.chunks(3).collect::<Vec<_>>()).to_string()),
        ("POST", "move") if matches!(status, 1 | 2) && number("playerid")? == status => {
            let to = number("position")?;
            if game.board.get(to)?.is_some() && !has(Flaw::Overwrites) {
                return None;
            }
            if sliding {
                game.board.get_mut(number("from")?)?.take_if(|seat| *seat == status - 1)?;
            }
            game.board[to] = Some(status - 1);
            game.moves += 1;
            Some("1".into())
        }
        _ => None,
    }
}
