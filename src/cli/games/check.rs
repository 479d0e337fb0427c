//! `gridhall games check`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;

use super::{Failure, load, print};
use crate::json::{self, Object};
use crate::rules::{GameOptions, Games};
use crate::scripts::{self, Effort, Survey};
use crate::service::kinds::Candidate;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if no fault was found, and otherwise 1.")]
pub(in crate::cli) struct Options {
    /// The script
    file: PathBuf,

    /// The game's own options and `players`, as a JSON object
    #[arg(long, value_name = "JSON", default_value = "{}",
          value_parser = |text: &str| json::from_body::<Object>(text.as_bytes()))]
    options: Object,

    /// The most games to play, for each number of players
    #[arg(long, value_name = "COUNT", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// Begin no game after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    seconds: u32,

    /// Take a game never to end after this many moves
    #[arg(long, value_name = "COUNT", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    max_moves: u32,
}

pub(super) fn run(options: &Options, games: &Games) -> Result<ExitCode, Failure> {
    let Candidate { script, kind } = load(&options.file, games)?;
    let GameOptions { own, of_match } =
        kind.read_options(options.options.clone()).map_err(Failure::to("use --options"))?;
    let asked = options.options.contains_key("players").then_some(of_match.players);
    let players = asked.map_or_else(|| kind.players.clone(), |count| count..=count);
    let time = Duration::from_secs(options.seconds.into());
    let effort =
        Effort { players, games: options.games.into(), moves: options.max_moves as usize, time };
    let checked = scripts::check(script, own, effort);
    let Survey { games, moves, finding } = checked.map_err(|fault| Failure(fault.to_string()))?;
    print(&match &finding {
        Some(finding) => format!("FAILED: {finding}"),
        None if moves == 0 && !kind.has_engine => {
            format!("{} loads and sets up. It has no legalMoves, so no move was tried.\n", kind.id)
        }
        None => format!("{}: no fault in {games} random games, of {moves} moves in all\n", kind.id),
    });
    Ok(if finding.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
