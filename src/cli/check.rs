//! `gridhall check`.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::check::{self, Format, Limits, Plan, Protocol, Target};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 passed, 1 failed, 2 could not run.")]
pub(super) struct Options {
    /// The server, with any path prefix, or one protocol's endpoint
    url: Target,

    /// Judge this protocol; without it, every classic one that the server speaks
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    protocol: Vec<Protocol>,

    /// Ask the oracle about a fixed sample of boards, not all 19,683, and clear fewer minefields
    #[arg(long)]
    quick: bool,

    /// How long to wait for each reply
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    timeout: Duration,

    /// How long the checks of each protocol may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "900")]
    time_limit: Duration,

    /// How to write the report
    #[arg(long, default_value = "text")]
    format: Format,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds, from 0.001 to 86400")
}

pub(super) async fn run(options: Options) -> Result<ExitCode, Failure> {
    let Options { url, protocol, quick, timeout, time_limit, format } = options;
    let limits = Limits { timeout, time: time_limit, requests: Limits::REQUESTS };
    let plan = Plan { target: url, protocols: protocol, quick, limits };
    let progress = progress_bar();
    let result = check::run(&plan, &progress).await;
    progress.finish_and_clear();
    let report = match result {
        Ok(report) => report,
        Err(cause) => return Ok(could_not_run(cause)),
    };
    Ok(match report.write(format, &mut io::stdout().lock()) {
        // A reader that has seen enough, such as `head`, does not change the verdict.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            could_not_run(format!("cannot write the report: {error}"))
        }
        _ if report.passed() => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    })
}

/// A [`Failure`] would exit with 1, which here is a verdict on the server.
fn could_not_run(cause: impl Display) -> ExitCode {
    eprintln!("gridhall: {cause}");
    ExitCode::from(2)
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {bar:24} {pos}/{len} {prefix}, {wide_msg}");
    let bar = ProgressBar::new(1)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix("looking for protocols");
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
