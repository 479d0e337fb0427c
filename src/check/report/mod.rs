//! The result of a run, and the forms in which it is written.

mod junit;
mod text;

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::{BoardCount, Check, Fault, Level, Protocol};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
}

#[derive(Debug)]
pub struct Report {
    pub url: String,
    pub quick: bool,
    pub protocols: Vec<Section>,
}

/// One protocol's part of a report.
#[derive(Debug)]
pub struct Section {
    pub protocol: Protocol,
    /// Where the protocol was found.
    pub url: String,
    pub requests: usize,
    /// Why the checks were broken off, if they were.
    pub stopped: Option<String>,
    /// One for each of the protocol's checks, always.
    pub checks: Vec<Finding>,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub check: &'static Check,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Left out of JSON, in which two runs on one server should differ as little as they can.
    #[serde(skip)]
    pub time: Duration,
}

#[derive(Debug, Serialize)]
#[serde(tag = "outcome", rename_all = "camelCase")]
pub enum Outcome {
    Passed,
    Failed(Fault),
    /// This counts as not passed.
    NotRun {
        reason: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub passed: usize,
    pub total: usize,
}

impl Report {
    /// Whether every required check passed.
    pub fn passed(&self) -> bool {
        let Tally { passed, total } = self.tally(Level::Required);
        passed == total
    }

    pub fn tally(&self, level: Level) -> Tally {
        Tally::of(self.protocols.iter().flat_map(|section| section.findings(level)))
    }

    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Json => writeln!(out, "{:#}", self.json()),
            Format::Junit => junit::write(self, out),
        }
    }

    fn json(&self) -> serde_json::Value {
        let protocols = self.protocols.iter().map(|section| {
            json!({
                "protocol": section.protocol,
                "url": section.url,
                "requests": section.requests,
                "stopped": section.stopped,
                "required": section.tally(Level::Required),
                "notes": section.tally(Level::Note),
                "checks": section.checks,
            })
        });
        json!({
            "url": self.url,
            "quick": self.quick,
            "passed": self.passed(),
            "required": self.tally(Level::Required),
            "notes": self.tally(Level::Note),
            "protocols": protocols.collect::<Vec<_>>(),
        })
    }
}

impl Section {
    pub fn findings(&self, level: Level) -> impl Iterator<Item = &Finding> {
        self.checks.iter().filter(move |finding| finding.check.level == level)
    }

    pub fn tally(&self, level: Level) -> Tally {
        Tally::of(self.findings(level))
    }
}

impl Finding {
    pub fn passed(&self) -> bool {
        matches!(self.outcome, Outcome::Passed)
    }
}

impl Tally {
    fn of<'a>(findings: impl Iterator<Item = &'a Finding>) -> Self {
        findings.fold(Self::default(), |Self { passed, total }, finding| Self {
            passed: passed + usize::from(finding.passed()),
            total: total + 1,
        })
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {}", self.passed, self.total)
    }
}

/// The rule, what was expected, what came and how often, a line each.
fn explanation(check: &Check, fault: &Fault) -> Vec<String> {
    let mut lines = vec![
        format!("rule:     {}", check.rule),
        format!("expected: {}", fault.expected),
        format!("got:      {}", fault.got),
    ];
    if let Some(BoardCount { failed, asked }) = fault.boards {
        lines.push(format!("boards:   {failed} failed, of {asked} asked"));
    }
    lines
}
