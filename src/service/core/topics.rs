//! Telling the requests in this instance that wait on a game that it has changed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::GameId;

#[derive(Default)]
pub(in crate::service) struct Topics {
    channels: Mutex<HashMap<GameId, watch::Sender<()>>>,
    closed: AtomicBool,
}

impl Topics {
    /// Subscribe before reading the game, or a change in between would be missed.
    pub(in crate::service) fn subscribe(&self, game: GameId) -> Subscription<'_> {
        let receiver = self.channels.lock().entry(game).or_default().subscribe();
        metrics::gauge!("gridhall_waiters").increment(1);
        Subscription { receiver, membership: Membership { topics: self, game } }
    }

    pub(in crate::service) fn publish(&self, game: GameId) {
        if let Some(channel) = self.channels.lock().get(&game) {
            channel.send_replace(());
        }
    }

    /// Wakes everyone, and tells them to wait no more.
    pub(in crate::service) fn close(&self) {
        self.closed.store(true, Ordering::SeqCst);
        self.channels.lock().values().for_each(|channel| channel.send_replace(()));
    }
}

pub(in crate::service) struct Subscription<'s> {
    // Dropped first, so that the membership finds the channel without it.
    receiver: watch::Receiver<()>,
    membership: Membership<'s>,
}

impl Subscription<'_> {
    pub(in crate::service) async fn woken(&mut self) {
        // The sender outlives every subscription, so this cannot fail.
        let _ = self.receiver.changed().await;
    }

    pub(in crate::service) fn is_closed(&self) -> bool {
        self.membership.topics.closed.load(Ordering::SeqCst)
    }
}

/// Removes a game's channel with its last subscription.
struct Membership<'s> {
    topics: &'s Topics,
    game: GameId,
}

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        metrics::gauge!("gridhall_waiters").decrement(1);
        let mut channels = self.topics.channels.lock();
        if channels.get(&self.game).is_some_and(watch::Sender::is_closed) {
            channels.remove(&self.game);
        }
    }
}
