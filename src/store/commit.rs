//! A set of conditional writes that is known to be within DynamoDB's limits.

use super::{Key, StoreError, Version};

/// The most writes, checks included, in one commit.
pub const MAX_WRITES: usize = 100;
/// The most bytes of keys and value in one item: DynamoDB's 400 KB, less room for the rest.
pub const MAX_ITEM_BYTES: usize = 400 * 1024 - 100;
/// The most bytes of keys and values in one commit: DynamoDB's 4 MB, less room for the rest.
pub const MAX_COMMIT_BYTES: usize = 4_000_000;

/// What must be true of an item for a commit to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    Absent,
    Version(Version),
}

impl From<Option<Version>> for Expect {
    fn from(found: Option<Version>) -> Self {
        found.map_or(Self::Absent, Self::Version)
    }
}

/// One part of a commit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    Put { key: Key, value: String, expires: Option<u64>, expect: Option<Expect> },
    Delete { key: Key, expect: Option<Expect> },
    Check { key: Key, expect: Expect },
}

impl Write {
    pub fn key(&self) -> &Key {
        let (Self::Put { key, .. } | Self::Delete { key, .. } | Self::Check { key, .. }) = self;
        key
    }

    pub fn expect(&self) -> Option<Expect> {
        match self {
            Self::Put { expect, .. } | Self::Delete { expect, .. } => *expect,
            Self::Check { expect, .. } => Some(*expect),
        }
    }

    /// The size that counts towards the limits.
    pub fn bytes(&self) -> usize {
        let value = if let Self::Put { value, .. } = self { value.len() } else { 0 };
        self.key().pk.len() + self.key().sk.len() + value
    }
}

/// Writes to be made together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Commit(Vec<Write>);

impl Commit {
    /// Refuses what DynamoDB would, so that what works on a laptop works in the cloud.
    pub fn new(writes: Vec<Write>) -> Result<Self, StoreError> {
        let refuse = |why: String| Err(StoreError::Refused(why));
        if !(1..=MAX_WRITES).contains(&writes.len()) {
            return refuse(format!("a commit has 1 to {MAX_WRITES} writes, not {}", writes.len()));
        }
        for (index, write) in writes.iter().enumerate() {
            write.key().check()?;
            if write.bytes() > MAX_ITEM_BYTES {
                return refuse(format!("an item has at most {MAX_ITEM_BYTES} bytes"));
            }
            if writes[..index].iter().any(|earlier| earlier.key() == write.key()) {
                return refuse("a commit names an item twice".into());
            }
        }
        if writes.iter().map(Write::bytes).sum::<usize>() > MAX_COMMIT_BYTES {
            return refuse(format!("a commit has at most {MAX_COMMIT_BYTES} bytes"));
        }
        Ok(Self(writes))
    }

    pub fn writes(&self) -> &[Write] {
        &self.0
    }

    pub fn into_writes(self) -> Vec<Write> {
        self.0
    }
}
