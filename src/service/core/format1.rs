//! Turns a record of stored format 1 into one of format 2, as it is read.
//!
//! A function on AWS cannot stop the world to rewrite a table, so old records stay as they are until
//! they next change. Each kind of record that differs has a field in format 2 that format 1 lacks,
//! and so never passes for the newer.

use serde_json::{Value, json};

use crate::json::canonical;
use crate::store::Key;

const PRESETS: [&str; 3] = ["beginner", "intermediate", "expert"];

/// `None` if the value is not a record of format 1 that differs from its successor.
pub(super) fn upgrade(key: &Key, value: &str) -> Option<String> {
    let value: Value = serde_json::from_str(value).ok()?;
    let upgraded = match (key.pk.split_once('#')?, key.sk.as_str()) {
        (("game", _), "state") => native_game(&value),
        (("game", _), _) => history_entry(&value),
        (("noughts" | "deathmatch", _), "state") => a_match(&value, &value["game"], 2),
        (("minesweeper", _), "state") => a_match(&value, &value["game"], 1),
        (("account", _), "profile") => account(value),
        (("score", rest), "score") => score(rest, value.as_u64()?),
        _ => None,
    };
    upgraded.as_ref().map(Value::to_string)
}

/// Format 1 put a game, and each of its events, under the name of its kind.
fn untag(tagged: &Value) -> Option<(&String, &Value)> {
    tagged.as_object()?.iter().next()
}

fn native_game(old: &Value) -> Option<Value> {
    let (kind, game) = untag(&old["match"]["game"])?;
    let (players, mut own) = (if kind == "minesweeper" { 1 } else { 2 }, game["options"].clone());
    let mut of_match = json!({"players": players, "opponent": "invite", "first": "me"});
    for name in ["opponent", "level", "first", "moveSeconds"] {
        if let Some(value) = own.as_object_mut()?.remove(name) {
            of_match[name] = value;
        }
    }
    let seats = old["match"]["players"].as_array()?;
    let seating = match untag(&old["seating"]).map(|(name, inner)| (name.as_str(), inner)) {
        Some(("seeking", seeking)) => {
            let owner = seats.iter().find_map(|seat| seat.get("account"))?;
            let seeker = json!({"account": owner, "seenAt": seeking["ownerSeenAt"], "matches": 0});
            let slot = canonical(json!([kind, game["options"]]));
            json!({"seeking": {"slot": slot, "seekers": [seeker]}})
        }
        Some(("reserved", rival)) => {
            json!({"reserved": [[seats.iter().position(Value::is_null)?, rival]]})
        }
        _ => old["seating"].clone(),
    };
    Some(json!({
        "version": old["version"], "moveCount": old["moveCount"], "createdAt": old["createdAt"],
        "kind": kind, "options": {"own": own, "match": of_match},
        "seating": seating, "rematchId": old["rematchId"],
        "match": a_match(&old["match"], &game["state"], players)?,
    }))
}

fn a_match(old: &Value, game: &Value, players: usize) -> Option<Value> {
    let mut clocks = old["stopwatch"].as_object()?.clone();
    clocks.insert("moveSeconds".into(), old["moveSeconds"].clone());
    let status = match untag(&old["status"]).map(|(name, inner)| (name.as_str(), inner)) {
        Some(("playing", playing)) => {
            if let Some(deadline) = playing.get("deadline") {
                let seat = u8::from(game["toMove"] == "o");
                clocks.insert("deadlines".into(), json!([[seat, deadline]]));
            }
            json!("playing")
        }
        Some(("finished", result)) => {
            let place =
                |seat| if result["outcome"] == "draw" || result["winner"] == seat { 1 } else { 2 };
            let places =
                (result["outcome"] != "aborted").then(|| Vec::from_iter((0..players).map(place)));
            let (outcome, winner, reason) =
                (&result["outcome"], &result["winner"], &result["reason"]);
            json!({"finished": {"outcome": outcome, "winner": winner, "places": places, "reason": reason}})
        }
        _ => old["status"].clone(),
    };
    // Format 1 does not say who has moved, so a game under way is taken to be past its opening.
    let unmoved = Vec::from_iter((0..players).filter(|_| status == "waiting"));
    Some(json!({
        "seats": old["players"].as_array()?.get(..players)?, "status": status, "unmoved": unmoved,
        "ranked": old["ranked"], "clocks": clocks, "changedAt": old["changedAt"], "game": game,
    }))
}

fn history_entry(old: &Value) -> Option<Value> {
    let action = match old["deed"].get("play") {
        Some(event) => json!({"play": untag(event)?.1}),
        None => old["deed"].clone(),
    };
    Some(json!({
        "number": old["number"], "version": old["version"], "seat": old["seat"], "at": old["at"],
        "action": action,
    }))
}

/// Format 1 does not say where an account has a score, so it is taken to be wherever it could be.
fn account(mut account: Value) -> Option<Value> {
    let boards =
        PRESETS.map(|preset| ["", "-noguess"].map(|end| format!("minesweeper-{preset}{end}")));
    let boards = boards.into_iter().flatten().chain(["tictactoe".into()]);
    account.as_object_mut()?.entry("leaderboards").or_insert(boards.collect());
    Some(account)
}

fn score(board_and_player: &str, score: u64) -> Option<Value> {
    let (board, player) = board_and_player.split_once('#')?;
    let order = if board.starts_with("minesweeper") { score } else { u64::MAX - score };
    Some(json!({"score": score, "sortKey": format!("{order:020}#{player}")}))
}
