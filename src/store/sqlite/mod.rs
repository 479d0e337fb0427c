//! The store in one SQLite file: one writer thread, and a pool of readers.

mod file;
pub(crate) mod permissions;
mod reader;
mod snapshot;
mod writer;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use rusqlite::ErrorCode;

pub use self::file::{OpenError, side_file};
use self::reader::Readers;
pub use self::snapshot::{Backup, Snapshot};
use self::writer::Writer;
use super::{Commit, Expect, Item, Key, Page, Range, Store, StoreError};
use crate::time::Clock;

/// An open SQLite file. Dropping it finishes the queued commits and closes the file.
pub struct SqliteStore {
    // Dropped in this order, so that the writer closes last, and still under the lock.
    readers: Readers,
    writer: Writer,
    _lock: File,
}

impl SqliteStore {
    /// Opens a store for this process alone, and makes it if the file is missing or empty.
    pub fn open(path: &Path, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        let (connection, lock) = file::open_for_writing(path)?;
        let readers = Readers::open(path, clock.clone())?;
        Ok(Self { readers, writer: Writer::spawn(connection, clock)?, _lock: lock })
    }
}

#[async_trait]
impl Store for SqliteStore {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        self.readers.get(key).await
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
