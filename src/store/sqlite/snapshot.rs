//! Reading a file as it was at one moment, while a server may go on writing to it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use rusqlite::Connection;

use super::file::{self, OpenError};
use super::reader::Readers;
use crate::store::{Commit, Expect, Item, Key, Page, Range, Store, StoreError};
use crate::time::Clock;

/// A store that cannot be written, and never changes.
pub struct Snapshot(Readers);

impl Snapshot {
    pub fn open(path: &Path, clock: Arc<dyn Clock>) -> Result<Self, OpenError> {
        file::recognise(path)?;
        Readers::frozen(path, clock).map(Self)
    }

    /// About how many items there are: expired ones may be counted too.
    pub async fn length(&self) -> Result<u64, StoreError> {
        self.0.count().await
    }
}

#[async_trait]
impl Store for Snapshot {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        self.0.get(key).await
    }

    async fn range(&self, range: &Range) -> Result<Page, StoreError> {
        self.0.range(range).await
    }

    async fn scan(&self, after: Option<&Key>) -> Result<Page, StoreError> {
        self.0.scan(after).await
    }

    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        self.0.confirm(reads).await
    }

    async fn commit(&self, _: Commit) -> Result<(), StoreError> {
        Err(StoreError::Refused("a snapshot cannot be written".into()))
    }

    fn is_shared(&self) -> bool {
        false
    }
}

/// A store that is about to be backed up.
pub struct Backup(Connection);

impl Backup {
    pub fn of(path: &Path) -> Result<Self, OpenError> {
        file::recognise(path).map(Self)
    }

    /// For the process that is serving the store, which must not look at the file as
    /// [`of`](Self::of) does. Closing any descriptor of a file drops all of a process's locks on it, and
    /// another program would then take the log for unused, and delete it.
    pub fn of_served(path: &Path) -> Result<Self, OpenError> {
        file::open_for_reading(path).map(Self)
    }

    /// About how large the backup will be.
    pub fn bytes(&self) -> Result<u64, OpenError> {
        let sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        Ok(self.0.query_row(sql, [], |row| row.get(0).map(i64::cast_unsigned))?)
    }

    /// Writes the store as it is now into an empty file. A stepped backup would start over at
    /// every commit, and so might never end.
    pub fn write_into(&self, empty: &Path) -> Result<(), OpenError> {
        let name = empty.to_str().ok_or_else(|| io::Error::other("the path is not UTF-8"))?;
        self.0.execute("VACUUM INTO ?1", [name])?;
        Ok(())
    }
}
