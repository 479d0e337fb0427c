//! The store in one SQLite file: one writer thread, a pool of readers, and a cache of the items in use.

mod cache;
mod checkpoints;
mod file;
pub(crate) mod permissions;
mod reader;
mod snapshot;
mod thread;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use rusqlite::ErrorCode;

use self::cache::Cache;
use self::checkpoints::Checkpoints;
pub use self::file::{OpenError, side_file};
use self::reader::Readers;
pub use self::snapshot::{Backup, Snapshot};
use self::writer::Writer;
use super::{Commit, Expect, Item, Key, Page, Range, Store, StoreError};
use crate::time::Clock;

/// An open SQLite file. Dropping it finishes the queued commits and closes the file.
pub struct SqliteStore {
    cache: Arc<Cache>,
    clock: Arc<dyn Clock>,
    // Dropped in this order, so that the writer's connection closes last, and still under every lock.
    readers: Readers,
    writer: Writer,
    _file: Arc<File>,
    _lock: File,
}

impl SqliteStore {
    /// Opens a store for this process alone, and makes it if the file is missing or empty.
    pub fn open(path: &Path, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        let (connection, lock) = file::open_for_writing(path)?;
        let readers = Readers::open(path, clock.clone())?;
        let (cache, file) =
            (Arc::new(Cache::new()), Arc::new(File::options().write(true).open(path)?));
        let checkpoints = Checkpoints::spawn(path, file.clone())?;
        let writer = Writer::spawn(connection, checkpoints, cache.clone(), clock.clone())?;
        Ok(Self { cache, clock, readers, writer, _file: file, _lock: lock })
    }
}

#[async_trait]
impl Store for SqliteStore {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        self.cache.get(key, self.clock.now().unix_seconds(), self.readers.get(key)).await
    }

    async fn range(&self, range: &Range) -> Result<Page, StoreError> {
        self.readers.range(range).await
    }

    async fn scan(&self, after: Option<&Key>) -> Result<Page, StoreError> {
        self.readers.scan(after).await
    }

    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        self.readers.confirm(reads).await
    }

    async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        self.writer.commit(commit).await
    }

    fn is_shared(&self) -> bool {
        false
    }

    fn revision(&self, pk: &str) -> Option<u64> {
        Some(self.cache.revision(pk))
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            // With no code, SQLite did its part, and a row was not what this format writes.
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Corrupt(error.to_string())
            }
            Some(_) => Self::Unavailable(error.to_string()),
        }
    }
}
