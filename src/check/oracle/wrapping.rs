//! Finding the board in a reply that holds more than its nine characters.

use serde_json::Value;

use crate::check::reply::Reply;

/// The board that a reply gives in answer to `asked`, and what is round it, if anything is.
pub(super) fn unwrap(reply: &Reply, asked: &str) -> (String, Option<&'static str>) {
    let json = reply.json();
    if json.is_object() || json.is_array() {
        // The question may be echoed beside the answer.
        let answer = boards_in(&json).into_iter().min_by_key(|board| board == asked);
        if let Some(board) = answer {
            return (board, Some("wrapped in JSON"));
        }
    }
    let wrapping = if reply.bare() == reply.text {
        None
    } else if reply.text.contains('"') {
        Some("in quotes")
    } else {
        Some("with a line break")
    };
    (reply.bare().into(), wrapping)
}

/// Boards at any depth, as text or as lists of cells.
fn boards_in(json: &Value) -> Vec<String> {
    let is_board = |text: &String| text.len() == 9 && text.chars().all(|c| "xo ".contains(c));
    match (marks(json).filter(is_board), json) {
        (Some(board), _) => vec![board],
        (None, Value::Array(items)) => items.iter().flat_map(boards_in).collect(),
        (None, Value::Object(fields)) => fields.values().flat_map(boards_in).collect(),
        (None, _) => Vec::new(),
    }
}

fn marks(json: &Value) -> Option<String> {
    match json {
        Value::Null => Some(" ".into()),
        Value::String(text) => Some(if text.is_empty() { " ".into() } else { text.clone() }),
        Value::Array(cells) => cells.iter().map(marks).collect(),
        _ => None,
    }
}
