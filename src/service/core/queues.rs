//! A first-come queue for each key, which exists only while somebody is in it.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Mutex as FairMutex, OwnedMutexGuard};
use tokio::time::timeout;

use super::{Error, Result};

/// How long a request waits for anything before the answer is "busy".
pub(super) const PATIENCE: Duration = Duration::from_secs(10);

pub(in crate::service) struct Queues<K>(Mutex<HashMap<K, Queue>>);

#[derive(Default)]
struct Queue {
    head: Arc<FairMutex<()>>,
    members: usize,
}

impl<K> Default for Queues<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash> Queues<K> {
    /// How many are in this key's queue, the one at its head included.
    pub(in crate::service) fn length<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> usize
    where
        K: Borrow<Q>,
    {
        self.0.lock().get(key).map_or(0, |queue| queue.members)
    }

    /// Waits to be at the head of the queue, but not for ever.
    pub(in crate::service) async fn lock(&self, key: K) -> Result<Place<'_, K>> {
        timeout(PATIENCE, self.enter(key)).await.map_err(|_| Error::Busy)
    }

    /// Waits to be at the head of the queue.
    pub(in crate::service) async fn enter(&self, key: K) -> Place<'_, K> {
        let head = {
            let mut queues = self.0.lock();
            let queue = queues.entry(key.clone()).or_default();
            queue.members += 1;
            queue.head.clone()
        };
        // Made before the wait, so that giving up also leaves the queue.
        let mut place = Place { queues: self, key, head: None };
        place.head = Some(head.lock_owned().await);
        place
    }
}

/// Dropping it lets the next in line go.
pub(in crate::service) struct Place<'q, K: Eq + Hash> {
    queues: &'q Queues<K>,
    pub(in crate::service) key: K,
    head: Option<OwnedMutexGuard<()>>,
}

impl<K: Eq + Hash> Drop for Place<'_, K> {
    fn drop(&mut self) {
        let mut queues = self.queues.0.lock();
        if let Some(queue) = queues.get_mut(&self.key) {
            queue.members -= 1;
            if queue.members == 0 {
                queues.remove(&self.key);
            }
        }
    }
}
