//! What a failed check has to say.

use serde::Serialize;

pub(super) type Verdict<T = ()> = Result<T, Fault>;

/// Every field is plain text, safe to print on a terminal or to put in XML.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub expected: String,
    pub got: String,
    /// Lines for a POSIX shell.
    pub reproduce: Vec<String>,
    /// Whether a request got no HTTP reply, which may mean that the server is gone.
    #[serde(skip)]
    pub(super) unanswered: bool,
}

impl Fault {
    pub(super) fn new(expected: &str, got: &str, reproduce: Vec<String>) -> Self {
        Self { expected: printable(expected), got: printable(got), reproduce, unanswered: false }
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
