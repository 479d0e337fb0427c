//! `gridhall games`, and the folder that `gridhall serve --games` serves.

mod check;
mod folder;
mod new;
mod remote;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Subcommand;

pub(super) use self::folder::Folder;
use super::{Failure, block_on};
use crate::rules::Games;
use crate::scripts::MAX_SOURCE_BYTES;
use crate::service::kinds::Candidate;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Write a small working game to start from
    New(new::Options),
    /// Play a game at random, and show the shortest game that fails
    Check(check::Options),
    /// Install or update a game on a running server, with GRIDHALL_ADMIN_TOKEN
    Install(remote::Install),
    /// Stop a server from making new games of a kind, with GRIDHALL_ADMIN_TOKEN
    Withdraw(remote::Withdraw),
}

pub(super) fn run(command: Command, games: &Games) -> Result<ExitCode, Failure> {
    match command {
        Command::New(options) => new::run(&options, games),
        Command::Check(options) => check::run(&options, games),
        Command::Install(options) => block_on(remote::install(options, games)),
        Command::Withdraw(options) => block_on(remote::withdraw(options)),
    }
}

fn load(path: &Path, games: &Games) -> Result<Candidate, Failure> {
    // One byte more than a script may have is enough to refuse it.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Failure::to(format_args!("read {}", path.display())))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Candidate::load(games, &name, &bytes).map_err(|fault| Failure(fault.to_string()))
}

/// A reader that has gone changes no result.
fn print(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}
