//! The `gridhall` command.

mod check;
mod door;
mod http;
mod location;
mod logging;
mod play;
mod referee;
mod serve;
mod shutdown;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A server for turn-based grid games. With no command, it serves.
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
    Serve(serve::Options),
    /// Play tic-tac-toe against the engine, in the terminal
    Play(play::Options),
    /// Test a server, anyone's, against the classic protocols
    Check(check::Options),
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

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(options) => block_on(serve::run(options)),
        Command::Play(options) => play::run(options),
        Command::Check(options) => block_on(check::run(options)),
    };
    result.unwrap_or_else(|failure| {
        eprintln!("gridhall: {failure}");
        ExitCode::FAILURE
    })
}

fn block_on(command: impl Future<Output = Result<ExitCode, Failure>>) -> Result<ExitCode, Failure> {
    tokio::runtime::Runtime::new().map_err(Failure::to("start"))?.block_on(command)
}
