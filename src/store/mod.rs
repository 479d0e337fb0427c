//! Storage: versioned items under a partition key and a sort key, changed by conditional commits.
//!
//! This is DynamoDB's model, limits included, so that every adapter means the same.

mod commit;
pub mod copy;
#[cfg(feature = "dynamodb")]
pub mod dynamodb;
mod item;
#[cfg(feature = "cli")]
pub mod sqlite;

use async_trait::async_trait;

pub use commit::{Commit, Expect, MAX_COMMIT_BYTES, MAX_ITEM_BYTES, MAX_WRITES, Write};
pub use item::{Item, Key, Order, Page, Range, Version};

/// The stored format that this build writes. A newer one is refused untouched.
pub const FORMAT: u32 = 2;

/// The oldest format that this build reads. Opening such a store for writing raises its number, so
/// that older builds keep out; the service upgrades each record when it meets it.
pub const OLDEST_FORMAT: u32 = 1;

/// The partition of the items that describe one store only, which a copy leaves behind.
pub const LOCAL_PARTITION: &str = "gridhall";

/// The item that holds the format, in a store that has no header for it.
fn format_marker() -> Key {
    Key::new(LOCAL_PARTITION, "format")
}

/// A place to keep items.
///
/// Reads are strongly consistent, and an expired item is absent to reads and conditions alike.
/// A damaged item fails a get, but comes in a page with an empty value, so that the rest can be read.
#[async_trait]
pub trait Store: Send + Sync {
    /// Reads one item. It may show a commit whose other items a later get does not show yet.
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError>;

    /// Reads one page of a partition, in the order of the sort keys' UTF-8 bytes.
    /// It may see only part of a commit that is being made.
    async fn range(&self, range: &Range) -> Result<Page, StoreError>;

    /// Reads one page of everything, in no stated order.
    async fn scan(&self, after: Option<&Key>) -> Result<Page, StoreError>;

    /// Succeeds if these items were all as expected at one moment, with no commit half made, and
    /// otherwise gives a conflict. A series of gets cannot show that.
    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError>;

    /// Makes all of the writes durable, or none. Each put gives its item a new version.
    async fn commit(&self, commit: Commit) -> Result<(), StoreError>;

    /// Whether other processes may write too, so that a change can only be noticed by polling.
    fn is_shared(&self) -> bool;

    /// A number that rises before any commit to this partition is answered, if the store can give one
    /// without a read. While it stays the same, what was read after asking for it still holds.
    fn revision(&self, _pk: &str) -> Option<u64> {
        None
    }
}

/// Why a store did not do as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// This item was not as the commit expected, or was being written. Nothing was changed.
    #[error("another write came first")]
    Conflict(Key),
    /// Trying again later may work. A commit may or may not have been made.
    #[error("the store is unavailable: {0}")]
    Unavailable(String),
    #[error("the store is corrupt: {0}")]
    Corrupt(String),
    /// The request is past a limit, and no store would ever take it.
    #[error("the store refuses this: {0}")]
    Refused(String),
}
