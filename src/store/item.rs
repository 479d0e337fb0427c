//! Items, their keys, and ways to ask for many.

use std::fmt;
use std::num::NonZeroUsize;

use super::StoreError;

const MAX_PARTITION_KEY_BYTES: usize = 2048;
const MAX_SORT_KEY_BYTES: usize = 1024;

/// Where an item is: its partition, and its place in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub pk: String,
    pub sk: String,
}

impl Key {
    pub fn new(pk: impl Into<String>, sk: impl Into<String>) -> Self {
        Self { pk: pk.into(), sk: sk.into() }
    }

    pub(super) fn check(&self) -> Result<(), StoreError> {
        check_length("partition", &self.pk, MAX_PARTITION_KEY_BYTES)?;
        check_length("sort", &self.sk, MAX_SORT_KEY_BYTES)
    }
}

/// For messages, so on one line whatever the key holds.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} / {}", self.pk.escape_debug(), self.sk.escape_debug())
    }
}

fn check_length(role: &str, key: &str, most: usize) -> Result<(), StoreError> {
    if (1..=most).contains(&key.len()) {
        return Ok(());
    }
    Err(StoreError::Refused(format!("a {role} key has 1 to {most} bytes, not {}", key.len())))
}

/// Tells one write of an item from every other. It is random, or counted on from one that is, so it
/// does not repeat after a delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(pub(super) i64);

impl Version {
    pub fn fresh() -> Self {
        Self(rand::random_range(1..=i64::MAX))
    }
}

/// A stored value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: Key,
    pub version: Version,
    pub value: String,
    /// The second, since the Unix epoch, from which the item is absent.
    pub expires: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

/// The items of one partition whose sort keys start with a prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    pub pk: String,
    pub prefix: String,
    /// The sort key to go on from, itself left out. It starts with the prefix, and need not exist.
    pub after: Option<String>,
    pub order: Order,
    /// The most items wanted in a page.
    pub limit: NonZeroUsize,
}

impl Range {
    /// An ascending range, from its start, in pages as long as the store likes.
    pub fn new(pk: impl Into<String>, prefix: impl Into<String>) -> Self {
        let (pk, prefix) = (pk.into(), prefix.into());
        Self { pk, prefix, after: None, order: Order::Ascending, limit: NonZeroUsize::MAX }
    }

    /// Refuses what DynamoDB would. Every adapter starts with this.
    pub fn check(&self) -> Result<(), StoreError> {
        check_length("partition", &self.pk, MAX_PARTITION_KEY_BYTES)?;
        if !self.prefix.is_empty() {
            check_length("sort", &self.prefix, MAX_SORT_KEY_BYTES)?;
        }
        match &self.after {
            Some(after) if after.starts_with(&self.prefix) => {
                check_length("sort", after, MAX_SORT_KEY_BYTES)
            }
            Some(_) => Err(StoreError::Refused("a cursor lies outside its range".into())),
            None => Ok(()),
        }
    }
}

/// Some items, and where to go on. A page may be short, or even empty, and still not be the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub items: Vec<Item>,
    pub next: Option<Key>,
}
