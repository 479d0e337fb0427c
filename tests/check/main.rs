//! The harness, pointed at gridhall, at other honest servers, and at faulty and hostile ones.
#![cfg(test)]

mod command;
mod connections;
mod docs;
mod faults;
mod hostile;
mod loopback;
mod rivals;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod urls;

use std::time::Duration;

use gridhall::internal::check::{self, Fault, Level, Limits, Outcome, Plan, Protocol, Report};
use indicatif::ProgressBar;

/// A quick run, with time to spare on a busy machine.
fn plan(url: &str, protocols: &[Protocol]) -> Plan {
    let (timeout, time) = (Duration::from_secs(60), Duration::from_secs(900));
    let limits = Limits { timeout, time, requests: Limits::REQUESTS };
    Plan { target: url.parse().unwrap(), protocols: protocols.to_vec(), quick: true, limits }
}

async fn run(plan: Plan) -> Report {
    check::run(&plan, &ProgressBar::hidden()).await.unwrap()
}

/// The ids of the checks that failed or did not run.
fn unmet(report: &Report, level: Level) -> Vec<&'static str> {
    let findings = report.protocols.iter().flat_map(|section| section.findings(level));
    findings.filter(|finding| !finding.passed()).map(|finding| finding.check.id).collect()
}

fn outcome<'a>(report: &'a Report, id: &str) -> &'a Outcome {
    let mut findings = report.protocols.iter().flat_map(|section| &section.checks);
    &findings.find(|finding| finding.check.id == id).unwrap().outcome
}

#[track_caller]
fn fault<'a>(report: &'a Report, id: &str) -> &'a Fault {
    match outcome(report, id) {
        Outcome::Failed(fault) => fault,
        other => panic!("{id}: {other:?}"),
    }
}

fn found(report: &Report) -> Vec<Protocol> {
    report.protocols.iter().map(|section| section.protocol).collect()
}

fn text(report: &Report) -> String {
    let mut out = Vec::new();
    report.write(check::Format::Text, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}
