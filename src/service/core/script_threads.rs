//! Threads for scripts. A call nearly always takes microseconds, but nothing says so beforehand. So
//! there are many more threads than cores, and a script that is stuck holds up no other call.

use std::collections::{HashMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{Semaphore, oneshot};
use tokio::task::yield_now;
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
/// A call that has waited this long behind others gets a thread of its own.
const LONGEST_BEHIND: Duration = Duration::from_millis(2);

#[derive(Default)]
struct Backlog {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    /// How many threads will look for another job before they end.
    threads: usize,
}

pub(super) struct ScriptThreads {
    by_script: Mutex<HashMap<Arc<str>, Arc<Semaphore>>>,
    all: Arc<Semaphore>,
    backlog: Arc<Mutex<Backlog>>,
}

impl ScriptThreads {
    pub(super) fn new() -> Self {
        Self {
            by_script: Mutex::default(),
            all: Arc::new(Semaphore::new(THREADS)),
            backlog: Arc::default(),
        }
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
        let (start, (reply, mut answer)) = (started.clone(), oneshot::channel());
        self.backlog.lock().jobs.push_back(Box::new(move || {
            let _permits = permits;
            kind.warm_up();
            start.get_or_init(Instant::now);
            // A caller that has gone needs no answer.
            let _ = reply.send(job());
        }));
        // The calls of one round of the scheduler then share a thread, and the cost of waking it.
        let first_look = Look(self);
        yield_now().await;
        drop(first_look);
        let mut wait = LONGEST_BEHIND;
        while started.get().is_none_or(|at| at.elapsed() < TIME_LIMIT + GRACE) {
            match timeout(wait, &mut answer).await {
                Ok(ended) => {
                    return ended.map_err(|_| Error::Internal("a script's job panicked".into()));
                }
                Err(_) if wait == LONGEST_BEHIND && started.get().is_none() => {
                    self.add_thread(|_| true)
                }
                Err(_) => {}
            }
            wait = WATCH_INTERVAL;
        }
        Err(Fault::out_of_time(&script.file).report(false).into())
    }

    fn add_thread(&self, is_needed: impl FnOnce(usize) -> bool) {
        let mut backlog = self.backlog.lock();
        if backlog.jobs.is_empty() || !is_needed(backlog.threads) {
            return;
        }
        backlog.threads += 1;
        drop(backlog);
        let shared = self.backlog.clone();
        tokio::task::spawn_blocking(move || {
            let mut backlog = shared.lock();
            while let Some(job) = backlog.jobs.pop_front() {
                let _ = MutexGuard::unlocked(&mut backlog, || catch_unwind(AssertUnwindSafe(job)));
            }
            backlog.threads -= 1;
        });
    }
}

/// Sees to it that a job gets a thread, even if its caller is dropped first.
struct Look<'s>(&'s ScriptThreads);

impl Drop for Look<'_> {
    fn drop(&mut self) {
        self.0.add_thread(|threads| threads == 0);
    }
}
