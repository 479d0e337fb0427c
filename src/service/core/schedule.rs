//! Work that is due at a certain time, and the sweeper that does it.
//!
//! A job is written in the commit that calls for it, and is done at least once. A sweeper first moves
//! it to a later time, so that no other takes it meanwhile, and so that it comes round again if this
//! one dies. An outbox is a schedule whose jobs are due at once.

use std::fmt::Display;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::{Address, Result, Service, SkipUnreadable, Tx, keys};
use crate::store::{Key, Order, Range};
use crate::time::{Time, millis};

/// The number is part of the stored format.
const SHARDS: u8 = 8;
const JOBS_AT_ONCE: NonZeroUsize = NonZeroUsize::new(32).unwrap();
/// How long a sweeper has a job to itself.
const LEASE: Duration = Duration::from_secs(15);
const SOONEST_RETRY: Duration = Duration::from_secs(1);
const LATEST_RETRY: Duration = Duration::from_secs(30 * 60);
/// After this many failures in a row, jobs that need another server are tried one at a time.
const FAILURES_OF_AN_OUTAGE: u32 = 8;

/// Jobs with a task of type `T`. Each schedule has its own partitions, so none holds up another.
pub(in crate::service) struct Schedule<T> {
    name: &'static str,
    /// How long a job is tried for, if it needs another server, which may never come back.
    life: Option<Duration>,
    task: PhantomData<fn() -> T>,
}

#[derive(Serialize, Deserialize)]
struct Job<T> {
    id: String,
    /// When it was first due.
    since: Time,
    task: T,
}

impl<T> Job<T> {
    /// The pauses grow with the job's age, so nothing has to count attempts.
    fn retry_at(&self, now: Time) -> Time {
        now + (now.since(self.since) / 2).clamp(SOONEST_RETRY, LATEST_RETRY)
    }
}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Schedule<T> {
    /// For jobs that need only the store, and are kept until they are done.
    pub(in crate::service) const fn new(name: &'static str) -> Self {
        Self { name, life: None, task: PhantomData }
    }

    /// For jobs that need another server, and are dropped if that fails them for this long.
    pub(in crate::service) const fn outbox(name: &'static str, life: Duration) -> Self {
        Self { name, life: Some(life), task: PhantomData }
    }

    pub(in crate::service) fn add(&self, tx: &Tx<'_>, at: Time, id: String, task: T) -> Result<()> {
        self.put(tx, at, &Job { id, since: at, task }).map(drop)
    }

    /// Adds a job at the next whole multiple of `period`, unless it has that one. So any number of
    /// callers, and jobs that set themselves again, make one job between them.
    pub(in crate::service) async fn add_once(
        &self,
        tx: &Tx<'_>,
        period: Duration,
        (name, task): (impl Display, T),
    ) -> Result<()> {
        let at =
            Time::from_unix_millis((tx.now.unix_millis() + 1).next_multiple_of(millis(period)));
        // With its time in its id, it cannot be mistaken for an earlier one that was postponed.
        let id = format!("{name}@{}", at.unix_millis());
        match tx.read(&Address::<IgnoredAny>::from(self.key(at, &id))).await.skip_unreadable()? {
            Some(Some(_)) => Ok(()),
            _ => self.add(tx, at, id, task),
        }
    }

    pub(in crate::service) fn remove(&self, tx: &Tx<'_>, at: Time, id: &str) {
        tx.delete(&self.key(at, id));
    }

    fn key(&self, at: Time, id: &str) -> Key {
        keys::timed(keys::schedule_shard(self.name, keys::shard_of(id, SHARDS)), at, id)
    }

    fn put(&self, tx: &Tx<'_>, at: Time, job: &Job<T>) -> Result<Address<Job<T>>> {
        let address = self.key(at, &job.id).into();
        tx.put_until(&address, job, self.life.map(|life| job.since + life)).map(|()| address)
    }

    /// Does jobs until none is due. `work` is given a job's id and task, and says whether it is done.
    pub(in crate::service) async fn sweep<Work: Future<Output = bool> + Send + 'static>(
        &'static self,
        service: &Service,
        work: impl Fn(&str, &T) -> Work + Clone + Send + Sync + 'static,
    ) -> Result<()> {
        let mut running = Running { jobs: JoinSet::new(), failures: 0, store: Ok(()) };
        while running.store.is_ok() {
            let due = self.due(service, Duration::ZERO).await.unwrap_or_else(|error| {
                running.store = Err(error);
                Vec::new()
            });
            if due.is_empty() && running.jobs.is_empty() {
                break;
            }
            let is_outage = |failures| self.life.is_some() && failures >= FAILURES_OF_AN_OUTAGE;
            for key in due {
                while running.jobs.len() >= JOBS_AT_ONCE.get() {
                    running.reap().await;
                }
                if running.store.is_err() || is_outage(running.failures) && !running.jobs.is_empty()
                {
                    break;
                }
                running.jobs.spawn(self.attempt(service.clone(), key, work.clone()));
            }
            // A slow job does not keep those that fall due meanwhile waiting.
            let _ = timeout(service.sweep_interval(), running.reap_all()).await;
            if is_outage(running.failures) {
                sleep(SOONEST_RETRY).await;
            }
        }
        running.reap_all().await;
        running.store
    }

    /// Jobs that are due within so long. The latest come first, so that a backlog does not delay what
    /// is still on time.
    pub(in crate::service) async fn due(
        &self,
        service: &Service,
        within: Duration,
    ) -> Result<Vec<Key>> {
        let future = service.clock.now() + within + Duration::from_millis(1);
        let shard = |number| {
            let shard = keys::schedule_shard(self.name, number);
            let after = Some(keys::timed(shard.clone(), future, "").sk);
            service.fetch_range(Range {
                after,
                order: Order::Descending,
                limit: JOBS_AT_ONCE,
                ..shard
            })
        };
        let items = try_join_all((0..SHARDS).map(shard)).await?.into_iter().flatten();
        let mut due: Vec<_> = items.map(|item| item.key).collect();
        if !due.is_empty() && service.is_being_filled().await? {
            due.clear();
        }
        due.sort_unstable_by(|a, b| b.sk.cmp(&a.sk));
        Ok(due)
    }

    /// Whether the job was done, unless it was not there to be tried.
    async fn attempt<Work: Future<Output = bool>>(
        &self,
        service: Service,
        key: Key,
        work: impl Fn(&str, &T) -> Work,
    ) -> Result<Option<bool>> {
        let Some((job, leased)) = self.postpone(&service, &key.into(), LEASE).await? else {
            return Ok(None);
        };
        let is_done = work(&job.id, &job.task).await;
        if is_done {
            service.delete_all(&[leased.key().clone()]).await?;
        } else if job.retry_at(service.clock.now()) < service.clock.now() + LEASE {
            self.postpone(&service, &leased, Duration::ZERO).await?;
        }
        Ok(Some(is_done))
    }

    /// Moves a job, if it is still there, to the time of its next attempt. One that is unreadable goes.
    async fn postpone(
        &self,
        service: &Service,
        address: &Address<Job<T>>,
        at_least: Duration,
    ) -> Result<Option<(Job<T>, Address<Job<T>>)>> {
        let moving = service.transact(|tx| async move {
            let found = tx.read(address).await.skip_unreadable()?;
            if !matches!(found, Some(None)) {
                tx.delete(address.key());
            }
            let Some(job) = found.flatten() else { return Ok(None) };
            let moved = self.put(&tx, job.retry_at(tx.now).max(tx.now + at_least), &job)?;
            Ok(Some((job, moved)))
        });
        moving.await
    }
}

/// The jobs that one sweep has started.
struct Running {
    jobs: JoinSet<Result<Option<bool>>>,
    /// In a row.
    failures: u32,
    store: Result<()>,
}

impl Running {
    async fn reap(&mut self) {
        match self.jobs.join_next().await {
            Some(Ok(Ok(Some(true)))) => self.failures = 0,
            // A job that panicked comes round again when its lease ends.
            Some(Ok(Ok(Some(false))) | Err(_)) => self.failures += 1,
            Some(Ok(Err(error))) => self.store = Err(error),
            Some(Ok(Ok(None))) | None => {}
        }
    }

    async fn reap_all(&mut self) {
        while !self.jobs.is_empty() {
            self.reap().await;
        }
    }
}

impl Service {
    /// How often a host that is always running should look for jobs. On a shared store, looks are billed.
    pub fn sweep_interval(&self) -> Duration {
        Duration::from_millis(if self.store.is_shared() { 500 } else { 100 })
    }
}
