//! A server's reply, and the demands that checks make of one.

use std::collections::BTreeMap;

use serde_json::Value;

use super::client::Response;
use super::fault::{Fault, Verdict, excerpt};
use super::probe::Probe;
use super::request::Variable;
use super::script::Source;

const MAX_ID_BYTES: usize = 512;

pub(super) struct Reply {
    pub status: u16,
    pub text: String,
    points_to: Option<String>,
    asked: String,
    probe: Probe,
    step: usize,
}

impl Reply {
    pub fn new(probe: Probe, step: usize, asked: String, response: Response) -> Self {
        let Response { status, text, points_to, .. } = response;
        Self { status, text, points_to, asked, probe, step }
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn is_refusal(&self) -> bool {
        (400..500).contains(&self.status)
    }

    /// Null if the body is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// The body, without the line breaks and quotes that a framework may put round bare text.
    pub fn bare(&self) -> &str {
        let line = self.text.trim_matches(['\r', '\n']);
        line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line)
    }

    pub fn fault(&self, expected: impl AsRef<str>) -> Fault {
        let content = match &self.points_to {
            Some(location) => format!("a redirect to {}", excerpt(location)),
            None => excerpt(&self.text),
        };
        self.probe.fault(expected, format!("{} and {content}, from {}", self.status, self.asked))
    }

    pub fn ensure(&self, holds: bool, expected: impl AsRef<str>) -> Verdict<&Self> {
        if holds { Ok(self) } else { Err(self.fault(expected)) }
    }

    pub fn accepts(&self, what: &str) -> Verdict<&Self> {
        self.ensure(self.is_success(), format!("2xx for {what}"))
    }

    pub fn refuses(&self, what: &str) -> Verdict<&Self> {
        self.ensure(self.is_refusal(), format!("4xx for {what}"))
    }

    pub fn has(&self, status: u16, what: &str) -> Verdict<&Self> {
        self.ensure(self.status == status, format!("{status} for {what}"))
    }

    /// Demands a value at a JSON pointer.
    pub fn shows(&self, pointer: &str, value: impl Into<Value>) -> Verdict<&Self> {
        let value = value.into();
        self.ensure(self.json().pointer(pointer) == Some(&value), format!("{value} at {pointer}"))
    }

    /// Takes an id from the reply, for use in later requests.
    pub fn capture(&self, stem: &str, source: Source) -> Verdict<Variable> {
        let (id, expected) = match source {
            Source::Field(field) => {
                (id_text(&self.json()[field]), format!("a JSON object with an id in `{field}`"))
            }
            Source::Body => {
                let word = self.bare().trim();
                let is_word = !word.contains(|c: char| c.is_whitespace() || "<{[".contains(c));
                (is_word.then(|| word.to_owned()), format!("a {stem} id as the whole body"))
            }
        };
        let id = id.filter(|id| (1..=MAX_ID_BYTES).contains(&id.len()));
        Ok(self.probe.capture(self.step, stem, source, id.ok_or_else(|| self.fault(expected))?))
    }
}

/// An id may come as a string or as a number.
pub(super) fn id_text(id: &Value) -> Option<String> {
    match id {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Demands that `winners` of the replies to a race succeeded, and that the rest were refused.
pub(super) fn ensure_winners(probe: &Probe, replies: &[Reply], winners: usize) -> Verdict {
    let count = |test: fn(&Reply) -> bool| replies.iter().filter(|reply| test(reply)).count();
    if count(Reply::is_success) == winners && count(Reply::is_refusal) + winners == replies.len() {
        return Ok(());
    }
    let mut statuses = BTreeMap::<u16, usize>::new();
    for reply in replies {
        *statuses.entry(reply.status).or_default() += 1;
    }
    let got: Vec<_> = statuses.iter().map(|(status, n)| format!("{n} × {status}")).collect();
    let expected = format!("2xx for {winners} of {} at once, and 4xx for the rest", replies.len());
    Err(probe.fault(expected, got.join(", ")))
}
