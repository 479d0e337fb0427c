//! A store in memory, and a way to make any store misbehave. Neither has a thread or a real timer,
//! so with tokio's paused clock a seed decides when each fault comes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use gridhall::internal::store::{
    Commit, Expect, Item, Key, Order, Page, Range, Store, StoreError, Version, Write,
};
use parking_lot::Mutex;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{App, Tamper, TestClock};

const TICK: Duration = Duration::from_millis(100);

/// An instance whose clock follows tokio's paused one.
pub fn running(seed: u64) -> App {
    let app = App::over(Arc::new(Memory::new(seed)), TestClock::new());
    let clock = app.clock.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(TICK).await;
            clock.advance(TICK);
        }
    });
    app
}

/// As in DynamoDB, a commit's items appear one at a time, and until the last has, a commit or a
/// confirmation that names any of them is a conflict.
///
/// Its items never expire.
#[derive(Clone)]
pub struct Memory {
    items: Arc<Mutex<BTreeMap<Key, Item>>>,
    held: Arc<Mutex<BTreeSet<Key>>>,
    rng: Arc<Mutex<StdRng>>,
}

impl Memory {
    pub fn new(seed: u64) -> Self {
        let rng = Arc::new(Mutex::new(StdRng::seed_from_u64(seed)));
        Self { items: Arc::default(), held: Arc::default(), rng }
    }

    async fn write(self, mut writes: Vec<Write>) {
        let keys: Vec<_> = writes.iter().map(|write| write.key().clone()).collect();
        writes.shuffle(&mut *self.rng.lock());
        for write in writes {
            match write {
                Write::Put { key, value, expires, .. } => (self.items.lock())
                    .insert(key.clone(), Item { key, version: Version::fresh(), value, expires }),
                Write::Delete { key, .. } => self.items.lock().remove(&key),
                Write::Check { .. } => None,
            };
            let millis = self.rng.lock().random_range(0..60);
            tokio::time::sleep(Duration::from_millis(millis)).await;
        }
        self.held.lock().retain(|key| !keys.contains(key));
    }

    fn check(&self, key: &Key, expect: Option<Expect>) -> Result<(), StoreError> {
        let found = Expect::from(self.items.lock().get(key).map(|item| item.version));
        if self.held.lock().contains(key) || expect.is_some_and(|expected| expected != found) {
            return Err(StoreError::Conflict(key.clone()));
        }
        Ok(())
    }
}

#[async_trait]
impl Store for Memory {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        Ok(self.items.lock().get(key).cloned())
    }

    async fn range(&self, range: &Range) -> Result<Page, StoreError> {
        let ahead = |sk: &String| match (&range.after, range.order) {
            (None, _) => true,
            (Some(after), Order::Ascending) => sk > after,
            (Some(after), Order::Descending) => sk < after,
        };
        let (all, start) = (self.items.lock(), Key::new(&range.pk, &range.prefix));
        let within = |key: &Key| key.pk == range.pk && key.sk.starts_with(&range.prefix);
        let found = all.range(start..).take_while(|(key, _)| within(key));
        let mut items =
            Vec::from_iter(found.filter(|(key, _)| ahead(&key.sk)).map(|(_, item)| item));
        if range.order == Order::Descending {
            items.reverse();
        }
        // Short pages, which a store is free to give.
        items.truncate(range.limit.get().min(3));
        let next = items.last().map(|last| last.key.clone());
        Ok(Page { next, items: items.into_iter().cloned().collect() })
    }

    /// Tests judge the whole store by this, so it shows no half of a commit: a job that is being moved
    /// to a later time would be in neither place.
    async fn scan(&self, _: Option<&Key>) -> Result<Page, StoreError> {
        while !self.held.lock().is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(Page { items: self.items.lock().values().cloned().collect(), next: None })
    }

    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        reads.iter().try_for_each(|(key, expected)| self.check(key, Some(*expected)))
    }

    async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        let writes = commit.into_writes();
        writes.iter().try_for_each(|write| self.check(write.key(), write.expect()))?;
        self.held.lock().extend(writes.iter().map(|write| write.key().clone()));
        // A commit that has begun is finished, even if its sender dies.
        tokio::spawn(self.clone().write(writes)).await.unwrap();
        Ok(())
    }

    fn is_shared(&self) -> bool {
        true
    }
}

pub struct Unreliable {
    rng: Mutex<StdRng>,
    /// How often each fault has been raised.
    pub raised: Mutex<BTreeMap<&'static str, usize>>,
}

impl Unreliable {
    pub fn new(seed: u64) -> Self {
        Self { rng: Mutex::new(StdRng::seed_from_u64(seed)), raised: Mutex::default() }
    }

    pub async fn delay(&self) {
        let millis = self.rng.lock().random_range(0..20);
        tokio::time::sleep(Duration::from_millis(millis)).await;
    }

    pub fn raises(&self, fault: &'static str, chance: f64) -> bool {
        let raised = self.rng.lock().random_bool(chance);
        if raised {
            *self.raised.lock().entry(fault).or_default() += 1;
        }
        raised
    }

    /// Often stops the work part of the way through, as the death of its process would.
    pub async fn may_kill(&self, work: impl Future) {
        if !self.raises("dying sweeper", 0.3) {
            return drop(work.await);
        }
        let life = async {
            while self.raises("a moment more", 0.95) {
                self.delay().await;
            }
        };
        tokio::select! { _ = work => {}, () = life => {} }
    }

    fn fail(&self, fault: &'static str, chance: f64) -> Result<(), StoreError> {
        if self.raises(fault, chance) { Err(StoreError::Unavailable(fault.into())) } else { Ok(()) }
    }
}

#[async_trait]
impl Tamper for Unreliable {
    async fn before_read(&self) -> Result<(), StoreError> {
        self.delay().await;
        self.fail("failed read", 0.02)
    }

    async fn commit(&self, store: &dyn Store, commit: Commit) -> Result<(), StoreError> {
        self.delay().await;
        self.fail("failed commit", 0.1)?;
        if self.raises("needless conflict", 0.1) {
            return Err(StoreError::Conflict(commit.writes()[0].key().clone()));
        }
        let result = store.commit(commit).await;
        self.delay().await;
        self.fail("lost reply", 0.15).and(result)
    }
}
