//! How long another player's moves take while one client does something heavy.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use serde_json::{Value, json};

use crate::Result;
use crate::drive::Latencies;
use crate::http::{Connection, field};
use crate::native::{Duel, Rules};
use crate::server::Server;

pub const HEADING: &str =
    "| Meanwhile | Requests | p50 ms | Slowest ms | Peak memory MB |\n|---|--:|--:|--:|--:|";
const LARGEST: &str = r#"{"width":200,"height":200,"mines":8000}"#;
const PAUSE: Duration = Duration::from_millis(5);

pub async fn measure(start: impl Fn() -> Result<Server>) -> Result<()> {
    println!("{HEADING}");
    spectators(&start()?).await?;
    classic_list(&start()?).await?;
    replays(&start()?).await?;
    no_guess_races(&start()?).await?;
    engine_games(&start()?).await?;
    endless_loops(&start()?).await
}

/// Plays tic-tac-toe for as long as `work` lasts, and prints how long its moves took. It has a thread
/// of its own, so that the load does not delay its clock.
pub async fn beside(
    server: &Server,
    name: &str,
    work: impl Future<Output = Result<()>>,
) -> Result<()> {
    beside_with(Rules::BuiltIn, server, name, work).await
}

async fn beside_with(
    rules: Rules,
    server: &Server,
    name: &str,
    work: impl Future<Output = Result<()>>,
) -> Result<()> {
    let (address, done) = (server.address.clone(), Arc::new(AtomicBool::new(false)));
    let is_done = done.clone();
    let play = async move || {
        let mut connection = Connection::open(&address).await?;
        let (mut duel, mut samples) = (Duel::new(&mut connection, rules, 1).await?, Vec::new());
        while !is_done.load(Ordering::SeqCst) {
            let sent = Instant::now();
            duel.step(&mut connection).await?;
            samples.push(sent.elapsed());
            tokio::time::sleep(PAUSE).await;
        }
        Result::Ok(samples)
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let bystander = std::thread::spawn(move || runtime.block_on(play()).map_err(|e| e.to_string()));
    tokio::time::sleep(PAUSE * 20).await;
    let worked = work.await;
    done.store(true, Ordering::SeqCst);
    let samples = bystander.join().map_err(|_| "the bystander panicked")??;
    worked?;
    let (count, latencies) = (samples.len(), Latencies::new(samples));
    let (p50, slowest) = (latencies.millis_at(50), latencies.millis_at(100));
    println!("| {name} | {count} | {p50:.1} | {slowest:.1} | {:.0} |", server.peak_megabytes()?);
    Ok(())
}

/// A connection with a token.
struct Guest {
    connection: Connection,
    token: String,
}

impl Guest {
    async fn new(server: &Server) -> Result<Self> {
        let mut guest = Self::with(server, String::new()).await?;
        let target = format_args!("POST /api/v1/accounts");
        guest.token = field(guest.connection.call(target, format_args!(""), "{}").await?, "token")?;
        Ok(guest)
    }

    async fn with(server: &Server, token: String) -> Result<Self> {
        Ok(Self { connection: Connection::open(&server.address).await?, token })
    }

    async fn call(&mut self, target: &str, body: &str) -> Result<&str> {
        let headers = format_args!("authorization: Bearer {}\r\n", self.token);
        self.connection.call(format_args!("{target}"), headers, body).await
    }

    /// Gives the game's path.
    async fn create(&mut self, kind: &str, options: &str) -> Result<String> {
        let body = format!(r#"{{"kind":"{kind}","options":{options}}}"#);
        Ok(format!("/api/v1/games/{}", field(self.call("POST /api/v1/games", &body).await?, "id")?))
    }

    async fn play(&mut self, game: &str, play: Value) -> Result<&str> {
        self.call(&format!("POST {game}/moves"), &play.to_string()).await
    }
}

fn on(kind: &str, cell: usize) -> Value {
    json!({"type": kind, "x": cell % 200, "y": cell / 200})
}

async fn connections(server: &Server, count: usize) -> Result<Vec<Connection>> {
    let mut connections = Vec::new();
    for _ in 0..count {
        let mut connection = Connection::open(&server.address).await?;
        connection.call(format_args!("GET /healthz"), format_args!(""), "").await?;
        connections.push(connection);
    }
    Ok(connections)
}

async fn spectators(server: &Server) -> Result<()> {
    const MOVES: usize = 10;
    let mut player = Guest::new(server).await?;
    let game = player.create("minesweeper", LARGEST).await?;
    let mut spectators = connections(server, 1000).await?;
    let watching = try_join_all(spectators.iter_mut().map(async |spectator| {
        for version in 1..=MOVES {
            spectator
                .call(format_args!("GET {game}?after={version}"), format_args!(""), "")
                .await?;
        }
        Result::Ok(())
    }));
    let playing = async {
        for cell in 0..MOVES {
            tokio::time::sleep(Duration::from_millis(500)).await;
            player.play(&game, on("flag", cell)).await?;
        }
        Result::Ok(())
    };
    let work = async { tokio::try_join!(watching, playing).map(drop) };
    beside(server, "1,000 spectators follow ten moves of a 200×200 game", work).await
}

async fn classic_list(server: &Server) -> Result<()> {
    let mut owner = Guest::new(server).await?;
    for _ in 0..3000 {
        owner.call("POST /games", LARGEST).await?;
    }
    let work = async { owner.call("GET /games", "").await.map(drop) };
    beside(server, "Classic `GET /games` lists 3,000 games of 200×200", work).await
}

async fn replays(server: &Server) -> Result<()> {
    let mut player = Guest::new(server).await?;
    let game = player.create("minesweeper", LARGEST).await?;
    let moves: Vec<_> = (0..1100).map(|cell| on("flag", cell)).collect();
    player.play(&game, on("reveal", 39_999)).await?;
    for batch in moves.chunks(32) {
        player.play(&game, json!({"moves": batch})).await?;
    }
    let mut readers = connections(server, 640).await?;
    let work = try_join_all(readers.iter_mut().map(async |reader| {
        reader.call(format_args!("GET {game}?at=1000"), format_args!(""), "").await.map(drop)
    }));
    beside(server, "640 replays of that board's first 1,000 moves", async { work.await.map(drop) })
        .await
}

async fn no_guess_races(server: &Server) -> Result<()> {
    let mut first = Guest::new(server).await?;
    let mut second = Guest::with(server, first.token.clone()).await?;
    let mut third = Guest::with(server, first.token.clone()).await?;
    let work = async {
        for _ in 0..200 {
            let game = first.create("minesweeper", r#"{"preset":"expert","noGuess":true}"#).await?;
            let hints = format!("POST {game}/hints");
            let (flag, reveal) =
                (first.play(&game, on("flag", 29)), second.play(&game, on("reveal", 0)));
            tokio::try_join!(flag, reveal, third.call(&hints, ""))?;
        }
        Ok(())
    };
    beside(server, "200 no-guess boards each get a flag, a reveal and a hint at once", work).await
}

async fn engine_games(server: &Server) -> Result<()> {
    let mut guests = Vec::new();
    for _ in 0..100 {
        guests.push(Guest::new(server).await?);
    }
    let work = try_join_all(guests.iter_mut().map(async |guest| {
        let game =
            guest.create("tictactoe", r#"{"size":15,"opponent":"engine","moveSeconds":5}"#).await?;
        let mut play = json!({"type": "place", "x": 7, "y": 7});
        // A move after a loss on time is refused, which ends the benchmark.
        for _ in 0..2 {
            let mut after: Value = serde_json::from_str(guest.play(&game, play).await?)?;
            play = after["state"]["legalMoves"][0].take();
        }
        Result::Ok(())
    }));
    let name = "100 guests each move twice against the 15×15 engine, on a 5 s clock";
    beside(server, name, async { work.await.map(drop) }).await
}

async fn endless_loops(server: &Server) -> Result<()> {
    const GUESTS: usize = 8;
    let mut games = Vec::new();
    for _ in 0..GUESTS {
        let (mut guest, mut rival) = (Guest::new(server).await?, Guest::new(server).await?);
        let game = guest.create("plain", "{}").await?;
        rival.call(&format!("POST {game}/join"), "").await?;
        games.push((guest, game));
    }
    let work = try_join_all(games.iter_mut().map(async |(guest, game)| {
        for _ in 0..4 {
            let sent = Instant::now();
            let reply = guest.play(game, json!({"type": "hang"})).await;
            let is_refused = reply.is_err_and(|error| error.to_string().contains("script_failed"));
            if !is_refused || sent.elapsed() > Duration::from_secs(1) {
                return Err("an endless loop was not refused within a second".into());
            }
        }
        Result::Ok(())
    }));
    let name = "8 guests each meet an endless loop four times, in the bystander's own script";
    beside_with(Rules::Script, server, name, async { work.await.map(drop) }).await
}
