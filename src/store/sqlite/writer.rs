//! The one thread that writes. Commits that wait together share a transaction, and so one sync.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use tokio::sync::oneshot;

use super::file::{self, OpenError, side_file};
use crate::store::{Commit, Expect, StoreError, Version, Write};
use crate::time::Clock;

/// The most commits that may wait. Any more are told that the store is unavailable.
const QUEUE_LENGTH: usize = 4096;
const MAX_BATCH: usize = 512;
/// While commits overlap, batches start this far apart. Fuller ones take fewer syncs and pages.
const BATCH_SPACING: Duration = Duration::from_millis(1);
/// Upkeep is due after this long, or after this much has been written.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);
const UPKEEP_BYTES: usize = 16 * 1024 * 1024;
/// The most expired items removed in one round of upkeep, beyond as many as were just written.
const SWEEP_BATCH: usize = 1000;
/// 64 MB. Each checkpoint stalls the writer, and a page that many commits changed is copied once.
const CHECKPOINT_PAGES: i64 = 16_000;
const PAGE_CACHE_KB: i64 = 8_000;
/// A log of this size has been kept from starting over by readers that always overlap.
const OVERGROWN_WAL_BYTES: u64 = 96 * 1024 * 1024;
/// How long the writer waits for readers to leave the log, or for another program's lock.
const BUSY_WAIT: Duration = Duration::from_millis(250);

struct Request {
    commit: Commit,
    reply: oneshot::Sender<Result<(), StoreError>>,
}

pub(super) struct Writer {
    // Dropped first, which tells the thread to stop.
    queue: SyncSender<Request>,
    _thread: Joined,
}

/// Waits for its thread when dropped.
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        if let Some(Err(_)) = self.0.take().map(JoinHandle::join) {
            tracing::error!("the SQLite writer panicked");
        }
    }
}

impl Writer {
    pub(super) fn spawn(connection: Connection, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        connection.busy_timeout(BUSY_WAIT)?;
        connection.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
        connection.pragma_update(None, "cache_size", -PAGE_CACHE_KB)?;
        let (queue, requests) = mpsc::sync_channel(QUEUE_LENGTH);
        let thread = thread::Builder::new()
            .name("sqlite-writer".into())
            .spawn(move || run(connection, &requests, &*clock))?;
        Ok(Self { queue, _thread: Joined(Some(thread)) })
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

fn run(mut connection: Connection, requests: &Receiver<Request>, clock: &dyn Clock) {
    let now = || clock.now().unix_seconds().cast_signed();
    let mut last_upkeep = Instant::now();
    let (mut commits, mut bytes) = (0, 0);
    let mut version = Version::fresh();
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
                let spacing = if batch.len() > 1 { BATCH_SPACING } else { Duration::ZERO };
                let took = answer(&mut connection, batch, &mut version, now());
                thread::sleep(spacing.saturating_sub(took));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return file::close(connection),
        }
        if last_upkeep.elapsed() >= UPKEEP_INTERVAL || bytes >= UPKEEP_BYTES {
            if let Err(error) = upkeep(&connection, now(), SWEEP_BATCH + commits) {
                tracing::warn!(%error, "SQLite upkeep failed");
            }
            (last_upkeep, commits, bytes) = (Instant::now(), 0, 0);
        }
    }
}

/// Gives the time that it took.
fn answer(
    connection: &mut Connection,
    batch: Vec<Request>,
    version: &mut Version,
    now: i64,
) -> Duration {
    let started = Instant::now();
    let results = write_batch(connection, &batch, version, now)
        .unwrap_or_else(|error| vec![Err(error.into()); batch.len()]);
    metrics::histogram!("gridhall_commit_batch_size").record(batch.len() as f64);
    metrics::histogram!("gridhall_commit_batch_seconds").record(started.elapsed());
    for (request, result) in batch.into_iter().zip(results) {
        // A client that has hung up needs no answer.
        let _ = request.reply.send(result);
    }
    started.elapsed()
}

fn write_batch(
    connection: &mut Connection,
    batch: &[Request],
    version: &mut Version,
    now: i64,
) -> rusqlite::Result<Vec<Result<(), StoreError>>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let results = batch.iter().map(|request| {
        version.0 = version.0.wrapping_add(1);
        write(&transaction, &request.commit, *version, now)
    });
    let results = results.collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(results)
}

/// Tests every condition before the first write, so that a conflict has nothing to undo.
fn write(
    connection: &Connection,
    commit: &Commit,
    version: Version,
    now: i64,
) -> rusqlite::Result<Result<(), StoreError>> {
    for write in commit.writes() {
        let (key, Some(expected)) = (write.key(), write.expect()) else { continue };
        let found = connection
            .prepare_cached(
                "SELECT version FROM items
                 WHERE pk = ?1 AND sk = ?2 AND (expires IS NULL OR expires > ?3)",
            )?
            .query_row(params![key.pk, key.sk, now], |row| row.get(0).map(Version))
            .optional()?;
        if Expect::from(found) != expected {
            return Ok(Err(StoreError::Conflict(key.clone())));
        }
    }
    for write in commit.writes() {
        match write {
            Write::Put { key, value, expires, .. } => connection
                .prepare_cached(
                    "INSERT INTO items VALUES (?1, ?2, ?3, ?4, ?5)
                     ON CONFLICT DO UPDATE SET version = ?3, expires = ?4, value = ?5",
                )?
                .execute(params![
                    key.pk,
                    key.sk,
                    version.0,
                    expires.map(u64::cast_signed),
                    value
                ])?,
            Write::Delete { key, .. } => connection
                .prepare_cached("DELETE FROM items WHERE pk = ?1 AND sk = ?2")?
                .execute(params![key.pk, key.sk])?,
            Write::Check { .. } => continue,
        };
    }
    Ok(Ok(()))
}

/// Removes expired items, and starts an overgrown log over.
fn upkeep(connection: &Connection, now: i64, most: usize) -> rusqlite::Result<()> {
    connection
        .prepare_cached(
            "DELETE FROM items
             WHERE (pk, sk) IN (SELECT pk, sk FROM items WHERE expires <= ?1 LIMIT ?2)",
        )?
        .execute(params![now, most.cast_signed()])?;
    let wal = connection.path().map(|path| side_file(Path::new(path), "-wal"));
    if wal.and_then(|wal| wal.metadata().ok()).is_some_and(|wal| wal.len() > OVERGROWN_WAL_BYTES) {
        connection.pragma_update(None, "wal_checkpoint", "TRUNCATE")?;
    }
    Ok(())
}
