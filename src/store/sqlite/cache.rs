//! The items in use, kept in memory. Only this process writes the file, so they are never out of date.
//!
//! The writer tells the cache of each commit before it answers it. A commit's conditions are still
//! tested against the file.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use quick_cache::Weighter;
use quick_cache::sync::GuardResult;

use crate::store::{Item, Key, StoreError, Version, Write};

const BYTES: u64 = 32 * 1024 * 1024;
/// About what an entry takes beside its key and its value.
const ENTRY_BYTES: usize = 160;
/// Partitions share this many counters, so a revision may rise for a neighbour's sake.
const REVISIONS: usize = 8192;

pub(super) struct Cache {
    rows: quick_cache::sync::Cache<Key, Row, Size>,
    revisions: Vec<AtomicU64>,
    hasher: RandomState,
}

/// An item without its key.
#[derive(Clone)]
struct Row {
    version: Version,
    value: String,
    expires: Option<u64>,
}

#[derive(Clone)]
struct Size;

impl Weighter<Key, Row> for Size {
    fn weight(&self, key: &Key, row: &Row) -> u64 {
        (key.pk.len() + key.sk.len() + row.value.len() + ENTRY_BYTES) as u64
    }
}

impl Cache {
    pub(super) fn new() -> Self {
        Self {
            rows: quick_cache::sync::Cache::with_weighter(BYTES as usize / 512, BYTES, Size),
            revisions: (0..REVISIONS).map(|_| AtomicU64::new(0)).collect(),
            hasher: RandomState::new(),
        }
    }

    /// The item as it is in memory, or else as `read` finds it in the file.
    pub(super) async fn get(
        &self,
        key: &Key,
        now: u64,
        read: impl Future<Output = Result<Option<Item>, StoreError>>,
    ) -> Result<Option<Item>, StoreError> {
        let place = match self.rows.get_value_or_guard(key, Some(Duration::ZERO)) {
            GuardResult::Value(Row { version, value, expires }) => {
                let is_live = expires.is_none_or(|end| end > now);
                return Ok(is_live.then(|| Item { key: key.clone(), version, value, expires }));
            }
            GuardResult::Guard(place) => place,
            GuardResult::Timeout => return read.await,
        };
        let found = read.await?;
        if let Some(Item { version, value, expires, .. }) = &found {
            // This fails if the writer has changed the item since the place was taken.
            let _ =
                place.insert(Row { version: *version, value: value.clone(), expires: *expires });
        }
        Ok(found)
    }

    /// Takes note of a write that is in the file. An item that nobody has read stays out of memory.
    pub(super) fn apply(&self, write: Write, version: Version) {
        let (key, row) = match write {
            Write::Put { key, value, expires, .. } => (key, Some(Row { version, value, expires })),
            Write::Delete { key, .. } => (key, None),
            Write::Check { .. } => return,
        };
        let counter = self.counter(&key.pk);
        let unreplaced = match row {
            Some(row) => self.rows.replace(key, row, true).err().map(|(key, _)| key),
            None => Some(key),
        };
        unreplaced.inspect(|key| drop(self.rows.remove(key)));
        counter.fetch_add(1, Ordering::SeqCst);
    }

    /// For when the file may have changed in any way.
    pub(super) fn clear(&self) {
        self.rows.clear();
        for counter in &self.revisions {
            counter.fetch_add(1, Ordering::SeqCst);
        }
    }

    pub(super) fn revision(&self, pk: &str) -> u64 {
        self.counter(pk).load(Ordering::SeqCst)
    }

    fn counter(&self, pk: &str) -> &AtomicU64 {
        &self.revisions[self.hasher.hash_one(pk) as usize % REVISIONS]
    }
}
