//! The use cases. Each reads, applies the rules and commits by the one path in `transaction`.

pub mod deathmatch;
mod error;
mod ids;
mod keys;
pub mod noughts;
pub mod oracle;
mod queues;
mod ranking;
mod transaction;

use std::ops::Deref;
use std::sync::Arc;

use serde::de::DeserializeOwned;

pub use self::error::{Error, Result};
pub use self::ids::GameId;
use self::keys::Address;
use self::queues::Queues;
use crate::store::{Item, Key, Range, Store, StoreError};
use crate::time::Clock;

/// One instance of the application. Clones are the same instance.
///
/// What it holds in memory only makes it faster: any number of instances may share a store.
#[derive(Clone)]
pub struct Service(Arc<Instance>);

/// The parts of a [`Service`].
pub struct Instance {
    store: Arc<dyn Store>,
    clock: Arc<dyn Clock>,
    contested: Queues<Key>,
}

impl Deref for Service {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        &self.0
    }
}

impl Service {
    pub fn new(store: Arc<dyn Store>, clock: Arc<dyn Clock>) -> Self {
        Self(Arc::new(Instance { store, clock, contested: Queues::default() }))
    }

    /// Succeeds if the store answers.
    pub async fn check_store(&self) -> Result<()> {
        self.fetch(&keys::probe()).await.map(drop)
    }

    /// Reads an item that no change depends on.
    async fn fetch<T: DeserializeOwned>(&self, address: &Address<T>) -> Result<Option<T>> {
        let item = self.store.get(address.key()).await?;
        item.map(|item| decode(&item.value)).transpose()
    }

    /// Reads a range up to its limit or its end, however the store divides it into pages.
    async fn fetch_range(&self, mut range: Range) -> Result<Vec<Item>> {
        let wanted = range.limit.get();
        let mut items = Vec::new();
        loop {
            let page = self.store.range(&range).await?;
            items.extend(page.items);
            match (page.next, wanted.saturating_sub(items.len()).try_into()) {
                (Some(next), Ok(limit)) => range = Range { after: Some(next.sk), limit, ..range },
                _ => return Ok(items),
            }
        }
    }
}

fn decode<T: DeserializeOwned>(value: &str) -> Result<T> {
    serde_json::from_str(value).map_err(|error| {
        // serde's own message can quote the value, and values hold secrets.
        let (record, column) = (std::any::type_name::<T>(), error.column());
        StoreError::Corrupt(format!("a {record} is unreadable at column {column}")).into()
    })
}
