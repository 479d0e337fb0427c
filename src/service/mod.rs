//! The use cases. Each reads, applies the rules and commits by the one path in `transaction`.

pub mod accounts;
pub mod deathmatch;
mod error;
pub mod hosted;
mod ids;
mod keys;
pub mod leaderboard;
pub mod minesweeper;
pub mod noughts;
pub mod oracle;
mod queues;
mod ranking;
pub mod referee;
mod signals;
mod transaction;
pub mod upkeep;
mod workers;

use std::num::NonZeroUsize;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::DeserializeOwned;

pub use self::error::{Error, Result};
pub use self::ids::{AccountId, GameId};
use self::keys::Address;
use self::queues::Queues;
use self::signals::Signals;
pub use self::workers::Source;
use self::workers::Workers;
use crate::store::{Item, Key, MAX_WRITES, Range, Store, StoreError};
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
    signals: Signals,
    workers: Workers,
}

/// One page of a list, and the cursor that leads to the next.
pub struct Listing<T, Cursor> {
    pub items: Vec<T>,
    pub next: Option<Cursor>,
}

impl Deref for Service {
    type Target = Instance;

    fn deref(&self) -> &Instance {
        &self.0
    }
}

impl Service {
    pub fn new(store: Arc<dyn Store>, clock: Arc<dyn Clock>) -> Self {
        Self(Arc::new(Instance {
            store,
            clock,
            contested: Queues::default(),
            signals: Signals::default(),
            workers: Workers::new(),
        }))
    }

    /// Makes every request that waits on a game answer at once, as a host that is stopping needs.
    pub fn stop_waiting(&self) {
        self.signals.close();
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

    /// Deletes a few items in one commit, whatever they hold.
    async fn delete_all(&self, keys: impl IntoIterator<Item = Key>) -> Result<()> {
        let keys = &Vec::from_iter(keys);
        self.transact(|tx| async move {
            keys.iter().for_each(|key| tx.delete_key(key));
            Ok(())
        })
        .await
    }

    /// Deletes a range of any length, a commit at a time.
    async fn delete_range(&self, range: Range) -> Result<()> {
        const BATCH: NonZeroUsize = NonZeroUsize::new(MAX_WRITES).unwrap();
        loop {
            let items = self.fetch_range(Range { limit: BATCH, ..range.clone() }).await?;
            if items.is_empty() {
                return Ok(());
            }
            self.delete_all(items.into_iter().map(|item| item.key).collect::<Vec<_>>()).await?;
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
