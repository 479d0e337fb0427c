//! What went wrong in a script, for its author.

use std::fmt;
use std::time::Duration;

use crate::rules::Refusal;

/// How long one call may run.
pub const TIME_LIMIT: Duration = Duration::from_millis(500);
/// The code of a move that the script could not judge.
pub const SCRIPT_FAILED: &str = "script_failed";

/// A script threw, ran past a limit, or gave something that the server cannot use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub(super) file: String,
    pub(super) line: Option<usize>,
    pub(super) column: Option<usize>,
    /// The member of the game that the server had called.
    pub(super) member: Option<String>,
    pub(super) cause: String,
    /// Whether the cause is in the script's own words, which may quote the state.
    pub(super) is_quoted: bool,
}

impl Fault {
    /// A fault of the file as a whole.
    pub fn of(file: &str, cause: impl fmt::Display) -> Self {
        Self {
            file: file.into(),
            line: None,
            column: None,
            member: None,
            cause: cause.to_string(),
            is_quoted: false,
        }
    }

    pub fn out_of_time(file: &str) -> Self {
        Self::of(file, format_args!("it ran for more than {} ms", TIME_LIMIT.as_millis()))
    }

    /// QuickJS often stops a loop as it jumps back, and then names the statement before it.
    pub(super) fn at_loop_in(self, source: &str) -> Self {
        let Some(line) = self.line.filter(|_| self.cause == Self::out_of_time("").cause) else {
            return self;
        };
        let is_loop = |word: &str| ["while", "for", "do"].contains(&word);
        let is_code = |text: &str| text.contains(char::is_alphabetic) && !text.starts_with("//");
        let mut lines = (1..).zip(source.lines().map(str::trim)).skip(line.saturating_sub(1));
        let has_loop = lines.next().is_some_and(|(_, text)| text.split([' ', '(']).any(is_loop));
        match lines.find(|(_, text)| is_code(text)) {
            Some((next, text)) if !has_loop && text.split([' ', '(']).take(1).any(is_loop) => {
                Self { line: Some(next), column: None, ..self }
            }
            _ => self,
        }
    }

    /// Logs it, and gives what a player may be told.
    pub fn report(mut self, has_secrets: bool) -> Refusal {
        tracing::warn!("a script failed: {self}");
        if has_secrets && self.is_quoted {
            self.cause = "the cause may hold a secret, so it is only in the server's log".into();
        }
        Refusal::new(SCRIPT_FAILED, self.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.file))?;
        self.line.iter().chain(&self.column).try_for_each(|number| write!(f, ":{number}"))?;
        f.write_str(": ")?;
        if let Some(member) = &self.member {
            write!(f, "in {member}: ")?;
        }
        f.write_str(&one_line(&self.cause))
    }
}

/// A script's text, which may be a player's, made safe for a log or a terminal.
pub(super) fn one_line(text: &str) -> String {
    let escape =
        |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(escape).collect()
}
