//! Threads for hashing and searching, shared so that one caller's flood delays only that caller.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use super::ids::AccountId;
use super::queues::{PATIENCE, Place, Queues};
use super::script_threads::ScriptThreads;
use super::{Error, Result};
use crate::rules::Kind;

/// The most jobs that one caller may have waiting.
const MAX_WAITING: usize = 64;

/// Where a request comes from, as far as the host knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source(Option<IpAddr>);

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self(Some(match address.to_canonical() {
            // One subscriber has a whole /64 to pick addresses from.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }))
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.map_or(Ok(()), |address| address.fmt(f))
    }
}

/// Whom work is done for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::service) struct Caller {
    pub(in crate::service) account: Option<AccountId>,
    pub(in crate::service) source: Source,
}

/// A job queues first behind its caller's others, then behind one job of each other caller at the
/// same address (guests are free to make), and last behind one job of each other address.
pub(in crate::service) struct Workers {
    callers: Queues<Caller>,
    sources: Queues<Source>,
    threads: Arc<Semaphore>,
    scripts: ScriptThreads,
}

impl Workers {
    pub(in crate::service) fn new() -> Self {
        // One core is left to the requests that need no search.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = Arc::new(Semaphore::new((cores - 1).max(1)));
        Self {
            callers: Queues::default(),
            sources: Queues::default(),
            threads,
            scripts: ScriptThreads::new(),
        }
    }

    /// Refuses a caller who has too many jobs waiting. Ask before a change that a job will follow.
    pub(in crate::service) fn admit(&self, caller: Caller) -> Result<()> {
        if self.callers.length(&caller) < MAX_WAITING {
            Ok(())
        } else {
            Err(Error::TooManyRequests)
        }
    }

    /// Waits until this caller's earlier jobs are done.
    pub(in crate::service) async fn permit(&self, caller: Caller) -> Result<Permit<'_>> {
        self.admit(caller)?;
        let give_up = Instant::now() + PATIENCE;
        Ok(Permit { workers: self, place: self.callers.lock(caller).await?, give_up })
    }

    /// Runs a job in which a kind's rules set up a game or judge a move. A script's is too brief to
    /// wait behind other callers' searches.
    pub(in crate::service) async fn judge<T: Send + 'static>(
        &self,
        kind: &Arc<Kind>,
        caller: Caller,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = self.permit(caller).await?;
        match &kind.script {
            Some(script) => self.scripts.run((kind, script), job).await,
            None => permit.run(job).await,
        }
    }

    /// Runs a kind's engine.
    pub(in crate::service) async fn search<T: Send + 'static>(
        &self,
        kind: &Arc<Kind>,
        caller: Caller,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let permit = self.permit(caller).await?;
        let Some(script) = &kind.script else { return permit.run(job).await };
        // The turn ends with the answer, so a script that is stuck does not keep it.
        let _turn = permit.turn().await?;
        self.scripts.run((kind, script), job).await
    }

    /// Runs a call on a script that no one caller has asked for. Other kinds make none.
    pub(in crate::service) async fn settle<T: Send + 'static>(
        &self,
        kind: &Arc<Kind>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(script) = &kind.script else { return Ok(None) };
        self.scripts.run((kind, script), job).await.map(Some)
    }
}

/// A caller's right to run jobs, one at a time.
pub(in crate::service) struct Permit<'w> {
    workers: &'w Workers,
    place: Place<'w, Caller>,
    give_up: Instant,
}

impl<'w> Permit<'w> {
    async fn turn(&self) -> Result<(Place<'w, Source>, Option<OwnedSemaphorePermit>)> {
        let queueing = async {
            let place = self.workers.sources.enter(self.place.key.source).await;
            (place, self.workers.threads.clone().acquire_owned().await.ok())
        };
        timeout_at(self.give_up, queueing).await.map_err(|_| Error::Busy)
    }

    pub(in crate::service) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let (_place, thread) = self.turn().await?;
        // The job holds its thread to the end, even if the client hangs up.
        let running = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            job()
        });
        running.await.map_err(|error| Error::Internal(error.to_string()))
    }
}
