//! The report as JUnit XML. Notes are suites of their own, and one that is not met is skipped.

use std::io::{self, Write};
use std::time::Duration;

use super::{Finding, Level, Outcome, Report, Section, Tally, explanation};

pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let time = seconds(report.protocols.iter().flat_map(|section| &section.checks));
    writeln!(out, r#"<testsuites name="gridhall check {}" time="{time}">"#, escaped(&report.url))?;
    for section in &report.protocols {
        write_suite(section, Level::Required, out)?;
        write_suite(section, Level::Note, out)?;
    }
    writeln!(out, "</testsuites>")
}

fn write_suite(section: &Section, level: Level, out: &mut impl Write) -> io::Result<()> {
    let Tally { passed, total } = section.tally(level);
    if total == 0 {
        return Ok(());
    }
    let (name, element, failures, skipped) = match level {
        Level::Required => (section.protocol.to_string(), "failure", total - passed, 0),
        Level::Note => (format!("{} notes", section.protocol), "skipped", 0, total - passed),
    };
    let time = seconds(section.findings(level));
    writeln!(
        out,
        r#"  <testsuite name="{name}" tests="{total}" failures="{failures}" errors="0" skipped="{skipped}" time="{time}">"#
    )?;
    for finding @ Finding { check, outcome, .. } in section.findings(level) {
        let time = seconds([finding]);
        write!(out, r#"    <testcase classname="{name}" name="{}" time="{time}""#, check.id)?;
        let details = match outcome {
            Outcome::Passed => {
                writeln!(out, "/>")?;
                continue;
            }
            Outcome::NotRun { reason } => format!("did not run: {reason}"),
            Outcome::Failed(fault) => {
                let explanation = explanation(check, fault).join("\n");
                format!("{explanation}\nto reproduce:\n{}", fault.reproduce.join("\n"))
            }
        };
        let (rule, details) = (escaped(check.rule), escaped(&details));
        writeln!(out, r#"><{element} message="{rule}">{details}</{element}></testcase>"#)?;
    }
    writeln!(out, "  </testsuite>")
}

fn seconds<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> String {
    let time: Duration = findings.into_iter().map(|finding| finding.time).sum();
    format!("{:.3}", time.as_secs_f64())
}

/// Enough for a report's text, which holds none of the characters that XML forbids.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
