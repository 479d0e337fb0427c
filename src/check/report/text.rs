//! The report for a person.

use std::io::{self, Write};

use super::{Finding, Level, Outcome, Report, explanation};

pub(super) fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    for section in &report.protocols {
        writeln!(out, "{} at {}", section.protocol, section.url)?;
        section.findings(Level::Required).try_for_each(|finding| write_finding(finding, out))?;
        if section.tally(Level::Note).total > 0 {
            writeln!(out, "notes on {}, which do not count", section.protocol)?;
            section.findings(Level::Note).try_for_each(|finding| write_finding(finding, out))?;
        }
        writeln!(out)?;
    }
    for section in &report.protocols {
        let (required, notes) = (section.tally(Level::Required), section.tally(Level::Note));
        let name = section.protocol.to_string();
        writeln!(
            out,
            "{name:<12} {required} required, {notes} notes, {} requests",
            section.requests
        )?;
        if let Some(reason) = &section.stopped {
            writeln!(out, "{:<12} {reason}", "")?;
        }
    }
    let verdict = if report.passed() { "PASSED" } else { "FAILED" };
    let sampled = if report.quick { " (--quick)" } else { "" };
    writeln!(out, "{verdict}: {} required checks passed{sampled}", report.tally(Level::Required))
}

fn write_finding(Finding { check, outcome, .. }: &Finding, out: &mut impl Write) -> io::Result<()> {
    let (id, required) = (check.id, check.level == Level::Required);
    match outcome {
        Outcome::Passed => writeln!(out, "  {}  {id}", if required { "pass" } else { "yes " }),
        Outcome::NotRun { reason } => writeln!(out, "  ----  {id} did not run: {reason}"),
        Outcome::Failed(fault) => {
            writeln!(out, "  {}  {id}", if required { "FAIL" } else { "no  " })?;
            explanation(check, fault)
                .iter()
                .try_for_each(|line| writeln!(out, "        {line}"))?;
            if required {
                writeln!(out, "        to reproduce:")?;
                fault.reproduce.iter().try_for_each(|line| writeln!(out, "          {line}"))?;
            }
            Ok(())
        }
    }
}
