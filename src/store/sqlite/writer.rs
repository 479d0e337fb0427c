//! The one thread that writes. Commits that wait together share a transaction, and so one sync.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use rusqlite::{CachedStatement, Connection, OptionalExtension, TransactionBehavior, params};
use tokio::sync::oneshot;

use super::cache::Cache;
use super::checkpoints::Checkpoints;
use super::file::{self, OpenError};
use super::thread::Thread;
use crate::store::{Commit, Expect, StoreError, Version, Write};
use crate::time::Clock;

/// The most commits that may wait. Any more are told that the store is unavailable.
const QUEUE_LENGTH: usize = 4096;
const MAX_BATCH: usize = 512;
/// Upkeep is due after this long, or after this much has been written.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);
const UPKEEP_BYTES: usize = 16 * 1024 * 1024;
/// The most expired items removed in one round of upkeep, beyond as many as were just written.
const SWEEP_BATCH: usize = 1000;
const PAGE_CACHE_KB: i64 = 8_000;
/// How long the writer waits for readers to leave the log, or for another program's lock.
const BUSY_WAIT: Duration = Duration::from_millis(250);

struct Request {
    commit: Commit,
    reply: oneshot::Sender<Result<(), StoreError>>,
}

pub(super) struct Writer {
    // Dropped first, which tells the thread to stop.
    queue: SyncSender<Request>,
    _thread: Thread,
}

impl Writer {
    pub(super) fn spawn(
        connection: Connection,
        checkpoints: Checkpoints,
        cache: Arc<Cache>,
        clock: Arc<dyn Clock>,
    ) -> Result<Self, OpenError> {
        connection.busy_timeout(BUSY_WAIT)?;
        connection.pragma_update(None, "wal_autocheckpoint", 0)?;
        connection.pragma_update(None, "cache_size", -PAGE_CACHE_KB)?;
        let (version, outside_changes) = (Version::fresh(), outside_changes(&connection)?);
        let worker = Worker { connection, checkpoints, cache, clock, version, outside_changes };
        let (queue, requests) = mpsc::sync_channel(QUEUE_LENGTH);
        Ok(Self { queue, _thread: Thread::spawn("sqlite-writer", move || worker.run(&requests))? })
    }

    /// Answers once the commit is on disk.
    pub(super) async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        let (reply, answer) = oneshot::channel();
        self.queue
            .try_send(Request { commit, reply })
            .map_err(|_| StoreError::Unavailable("too many commits are waiting".into()))?;
        answer.await.map_err(|_| StoreError::Unavailable("the writer has stopped".into()))?
    }
}

/// What the thread works with.
struct Worker {
    connection: Connection,
    checkpoints: Checkpoints,
    cache: Arc<Cache>,
    clock: Arc<dyn Clock>,
    /// That of the last commit.
    version: Version,
    outside_changes: i64,
}

impl Worker {
    fn run(mut self, requests: &Receiver<Request>) {
        let mut last_upkeep = Instant::now();
        let (mut commits, mut bytes) = (0, 0);
        loop {
            match requests.recv_timeout(UPKEEP_INTERVAL) {
                Ok(first) => {
                    let waiting = requests.try_iter().take(MAX_BATCH - 1);
                    let batch: Vec<_> = std::iter::once(first).chain(waiting).collect();
                    commits += batch.len();
                    bytes += batch
                        .iter()
                        .flat_map(|request| request.commit.writes())
                        .map(Write::bytes)
                        .sum::<usize>();
                    self.answer(batch);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if last_upkeep.elapsed() >= UPKEEP_INTERVAL || bytes >= UPKEEP_BYTES {
                if let Err(error) = self.upkeep(SWEEP_BATCH + commits) {
                    tracing::warn!(%error, "SQLite upkeep failed");
                }
                (last_upkeep, commits, bytes) = (Instant::now(), 0, 0);
            }
        }
        drop(self.checkpoints);
        file::close(self.connection);
    }

    fn answer(&mut self, batch: Vec<Request>) {
        let started = Instant::now();
        let results = self.write_batch(&batch).unwrap_or_else(|error| {
            // The commit may have been made.
            self.cache.clear();
            vec![Err(error.into()); batch.len()]
        });
        metrics::histogram!("gridhall_commit_batch_size").record(batch.len() as f64);
        metrics::histogram!("gridhall_commit_batch_seconds").record(started.elapsed());
        let mut replies = Vec::with_capacity(batch.len());
        for (Request { commit, reply }, result) in batch.into_iter().zip(results) {
            let apply = |version| {
                commit.into_writes().into_iter().for_each(|write| self.cache.apply(write, version));
            };
            replies.push((reply, result.map(apply)));
        }
        // Only now, or one that lost to a later commit of this batch would read the old item again.
        for (reply, result) in replies {
            // A client that has hung up needs no answer.
            let _ = reply.send(result);
        }
        self.checkpoints.start_if_due(&self.connection);
    }

    /// Gives each commit's version, or its conflict.
    fn write_batch(
        &mut self,
        batch: &[Request],
    ) -> rusqlite::Result<Vec<Result<Version, StoreError>>> {
        let (now, _writing) = (self.now(), self.checkpoints.hold_off());
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut statements = Statements::prepare(&transaction)?;
        let results = batch.iter().map(|request| {
            self.version.0 = self.version.0.wrapping_add(1);
            statements.write(&request.commit, self.version, now)
        });
        let results = results.collect::<rusqlite::Result<_>>()?;
        drop(statements);
        transaction.commit()?;
        Ok(results)
    }

    /// Removes expired items, notices what an operator has changed by hand, and starts an overgrown
    /// log over.
    fn upkeep(&mut self, most: usize) -> rusqlite::Result<()> {
        let changes = outside_changes(&self.connection)?;
        if std::mem::replace(&mut self.outside_changes, changes) != changes {
            self.cache.clear();
        }
        self.connection
            .prepare_cached(
                "DELETE FROM items
                 WHERE (pk, sk) IN (SELECT pk, sk FROM items WHERE expires <= ?1 LIMIT ?2)",
            )?
            .execute(params![self.now(), most.cast_signed()])?;
        self.checkpoints.cut_back(&self.connection)
    }

    fn now(&self) -> i64 {
        self.clock.now().unix_seconds().cast_signed()
    }
}

/// A number that changes when any other connection commits.
fn outside_changes(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "data_version", |row| row.get(0))
}

/// The statements of a batch.
struct Statements<'c> {
    version: CachedStatement<'c>,
    put: CachedStatement<'c>,
    delete: CachedStatement<'c>,
}

impl<'c> Statements<'c> {
    fn prepare(connection: &'c Connection) -> rusqlite::Result<Self> {
        Ok(Self {
            version: connection.prepare_cached(
                "SELECT version FROM items
                 WHERE pk = ?1 AND sk = ?2 AND (expires IS NULL OR expires > ?3)",
            )?,
            put: connection.prepare_cached(
                "INSERT INTO items VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET version = ?3, expires = ?4, value = ?5",
            )?,
            delete: connection.prepare_cached("DELETE FROM items WHERE pk = ?1 AND sk = ?2")?,
        })
    }

    /// Tests every condition before the first write, so that a conflict has nothing to undo.
    fn write(
        &mut self,
        commit: &Commit,
        version: Version,
        now: i64,
    ) -> rusqlite::Result<Result<Version, StoreError>> {
        for write in commit.writes() {
            let (key, Some(expected)) = (write.key(), write.expect()) else { continue };
            let found = self.version.query_row(params![key.pk, key.sk, now], |row| row.get(0));
            if Expect::from(found.optional()?.map(Version)) != expected {
                return Ok(Err(StoreError::Conflict(key.clone())));
            }
        }
        for write in commit.writes() {
            match write {
                Write::Put { key, value, expires, .. } => {
                    let expires = expires.map(u64::cast_signed);
                    self.put.execute(params![key.pk, key.sk, version.0, expires, value])?
                }
                Write::Delete { key, .. } => self.delete.execute(params![key.pk, key.sk])?,
                Write::Check { .. } => continue,
            };
        }
        Ok(Ok(version))
    }
}
