//! Reading, writing and clearing items outside a transaction, and turning them into typed records.

use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, Result, Service, format1};
use crate::store::{Item, Key, MAX_WRITES, Range};

const VISITS_AT_ONCE: NonZeroUsize = NonZeroUsize::new(25).unwrap();
const RECENT: Duration = Duration::from_secs(30);

/// A key, and the type of the value under it. Each record's module says where that record is.
pub(in crate::service) struct Address<T>(Key, PhantomData<fn() -> T>);

impl<T> Address<T> {
    pub(in crate::service) fn key(&self) -> &Key {
        &self.0
    }
}

impl<T> From<Key> for Address<T> {
    fn from(key: Key) -> Self {
        Self(key, PhantomData)
    }
}

/// Reads a stored value, of this format or the one before.
pub(in crate::service) fn decode<T: DeserializeOwned>(key: &Key, value: &str) -> Result<T> {
    serde_json::from_str(value).or_else(|error| {
        let upgraded =
            format1::upgrade(key, value).and_then(|text| serde_json::from_str(&text).ok());
        upgraded.ok_or_else(|| unreadable(key, &error))
    })
}

/// Names and counts a record that cannot be used.
pub(in crate::service) fn unreadable(key: &Key, error: &serde_json::Error) -> Error {
    // serde's other messages can quote the value, and values hold secrets.
    let cause = Some(error.to_string()).filter(|cause| cause.starts_with("missing field"));
    tracing::error!(%key, column = error.column(), cause, "a record is unreadable");
    metrics::counter!("gridhall_unreadable_records_total").increment(1);
    Error::Unreadable
}

impl Service {
    /// Reads an item. The work that follows grows with its size, so a large one waits for its turn.
    pub(super) async fn get(&self, key: &Key) -> Result<Option<Item>> {
        // Reading is work too. Behind others who found the item large, the turn comes first.
        if self.pacer.is_crowded(&key.pk) {
            self.pacer.turn_if_large(&key.pk, usize::MAX).await;
            return Ok(self.store.get(key).await?);
        }
        let item = self.store.get(key).await?;
        if let Some(item) = &item {
            self.pacer.turn_if_large(&key.pk, item.value.len()).await;
        }
        Ok(item)
    }

    /// Reads a record that no change depends on.
    pub(in crate::service) async fn fetch<T: DeserializeOwned>(
        &self,
        address: &Address<T>,
    ) -> Result<Option<T>> {
        self.get(address.key()).await?.map(|item| decode(&item.key, &item.value)).transpose()
    }

    /// Reads a record that is only shown. On a shared store, where each read is billed and slow, it may
    /// be as this instance read it a little while ago.
    pub(in crate::service) async fn fetch_recent<T: DeserializeOwned>(
        &self,
        address: &Address<T>,
    ) -> Result<Option<T>> {
        let (key, now) = (address.key(), self.clock.now());
        if let Some((_, value)) = self.recent_items.get(key).filter(|(at, _)| now < *at + RECENT) {
            return decode(key, &value).map(Some);
        }
        let Some(item) = self.get(key).await? else { return Ok(None) };
        if self.store.is_shared() {
            self.recent_items.insert(item.key, (now, item.value.as_str().into()));
        }
        decode(key, &item.value).map(Some)
    }

    /// Reads a range up to its limit or its end, however the store divides it into pages.
    pub(in crate::service) async fn fetch_range(&self, mut range: Range) -> Result<Vec<Item>> {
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

    /// Works on each item of a range of any length, a few at a time.
    pub(in crate::service) async fn visit<Visit: Future<Output = Result<()>>>(
        &self,
        range: Range,
        visit: impl Fn(Key) -> Visit,
    ) -> Result<()> {
        let mut range = Range { limit: VISITS_AT_ONCE, ..range };
        loop {
            let items = self.fetch_range(range.clone()).await?;
            let Some(last) = items.last() else { return Ok(()) };
            range.after = Some(last.key.sk.clone());
            try_join_all(items.into_iter().map(|item| visit(item.key))).await?;
        }
    }

    /// Writes a record, whatever was there.
    pub(in crate::service) async fn put<T: Serialize>(
        &self,
        address: &Address<T>,
        value: &T,
    ) -> Result<()> {
        self.transact(|tx| async move { tx.put(address, value) }).await
    }

    /// Deletes a few items in one commit, whatever they hold.
    pub(in crate::service) async fn delete_all(&self, keys: &[Key]) -> Result<()> {
        self.transact(|tx| async move {
            keys.iter().for_each(|key| tx.delete(key));
            Ok(())
        })
        .await
    }

    /// Deletes a range of any length, a commit at a time.
    pub(in crate::service) async fn delete_range(&self, range: Range) -> Result<()> {
        const BATCH: NonZeroUsize = NonZeroUsize::new(MAX_WRITES).unwrap();
        loop {
            let items = self.fetch_range(Range { limit: BATCH, ..range.clone() }).await?;
            if items.is_empty() {
                return Ok(());
            }
            self.delete_all(&items.into_iter().map(|item| item.key).collect::<Vec<_>>()).await?;
        }
    }
}
