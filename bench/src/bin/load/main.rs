//! Measures gridhall beside boardgame.io, in one run. `bench/run` prepares both and starts this.
//!
//! It reads `/proc`, so it needs Linux.

mod boardgame;
mod drive;
mod http;
mod native;
mod noughts;
mod reader;
mod server;
mod sockets;
mod stalls;
mod waiters;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};

use self::drive::{Figures, Span, drive};
use self::native::Rules;
use self::reader::Reader;
use self::server::Server;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const CONNECTIONS: usize = 64;
const OPEN_GAMES: usize = 10_000;

/// The games that every server plays in turn: a win for x, a draw, and a win for o.
const SCRIPTS: [&[usize]; 3] =
    [&[0, 3, 1, 4, 2], &[4, 0, 1, 7, 3, 5, 2, 6, 8], &[0, 2, 1, 4, 8, 6]];

#[derive(Parser)]
struct Options {
    /// The gridhall binary
    #[arg(long)]
    gridhall: PathBuf,
    /// The script that starts boardgame.io
    #[arg(long)]
    boardgame: PathBuf,
    /// The folder of scripted games
    #[arg(long)]
    games: PathBuf,
    /// Where to keep the stores. It must be on a real disk, or syncs cost nothing
    #[arg(long)]
    folder: PathBuf,
    /// How long each rate is measured for
    #[arg(long, default_value_t = 10)]
    seconds: u64,
    /// How many finished games make the store full
    #[arg(long, default_value_t = 1_000_000)]
    stored_games: usize,
    /// What to measure [default: everything]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Boardgame,
    Noughts,
    Native,
    Script,
    Adapter,
    Reads,
    Full,
    Waiters,
    Sockets,
    Stalls,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let wants = |part| options.parts.is_empty() || options.parts.contains(&part);
    let span = Span::Timed(Duration::from_secs(options.seconds));
    let gridhall = || Server::gridhall(&options.gridhall, &options.folder, &options.games);
    rlimit::increase_nofile_limit(2 * OPEN_GAMES as u64)?;

    println!(
        "| Work | Requests/s | p50 ms | p99 ms | Server CPU µs a request | Peak memory MB |\n|---|--:|--:|--:|--:|--:|"
    );
    if wants(Part::Boardgame) {
        let server = Server::boardgame(&options.boardgame)?;
        row("boardgame.io, in memory", &drive(&server, span, boardgame::Player::new).await?);
    }
    if wants(Part::Noughts) {
        row("noughts", &drive(&gridhall()?, span, noughts::Player::new).await?);
    }
    for (part, rules, work) in [
        (Part::Native, Rules::BuiltIn, "`/api/v1`"),
        (Part::Script, Rules::Script, "`/api/v1`, a plain script"),
        (Part::Adapter, Rules::Adapter, "`/api/v1`, boardgame.io's game through the adapter"),
    ] {
        if wants(part) {
            let connect = async |address, _| native::Player::new(address, rules).await;
            row(work, &drive(&gridhall()?, span, connect).await?);
        }
    }
    if wants(Part::Reads) {
        measure_reads(&gridhall()?, span).await?;
    }
    if wants(Part::Full) {
        let server = gridhall()?;
        let requests = options.stored_games * (SCRIPTS[0].len() + 1);
        drive(&server, Span::Counted(requests), noughts::Player::filler).await?;
        let work = format!("noughts, {} games stored", options.stored_games);
        row(&work, &drive(&server, span, noughts::Player::new).await?);
    }
    if wants(Part::Waiters) {
        println!("\n{}", waiters::measure(&gridhall()?).await?);
    }
    if wants(Part::Sockets) {
        println!("\n{}\n\n{}", sockets::measure_players(&gridhall()?).await?, stalls::HEADING);
        println!("\n{}", sockets::measure_spectators(&gridhall()?).await?);
    }
    if wants(Part::Stalls) {
        println!();
        stalls::measure(gridhall).await?;
    }
    Ok(())
}

async fn measure_reads(server: &Server, span: Span) -> Result<()> {
    drive(server, Span::Counted(10 * OPEN_GAMES), noughts::Player::new).await?;
    for (work, path) in [
        ("noughts, reading a game", &*noughts::game_to_read(&server.address).await?),
        ("noughts, reading the leaderboard", "/game/leaderboard"),
        ("`/api/v1`, reading a game", &native::fill_leaderboard(&server.address).await?),
        ("`/api/v1`, reading a leaderboard", "/api/v1/leaderboards/tictactoe"),
    ] {
        let connect = async |address: String, _| Reader::new(&address, path).await;
        row(work, &drive(server, span, connect).await?);
    }
    Ok(())
}

fn row(work: &str, figures: &Figures) {
    let Figures { rate, latencies, cpu_per_request, peak_megabytes } = figures;
    let (p50, p99, cpu) =
        (latencies.millis_at(50), latencies.millis_at(99), cpu_per_request.as_micros());
    println!("| {work} | {rate:.0} | {p50:.1} | {p99:.1} | {cpu} | {peak_megabytes:.0} |");
}
