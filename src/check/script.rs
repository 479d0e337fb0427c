//! What a check did, as shell lines that do it again.

use reqwest::Method;

use super::client::Client;
use super::request::{Request, pieces};

/// The least fresh id, and how many there are.
pub(super) const FRESH_IDS: u32 = 1_000_000_000;

pub(super) enum Step {
    /// Gives the named variable a value that has never been used.
    Fresh(String),
    Call(Call),
    /// Waits for the racing calls before it.
    Wait,
}

pub(super) struct Call {
    pub request: Request,
    pub racing: bool,
    pub was_redirected: bool,
    /// The variable that the reply sets.
    pub sets: Option<(String, Source)>,
}

/// Where in a reply an id is.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Field(&'static str),
    Body,
}

impl Step {
    pub fn line(&self, endpoint: &str, client: &Client) -> String {
        let call = match self {
            Self::Fresh(name) => {
                return format!(
                    "{name}=$(($(od -An -N4 -tu4 /dev/urandom) % {FRESH_IDS} + {FRESH_IDS}))"
                );
            }
            Self::Wait => return "wait".into(),
            Self::Call(call) => call,
        };
        let curl = call.curl(endpoint, client);
        let ending = if call.racing { " &" } else { "" };
        match &call.sets {
            Some((name, Source::Field(field))) => format!("{name}=$({curl} | jq -r .{field})"),
            Some((name, Source::Body)) => format!(r#"{name}=$({curl} | tr -d '" \r\n')"#),
            None => format!(r"{curl} -w ' (%{{http_code}})\n'{ending}"),
        }
    }
}

impl Call {
    fn curl(&self, endpoint: &str, client: &Client) -> String {
        let Request { method, tail, headers, body, .. } = &self.request;
        let mut words = vec![format!("curl -gsS -m {}", client.timeout.as_secs_f64())];
        words.extend(self.was_redirected.then(|| "-L".into()));
        words.extend(client.bypasses_proxies.then(|| "--noproxy '*'".into()));
        words.extend((method != Method::GET).then(|| format!("-X {method}")));
        words.push(word(endpoint, tail));
        for (name, value) in headers {
            words.push(format!("-H {}", word(&format!("{name}: "), value)));
        }
        words.extend(body.as_ref().map(|body| format!("-d {}", word("", body))));
        words.join(" ")
    }
}

/// One shell word: `prefix` to the letter, then `template` with its variables expanded.
fn word(prefix: &str, template: &str) -> String {
    let (mut word, mut literal) = (String::new(), prefix.to_owned());
    for (text, variable) in pieces(template) {
        literal += text;
        if let Some(name) = variable {
            word += &format!("{}\"${name}\"", quoted(&std::mem::take(&mut literal)));
        }
    }
    word + &quoted(&literal)
}

fn quoted(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
