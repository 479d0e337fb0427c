//! The one path of every change, by optimistic concurrency: read, apply the rules, commit on the
//! versions read, and on a conflict start again.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, timeout_at};

use super::allowance::footprint;
use super::queues::{PATIENCE, Place};
use super::{Address, Change, Error, Growth, Result, Service, decode};
use crate::store::{Commit, Expect, Item, Key, StoreError, Version, Write};
use crate::time::Time;

const FIRST_BACKOFF: Duration = Duration::from_millis(4);
const LONGEST_BACKOFF: Duration = Duration::from_millis(500);

/// One attempt at a change. It gathers writes, and makes them conditional on all that it read.
#[derive(Clone)]
pub(in crate::service) struct Tx<'s> {
    pub(in crate::service) service: &'s Service,
    /// When the attempt began.
    pub(in crate::service) now: Time,
    is_first: bool,
    draft: Arc<Mutex<Draft>>,
}

#[derive(Default)]
struct Draft {
    slots: Vec<Slot>,
    /// What is to be published after the commit.
    announcements: Vec<Change>,
    /// What it was admitted to add.
    growth: Option<Growth>,
    /// Whether it took an item to be absent without reading it.
    has_assumed: bool,
}

/// An item that an attempt has read or written.
struct Slot {
    key: Key,
    /// What the read found, if there was one.
    expect: Option<Expect>,
    value: Option<String>,
    expires: Option<u64>,
    written: bool,
    /// The room that it took when it was read.
    footprint: u64,
}

impl Tx<'_> {
    /// Reads an item, as this attempt has left it.
    pub(in crate::service) async fn read<T: DeserializeOwned>(
        &self,
        address: &Address<T>,
    ) -> Result<Option<T>> {
        let key = address.key();
        if let Some(slot) = self.draft.lock().slots.iter().find(|slot| slot.key == *key) {
            return slot.value.as_deref().map(|value| decode(key, value)).transpose();
        }
        let item = self.service.get(key).await?;
        let found = item.as_ref().map(|item| decode(key, &item.value)).transpose();
        self.draft.lock().slots.push(Slot::read(key, item));
        found
    }

    /// Like [`read`](Self::read), for an item that is nearly always absent. The first attempt takes it to
    /// be so without a read. That is tested like any other read, and the next attempt does look.
    pub(in crate::service) async fn read_unlikely<T: DeserializeOwned>(
        &self,
        address: &Address<T>,
    ) -> Result<Option<T>> {
        if self.is_first {
            let (key, mut draft) = (address.key(), self.draft.lock());
            if draft.slots.iter().all(|slot| slot.key != *key) {
                draft.slots.push(Slot::read(key, None));
                draft.has_assumed = true;
            }
        }
        self.read(address).await
    }

    /// The version and the size of an item that this attempt has read, and has not written.
    pub(in crate::service) fn version_and_size(&self, key: &Key) -> Option<(Version, usize)> {
        let draft = self.draft.lock();
        let slot = draft.slots.iter().find(|slot| slot.key == *key && !slot.written)?;
        let Expect::Version(version) = slot.expect? else { return None };
        Some((version, slot.value.as_ref()?.len()))
    }

    /// When an item that this attempt has read expires.
    pub(in crate::service) fn expiry(&self, key: &Key) -> Option<Time> {
        let seconds = self.draft.lock().slots.iter().find(|slot| slot.key == *key)?.expires?;
        Some(Time::from_unix_millis(seconds * 1000))
    }

    /// Refuses a request whose address has no room left for this. Without it, a commit is still
    /// charged, but cannot be refused.
    pub(in crate::service) async fn admit(&self, growth: Growth) -> Result<()> {
        self.service.admit(&growth).await?;
        self.draft.lock().growth = Some(growth);
        Ok(())
    }

    /// Writes an item to be kept for ever.
    pub(in crate::service) fn put<T: Serialize>(
        &self,
        address: &Address<T>,
        value: &T,
    ) -> Result<()> {
        self.put_until(address, value, None)
    }

    pub(in crate::service) fn put_until<T: Serialize>(
        &self,
        address: &Address<T>,
        value: &T,
        expires: Option<Time>,
    ) -> Result<()> {
        let value =
            serde_json::to_string(value).map_err(|error| StoreError::Refused(error.to_string()))?;
        self.write(address.key(), Some(value), expires.map(Time::unix_seconds));
        Ok(())
    }

    pub(in crate::service) fn delete(&self, key: &Key) {
        self.write(key, None, None);
    }

    pub(in crate::service) fn announce(&self, change: Change) {
        self.draft.lock().announcements.push(change);
    }

    fn write(&self, key: &Key, value: Option<String>, expires: Option<u64>) {
        let slots = &mut self.draft.lock().slots;
        match slots.iter_mut().find(|slot| slot.key == *key) {
            Some(slot) => (slot.value, slot.expires, slot.written) = (value, expires, true),
            None => slots.push(Slot {
                key: key.clone(),
                expect: None,
                value,
                expires,
                written: true,
                footprint: 0,
            }),
        }
    }
}

impl Slot {
    fn read(key: &Key, found: Option<Item>) -> Self {
        let size = |item: &Item| footprint(key, &item.value, item.expires.is_some());
        Self {
            key: key.clone(),
            expect: Some(found.as_ref().map(|item| item.version).into()),
            expires: found.as_ref().and_then(|item| item.expires),
            footprint: found.as_ref().map_or(0, size),
            value: found.map(|item| item.value),
            written: false,
        }
    }

    fn growth(&self) -> i64 {
        let size = |value: &String| footprint(&self.key, value, self.expires.is_some());
        self.value.as_ref().map_or(0, size).cast_signed() - self.footprint.cast_signed()
    }

    fn into_write(self) -> Option<Write> {
        let Self { key, expect, value, expires, written, .. } = self;
        match value {
            _ if !written => Some(Write::Check { key, expect: expect? }),
            Some(value) => Some(Write::Put { key, value, expires, expect }),
            None => Some(Write::Delete { key, expect }),
        }
    }
}

impl Service {
    /// Runs `attempt` until what it writes is committed, or it fails on items that are current.
    pub(in crate::service) async fn transact<'s, T, Attempt>(
        &'s self,
        attempt: impl Fn(Tx<'s>) -> Attempt,
    ) -> Result<T>
    where
        Attempt: Future<Output = Result<T>>,
    {
        let give_up = Instant::now() + PATIENCE;
        let mut place: Option<Place<'_, Key>> = None;
        let (mut backoff, mut is_first) = (FIRST_BACKOFF, true);
        while Instant::now() < give_up {
            let tx = Tx { service: self, now: self.clock.now(), is_first, draft: Arc::default() };
            is_first = false;
            let result = attempt(tx.clone()).await;
            let draft = std::mem::take(&mut *tx.draft.lock());
            let verdict = match &result {
                Err(Error::Store(_) | Error::Unreadable | Error::Internal(_) | Error::Busy) => {
                    return result;
                }
                Ok(_) if draft.slots.iter().any(|slot| slot.written) => {
                    self.charge_and_commit(draft, place.is_some()).await
                }
                Ok(_) | Err(_) => self.confirm_reads(draft, result.is_err()).await,
            };
            match verdict {
                Ok(()) => return result,
                // The rival is in another instance, or it would have been behind us in the queue.
                Err(StoreError::Conflict(key))
                    if place.as_ref().is_some_and(|place| place.key == key) =>
                {
                    sleep(backoff.mul_f64(rand::random())).await;
                    backoff = LONGEST_BACKOFF.min(backoff * 2);
                }
                // Rivals in this instance take turns, so that n of them need n commits, not n².
                // Being in one queue at a time rules out deadlock.
                Err(StoreError::Conflict(key)) => {
                    drop(place.take());
                    place = timeout_at(give_up, self.contention.enter(key)).await.ok();
                }
                Err(error) => return Err(error.into()),
            }
            metrics::counter!("gridhall_conflicts_total").increment(1);
        }
        Err(Error::Busy)
    }

    /// The charge comes first, or all the requests that came during a commit would be admitted.
    async fn charge_and_commit(
        &self,
        mut draft: Draft,
        has_queued: bool,
    ) -> std::result::Result<(), StoreError> {
        let growth = draft.growth.take();
        let prepaid = if let Some(Growth::Prepaid(bytes)) = growth { bytes } else { 0 };
        let bytes =
            draft.slots.iter().map(Slot::growth).sum::<i64>().max(0) + prepaid.cast_signed();
        self.charge(bytes, growth.as_ref());
        let verdict = self.commit(draft, has_queued).await;
        if let Err(StoreError::Conflict(_) | StoreError::Refused(_)) = verdict {
            self.charge(-bytes, growth.as_ref());
        }
        verdict
    }

    async fn commit(&self, draft: Draft, has_queued: bool) -> std::result::Result<(), StoreError> {
        let Draft { slots, announcements, .. } = draft;
        // A newcomer may not overtake a queue, or a steady stream of them would starve it.
        if !has_queued
            && let Some(slot) =
                slots.iter().find(|slot| slot.written && self.contention.length(&slot.key) > 0)
        {
            return Err(StoreError::Conflict(slot.key.clone()));
        }
        let commit = Commit::new(slots.into_iter().filter_map(Slot::into_write).collect())?;
        if announcements.is_empty() {
            return self.store.commit(commit).await;
        }
        // A task of its own publishes even if the client hangs up during the commit.
        let service = self.clone();
        let task = tokio::spawn(async move {
            let result = service.store.commit(commit).await;
            if !matches!(result, Err(StoreError::Conflict(_))) {
                announcements.into_iter().for_each(|change| service.topics.publish(change));
            }
            result
        });
        task.await.map_err(|error| StoreError::Unavailable(error.to_string()))?
    }

    /// An answer that commits nothing must still rest on items that were all current at one moment.
    /// One item is, unless it is refused for being absent: the client may have learnt of it from the
    /// half of a commit that shows already.
    async fn confirm_reads(
        &self,
        Draft { slots, has_assumed, .. }: Draft,
        is_refusal: bool,
    ) -> std::result::Result<(), StoreError> {
        let reads: Vec<_> =
            slots.into_iter().filter_map(|slot| Some((slot.key, slot.expect?))).collect();
        match reads.as_slice() {
            [] | [(_, Expect::Version(_))] => Ok(()),
            [(_, Expect::Absent)] if !is_refusal && !has_assumed => Ok(()),
            _ => self.store.confirm(&reads).await,
        }
    }
}
