//! What a failed check has to say.

use serde::Serialize;

pub(super) type Verdict<T = ()> = Result<T, Fault>;

/// Every field is plain text, safe to print on a terminal or to put in XML.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub expected: String,
    pub got: String,
    /// For a check that asks about many boards. The rest of the fault is about the first that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<BoardCount>,
    /// Lines for a POSIX shell.
    pub reproduce: Vec<String>,
    /// Whether a request got no HTTP reply, which may mean that the server is gone.
    #[serde(skip)]
    pub(super) unanswered: bool,
    /// Whether a request was not sent, because the protocol has had its share.
    #[serde(skip)]
    pub(super) over_limit: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BoardCount {
    pub failed: usize,
    pub asked: usize,
}

impl Fault {
    pub(super) fn new(expected: &str, got: &str, reproduce: Vec<String>) -> Self {
        let (expected, got) = (printable(expected), printable(got));
        Self { expected, got, boards: None, reproduce, unanswered: false, over_limit: false }
    }

    /// Whether it is about a reply, so that further requests can be expected to get theirs.
    pub(super) fn is_about_a_reply(&self) -> bool {
        !self.unanswered && !self.over_limit
    }
}

/// Writes control characters, and others that cannot be seen, as escapes.
pub(super) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        match letter {
            '"' | '\'' | '\\' => shown.push(letter),
            _ => shown.extend(letter.escape_debug()),
        }
    }
    shown
}

/// The start of something that a server sent, between marks that show its outer spaces.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_LETTERS: usize = 240;
    match text.char_indices().nth(MAX_LETTERS) {
        Some((end, _)) => format!("`{}…` ({} bytes)", &text[..end], text.len()),
        None if text.is_empty() => "an empty body".into(),
        None => format!("`{text}`"),
    }
}
