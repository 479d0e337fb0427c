//! The load: each connection sends its next request as soon as its last is answered.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use crate::server::Server;
use crate::{CONNECTIONS, OPEN_GAMES, Result};

const WARM_UP: Duration = Duration::from_secs(2);

/// How many games each connection keeps open.
pub const GAMES_EACH: usize = OPEN_GAMES.div_ceil(CONNECTIONS);

/// One connection's work.
pub trait Client {
    /// Makes one request, and fails unless it succeeded.
    async fn step(&mut self) -> Result<()>;
}

#[derive(Clone, Copy)]
pub enum Span {
    Timed(Duration),
    /// This many requests in all.
    Counted(usize),
}

pub struct Figures {
    pub rate: f64,
    pub latencies: Latencies,
    pub cpu_per_request: Duration,
    pub peak_megabytes: f64,
}

pub struct Latencies(Vec<Duration>);

impl Latencies {
    pub fn new(mut samples: Vec<Duration>) -> Self {
        samples.sort_unstable();
        Self(samples)
    }

    pub fn millis_at(&self, percent: usize) -> f64 {
        self.0[(self.0.len() - 1) * percent / 100].as_secs_f64() * 1000.0
    }
}

/// `connect` takes the server's address and the connection's number, and opens its games.
pub async fn drive<C: Client>(
    server: &Server,
    span: Span,
    connect: impl AsyncFn(String, usize) -> Result<C>,
) -> Result<Figures> {
    let mut clients =
        try_join_all((0..CONNECTIONS).map(|number| connect(server.address.clone(), number)))
            .await?;
    if let Span::Timed(_) = span {
        run(&mut clients, Span::Timed(WARM_UP)).await?;
    }
    let (started, cpu_before) = (Instant::now(), server.cpu_time()?);
    let samples = run(&mut clients, span).await?;
    Ok(Figures {
        rate: samples.len() as f64 / started.elapsed().as_secs_f64(),
        cpu_per_request: (server.cpu_time()? - cpu_before).div_f64(samples.len() as f64),
        peak_megabytes: server.peak_megabytes()?,
        latencies: Latencies::new(samples),
    })
}

async fn run(clients: &mut [impl Client], span: Span) -> Result<Vec<Duration>> {
    let started = Instant::now();
    let runs = clients.iter_mut().map(async |client| {
        let mut samples = Vec::new();
        loop {
            let sent = Instant::now();
            match span {
                Span::Timed(length) if sent - started >= length => return Result::Ok(samples),
                Span::Counted(requests) if samples.len() * CONNECTIONS >= requests => {
                    return Ok(samples);
                }
                Span::Timed(_) | Span::Counted(_) => client.step().await?,
            }
            samples.push(sent.elapsed());
        }
    });
    Ok(try_join_all(runs).await?.concat())
}
