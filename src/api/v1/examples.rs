//! Example replies for the OpenAPI document.

use serde_json::{Value, json};

const ADA: &str = "019cebab-11f0-7c52-9d3e-5b8a61c4f207";
const OTHER: &str = "019cebab-2a84-7e07-b1c9-0f73d5e2486a";

fn player(seat: u8, id: Option<&str>, name: &str, mark: &str) -> Value {
    json!({
        "seat": seat, "id": id, "name": name,
        "guest": mark == "guest", "bot": false, "engine": mark == "engine", "deleted": mark == "deleted",
    })
}

fn ada() -> Value {
    player(0, Some(ADA), "ada", "")
}

fn options(opponent: &str, level: Option<&str>) -> Value {
    json!({
        "size": 3, "winLength": 3, "variant": "classic",
        "players": 2, "opponent": opponent, "level": level, "first": "me", "moveSeconds": null,
    })
}

fn place(x: usize, y: usize) -> Value {
    json!({"type": "place", "x": x, "y": y})
}

fn past(number: u32, seat: u8, play: &Value) -> Value {
    json!({"number": number, "seat": seat, "at": "2026-03-14T09:26:59.004Z", "move": play})
}

fn board(rows: [&str; 3], in_play: bool) -> Value {
    let free = rows.concat().match_indices('.').map(|(cell, _)| cell).collect::<Vec<_>>();
    let legal = free.iter().filter(|_| in_play).map(|cell| place(cell % 3, cell / 3));
    json!({"rows": rows, "mode": "place", "legalMoves": Value::from_iter(legal), "winningLine": null, "slidesLeft": null})
}

/// The waiting game, with these fields replaced.
fn game(changes: &Value) -> Value {
    let mut game = waiting();
    for (field, value) in changes.as_object().into_iter().flatten() {
        game[field] = value.clone();
    }
    game
}

pub(super) fn waiting() -> Value {
    json!({
        "id": "019cebab-5c35-7b1e-8f4a-2d6c90e1a7b3", "kind": "tictactoe", "version": 1,
        "status": "waiting", "ranked": false, "options": options("invite", None),
        "createdAt": "2026-03-14T09:26:53.589Z", "now": "2026-03-14T09:27:01.120Z", "moveCount": 0,
        "players": [ada()], "toMove": [], "turn": null, "out": [], "lastMove": null,
        "public": false, "invited": [], "hostId": null, "expiresAt": null, "drawOffers": [],
        "deadline": null, "clocksMs": null, "clocksRunning": [], "elapsedMs": 0, "result": null,
        "tournamentId": null, "rematchId": null, "reservedFor": null, "state": board(["...", "...", "..."], false),
    })
}

pub(super) fn playing() -> Value {
    game(&json!({
        "version": 3, "status": "playing", "moveCount": 1, "toMove": [1], "turn": 1, "elapsedMs": 5200,
        "lastMove": past(1, 0, &place(0, 0)),
        "players": [ada(), player(1, Some(OTHER), "Guest 48213", "guest")],
        "state": board(["x..", "...", "..."], true),
    }))
}

pub(super) fn against_the_engine() -> Value {
    game(&json!({
        "version": 3, "status": "playing", "moveCount": 2, "toMove": [0], "turn": 0, "elapsedMs": 7531,
        "lastMove": past(2, 1, &place(1, 1)),
        "options": options("engine", Some("best")), "players": [ada(), player(1, None, "Engine", "engine")],
        "state": board(["x..", ".o.", "..."], true),
    }))
}

pub(super) fn resigned() -> Value {
    game(&json!({
        "version": 6, "status": "finished", "moveCount": 4, "out": [1], "elapsedMs": 6400,
        "lastMove": past(4, 1, &json!({"type": "resign"})),
        "players": [ada(), player(1, Some(OTHER), "Deleted player", "deleted")],
        "result": {"outcome": "win", "winner": 0, "places": [1, 2], "reason": "resigned"},
        "state": board(["xx.", ".o.", "..."], false),
    }))
}

pub(super) fn minesweeper() -> Value {
    game(&json!({
        "kind": "minesweeper", "version": 3, "status": "playing", "moveCount": 2, "toMove": [0], "turn": 0,
        "elapsedMs": 4100, "lastMove": past(2, 0, &json!({"type": "flag", "x": 3, "y": 1})),
        "options": {"preset": null, "width": 4, "height": 3, "mines": 2, "noGuess": false},
        "state": {"rows": ["002#", "002F", "001#"], "remainingMines": 1, "statistics": null},
    }))
}

pub(super) fn games() -> Value {
    json!({"items": [playing()], "next": null})
}

pub(super) fn moves() -> Value {
    json!({"items": [past(1, 0, &place(0, 0))], "next": null})
}

pub(super) fn kinds() -> Value {
    let nim = json!({
        "kind": "nim", "name": "Nim", "players": {"min": 2, "max": 4},
        "options": {"players": {"type": "integer", "minimum": 2, "maximum": 4, "default": 2}},
        "engine": true, "hints": true, "secrets": false, "pools": ["nim"],
        "ranked": [{"options": {}, "pool": "nim", "leaderboard": "nim", "measure": "wins"}],
    });
    json!({"items": [nim], "next": null})
}

pub(super) fn hint() -> Value {
    json!({
        "version": 5, "kind": "tictactoe", "move": {"type": "place", "x": 2, "y": 0},
        "reason": "wins_now", "explanation": "This wins the game.", "exact": true,
    })
}

pub(super) fn session() -> Value {
    json!({"token": "5e".repeat(32), "account": {"id": ADA, "name": "ada", "guest": false, "bot": false}})
}

pub(super) fn profile() -> Value {
    let rating = json!({"rating": 1662.31, "deviation": 290.32, "provisional": true, "games": 1});
    json!({"id": ADA, "name": "ada", "guest": false, "bot": false, "ratings": {"tictactoe": rating}, "totals": {
        "tictactoe": {"played": 5, "won": 3, "lost": 1, "drawn": 1},
        "minesweeper": {"played": 2, "won": 1, "lost": 1, "drawn": 0},
    }})
}

pub(super) fn blocks() -> Value {
    json!({"items": [{"id": OTHER, "name": "bo", "guest": false, "bot": false}], "next": null})
}

pub(super) fn leaderboard() -> Value {
    let ada =
        json!({"rank": 2, "id": ADA, "name": "ada", "guest": false, "bot": false, "score": 3});
    let bo =
        json!({"rank": 1, "id": OTHER, "name": "bo", "guest": false, "bot": false, "score": 8});
    json!({"items": [bo, ada], "next": null, "me": ada})
}
