//! The `gridhall` command.

mod backup;
mod backups;
mod check;
mod copy;
mod games;
mod health;
mod http;
mod listener;
mod location;
mod logging;
mod metrics;
mod play;
mod referee;
mod serve;
mod settings;
mod shutdown;
mod upkeep;

use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use crate::rules::Games;

/// A server for turn-based games. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve(Box<serve::Options>),
    /// Write, test and install games in JavaScript
    #[command(subcommand)]
    Games(games::Command),
    /// Play tic-tac-toe against the engine, in the terminal
    Play(play::Options),
    /// Test a server, anyone's, against the classic protocols
    Check(check::Options),
    /// Succeed if the server at --listen is ready, as a container's health check
    Health(health::Options),
    /// Save a consistent snapshot of a SQLite store, even while it is served
    Backup(backup::Options),
    /// Copy everything from one store into an empty one, SQLite or DynamoDB
    Copy(copy::Options),
}

/// Why a command stopped, as one line for the user.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Failure(String);

impl Failure {
    /// For `map_err`: says what could not be done, then the cause.
    fn to<E: std::fmt::Display>(task: impl std::fmt::Display) -> impl FnOnce(E) -> Self {
        move |cause| Self(format!("cannot {task}: {cause}"))
    }
}

/// Runs the `gridhall` command with these games: `serve`, or whichever the process's arguments name.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     gridhall::run(gridhall::Games::builtin())
/// }
/// ```
pub fn run(games: Games) -> ExitCode {
    let given = settings::ignore_blank_variables(Arguments::command()).get_matches();
    let arguments = Arguments::from_arg_matches(&given).unwrap_or_else(|error| error.exit());
    let result = match arguments.command.unwrap_or(Command::Serve(arguments.serve.into())) {
        Command::Serve(options) => block_on(serve::run(*options, games)),
        Command::Games(command) => self::games::run(command, &games),
        Command::Play(options) => play::run(options),
        Command::Check(options) => block_on(check::run(options)),
        Command::Health(options) => block_on(health::run(options)),
        Command::Backup(options) => block_on(backup::run(options)),
        Command::Copy(options) => block_on(copy::run(options)),
    };
    result.unwrap_or_else(|failure| {
        eprintln!("gridhall: {failure}");
        ExitCode::FAILURE
    })
}

/// A bar on standard error, if that is a terminal. `done` is the template of what follows it.
fn progress_bar(length: Option<u64>, done: &str) -> ProgressBar {
    let (bar, shape) = match length {
        Some(length) => (ProgressBar::new(length), "{wide_bar}"),
        None => (ProgressBar::new_spinner(), "{spinner}"),
    };
    let style = ProgressStyle::with_template(&format!("{shape} {done}"));
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn block_on(command: impl Future<Output = Result<ExitCode, Failure>>) -> Result<ExitCode, Failure> {
    // One core is left to SQLite's writer. With more busy threads than cores, time goes on switching.
    let threads = std::thread::available_parallelism().map_or(1, |cores| 1.max(cores.get() - 1));
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    let runtime = runtime.map_err(Failure::to("start"))?;
    let result = runtime.block_on(command);
    // A script that is stuck in a built-in function cannot be stopped, and must not keep the process.
    runtime.shutdown_timeout(Duration::from_secs(10));
    result
}
