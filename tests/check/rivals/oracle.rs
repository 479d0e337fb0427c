//! Picks at random among the moves with the best result, however slow, and takes upper case.

use std::collections::HashMap;
use std::future::ready;
use std::sync::LazyLock;

use axum::Router;
use parking_lot::Mutex;
use rand::seq::IteratorRandom;

use super::{LINES, winner};
use crate::loopback::router;

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    /// On one board alone, which `--quick` does not ask.
    OneLosingMove,
    SettlesForDraws,
    PlaysFinishedGames,
    NeverOpens,
    TrailingNewline,
    WrappedInJson,
}

type Board = [Option<usize>; 9];

const X: usize = 0;
const O: usize = 1;

pub fn app(flaw: Option<Flaw>) -> Router {
    router(move |call| {
        let board = call.query.get("board").and_then(|board| answer(&board.to_lowercase(), flaw));
        ready(board.map_or((400, r#"{"error":"bad board"}"#.into()), |board| (200, board)))
    })
}

fn answer(text: &str, flaw: Option<Flaw>) -> Option<String> {
    if flaw == Some(Flaw::OneLosingMove) && text == "x        " {
        return Some("xo       ".into());
    }
    let marks =
        text.chars().map(|letter| (letter == ' ').then_some(None).or("xo".find(letter).map(Some)));
    let board: Board = marks.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let count = |mark| board.iter().filter(|at| **at == Some(mark)).count();
    let to_move =
        count(X) == count(O) + 1 || (count(X) == count(O) && flaw != Some(Flaw::NeverOpens));
    if !to_move || (winner(&board, &LINES).is_some() && flaw != Some(Flaw::PlaysFinishedGames)) {
        return None;
    }
    let appeal =
        |result: i8| if flaw == Some(Flaw::SettlesForDraws) && result == 0 { 2 } else { result };
    let best = moves(board, O).map(|(_, result)| appeal(result)).max()?;
    let (cell, _) =
        moves(board, O).filter(|(_, result)| appeal(*result) == best).choose(&mut rand::rng())?;
    let ending = if flaw == Some(Flaw::TrailingNewline) { "\n" } else { "" };
    let board = format!("{}o{}{ending}", &text[..cell], &text[cell + 1..]);
    let wrapped = serde_json::json!({"asked": text, "result": {"board": board}});
    Some(if flaw == Some(Flaw::WrappedInJson) { wrapped.to_string() } else { board })
}

/// Each free cell, with 1, 0 or -1 for how the game ends for `mover`.
fn moves(board: Board, mover: usize) -> impl Iterator<Item = (usize, i8)> {
    static KNOWN: LazyLock<Mutex<HashMap<(Board, usize), i8>>> = LazyLock::new(Mutex::default);
    (0..9).filter(move |cell| board[*cell].is_none()).map(move |cell| {
        let mut next = board;
        next[cell] = Some(mover);
        let known = KNOWN.lock().get(&(next, mover)).copied();
        let result = known.unwrap_or_else(|| match winner(&next, &LINES) {
            Some(_) => 1,
            None => -moves(next, 1 - mover).map(|(_, result)| result).max().unwrap_or(0),
        });
        KNOWN.lock().insert((next, mover), result);
        (cell, result)
    })
}
