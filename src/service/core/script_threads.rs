//! Threads for scripts. A call nearly always takes microseconds, but nothing says so beforehand. So
//! there are many more threads than cores, and a script that is stuck holds up no other call.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::queues::PATIENCE;
use super::{Error, Result};
use crate::rules::{Kind, ScriptId};
use crate::scripts::{Fault, TIME_LIMIT};

/// Each call may use a script's whole memory limit, so these bound the memory too.
const THREADS_A_SCRIPT: usize = 16;
const THREADS: usize = 48;
/// QuickJS looks at the time only now and then, and not at all inside some built-in functions. A call
/// that is this far over its limit is answered for, and keeps its thread until it ends.
const GRACE: Duration = Duration::from_millis(300);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct ScriptThreads {
    by_script: Mutex<HashMap<Arc<str>, Arc<Semaphore>>>,
    all: Arc<Semaphore>,
}

impl ScriptThreads {
    pub(super) fn new() -> Self {
        Self { by_script: Mutex::default(), all: Arc::new(Semaphore::new(THREADS)) }
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        (kind, script): (&Arc<Kind>, &ScriptId),
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let own = (self.by_script.lock().entry(script.hash.clone()))
            .or_insert_with(|| Arc::new(Semaphore::new(THREADS_A_SCRIPT)))
            .clone();
        let queueing =
            async { (own.acquire_owned().await, self.all.clone().acquire_owned().await) };
        let permits = timeout(PATIENCE, queueing).await.map_err(|_| Error::Busy)?;
        let (kind, started) = (kind.clone(), Arc::new(OnceLock::new()));
        let start = started.clone();
        let mut running = tokio::task::spawn_blocking(move || {
            let _permits = permits;
            kind.warm_up();
            start.get_or_init(Instant::now);
            job()
        });
        while started.get().is_none_or(|at| at.elapsed() < TIME_LIMIT + GRACE) {
            if let Ok(ended) = timeout(WATCH_INTERVAL, &mut running).await {
                return ended.map_err(|error| Error::Internal(error.to_string()));
            }
        }
        Err(Fault::out_of_time(&script.file).report(false).into())
    }
}
