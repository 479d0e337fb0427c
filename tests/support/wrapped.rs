use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;
use gridhall::internal::store::{Commit, Expect, Item, Key, Page, Range, Store, StoreError, Write};
use parking_lot::Mutex;

/// What a test does to a store's calls.
#[async_trait]
pub trait Tamper: Send + Sync + 'static {
    async fn before_read(&self) -> Result<(), StoreError> {
        Ok(())
    }

    async fn commit(&self, store: &dyn Store, commit: Commit) -> Result<(), StoreError> {
        store.commit(commit).await
    }
}

/// Leaves every call alone.
impl Tamper for () {}

/// A store behind a [`Tamper`]. It says that it is shared, as tests share it between instances.
pub struct Wrapped<T> {
    pub inner: Arc<dyn Store>,
    pub tamper: T,
}

impl<T> Wrapped<T> {
    pub fn new(inner: &Arc<dyn Store>, tamper: T) -> Arc<Self> {
        Arc::new(Self { inner: inner.clone(), tamper })
    }
}

#[async_trait]
impl<T: Tamper> Store for Wrapped<T> {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        self.tamper.before_read().await?;
        self.inner.get(key).await
    }

    async fn range(&self, range: &Range) -> Result<Page, StoreError> {
        self.tamper.before_read().await?;
        self.inner.range(range).await
    }

    async fn scan(&self, after: Option<&Key>) -> Result<Page, StoreError> {
        self.tamper.before_read().await?;
        self.inner.scan(after).await
    }

    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        self.tamper.before_read().await?;
        self.inner.confirm(reads).await
    }

    async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        self.tamper.commit(&*self.inner, commit).await
    }

    fn is_shared(&self) -> bool {
        true
    }
}

/// Counts what passes.
#[derive(Default)]
pub struct Meter(Mutex<Cost>);

#[derive(Debug, Default)]
pub struct Cost {
    pub reads: usize,
    pub writes: usize,
    /// Of the writes.
    pub bytes: usize,
}

impl Meter {
    /// The cost since the last call.
    pub fn take(&self) -> Cost {
        std::mem::take(&mut self.0.lock())
    }
}

#[async_trait]
impl Tamper for Meter {
    async fn before_read(&self) -> Result<(), StoreError> {
        self.0.lock().reads += 1;
        Ok(())
    }

    async fn commit(&self, store: &dyn Store, commit: Commit) -> Result<(), StoreError> {
        self.0.lock().writes += commit.writes().len();
        self.0.lock().bytes += commit.writes().iter().map(Write::bytes).sum::<usize>();
        store.commit(commit).await
    }
}

/// Lets this many commits through, and fails the rest.
pub struct CutOff(AtomicUsize);

impl CutOff {
    pub fn after(commits: usize) -> Self {
        Self(commits.into())
    }
}

#[async_trait]
impl Tamper for CutOff {
    async fn commit(&self, store: &dyn Store, commit: Commit) -> Result<(), StoreError> {
        let allowed =
            self.0.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1));
        allowed.map_err(|_| StoreError::Unavailable("cut off".into()))?;
        store.commit(commit).await
    }
}
