//! Copying the write-ahead log into the file, on a thread of its own, while commits go on.
//!
//! The log starts over only once all of it is copied. So the writer is held up for the last few pages,
//! where SQLite's own checkpoints would hold it up for all of them.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};

use parking_lot::{FairMutex, FairMutexGuard};
use rusqlite::{Connection, Row};

use super::file::{self, OpenError, side_file};
use super::thread::Thread;

/// 48 MB. The longer the log, the more often a page that many commits changed is copied just once.
const START_PAGES: i64 = 12_000;
/// So many pages take about a millisecond.
const LAST_PAGES: i64 = 400;
/// On a disk that cannot keep up, the writer has to wait after so many passes.
const MAX_PASSES: usize = 6;
/// A log of this size has been kept from starting over by readers that always overlap.
const OVERGROWN_BYTES: u64 = 96 * 1024 * 1024;

pub(super) struct Checkpoints {
    // Dropped first, which tells the thread to stop.
    signal: SyncSender<()>,
    _thread: Thread,
    locks: Arc<Locks>,
}

/// Whoever takes both takes them in this order.
#[derive(Default)]
struct Locks {
    copying: FairMutex<()>,
    writing: FairMutex<()>,
}

impl Checkpoints {
    /// `file` must stay open for as long as any connection does, since closing it drops their locks.
    pub(super) fn spawn(path: &Path, file: Arc<File>) -> Result<Self, OpenError> {
        let (connection, locks) = (file::connect(path)?, Arc::<Locks>::default());
        let ((signal, signals), shared) = (mpsc::sync_channel(1), locks.clone());
        let thread = Thread::spawn("sqlite-checkpoints", move || {
            for () in signals {
                if let Err(error) = checkpoint(&connection, &file, &shared) {
                    tracing::warn!(%error, "SQLite's log could not be copied into its file");
                }
            }
        })?;
        Ok(Self { signal, _thread: thread, locks })
    }

    /// The writer holds this during each batch.
    pub(super) fn hold_off(&self) -> FairMutexGuard<'_, ()> {
        self.locks.writing.lock()
    }

    pub(super) fn start_if_due(&self, writer: &Connection) {
        if is_due(writer).unwrap_or(true) {
            // If the channel is full, one is about to start.
            let _ = self.signal.try_send(());
        }
    }

    /// Makes the writer wait for the readers of a log that has grown too long, and empties it.
    pub(super) fn cut_back(&self, writer: &Connection) -> rusqlite::Result<()> {
        let log = writer.path().map(|path| side_file(Path::new(path), "-wal"));
        if log.and_then(|log| log.metadata().ok()).is_some_and(|log| log.len() > OVERGROWN_BYTES) {
            let _copying = self.locks.copying.lock();
            writer.pragma_update(None, "wal_checkpoint", "TRUNCATE")?;
        }
        Ok(())
    }
}

fn is_due(connection: &Connection) -> rusqlite::Result<bool> {
    let Log { pages, copied } = Log::after(connection, "PRAGMA wal_checkpoint(NOOP)")?;
    Ok(pages >= START_PAGES && copied < pages)
}

fn checkpoint(connection: &Connection, file: &File, locks: &Locks) -> rusqlite::Result<()> {
    let _copying = locks.copying.lock();
    if !is_due(connection)? {
        return Ok(());
    }
    let copy = || Log::after(connection, "PRAGMA wal_checkpoint(PASSIVE)");
    let mut done = 0;
    for _ in 0..MAX_PASSES {
        let before = std::mem::replace(&mut done, copy()?.copied);
        // SQLite syncs the file only in the pass that catches up, which the writer waits for.
        if let Err(error) = file.sync_data() {
            // SQLite counts these pages as copied, and would go on to overwrite their only good copy.
            // After an unclean end, the next start copies the whole log again.
            tracing::error!(%error, "the store's file could not be synced, so the server stops");
            std::process::exit(1);
        }
        if done - before <= LAST_PAGES {
            break;
        }
    }
    let _writing = locks.writing.lock();
    copy().map(drop)
}

struct Log {
    pages: i64,
    copied: i64,
}

impl Log {
    fn after(connection: &Connection, pragma: &str) -> rusqlite::Result<Self> {
        let read = |row: &Row<'_>| Ok(Self { pages: row.get(1)?, copied: row.get(2)? });
        connection.prepare_cached(pragma)?.query_row([], read)
    }
}
