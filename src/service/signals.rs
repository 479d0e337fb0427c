//! Waking the requests in this instance that wait on a game.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::GameId;

#[derive(Default)]
pub(super) struct Signals {
    channels: Mutex<HashMap<GameId, watch::Sender<()>>>,
    closed: AtomicBool,
}

impl Signals {
    /// Listen before reading the game, or a change in between would be missed.
    pub(super) fn listen(&self, game: GameId) -> Listener<'_> {
        let receiver = self.channels.lock().entry(game).or_default().subscribe();
        metrics::gauge!("gridhall_waiters").increment(1);
        Listener { receiver, membership: Membership { signals: self, game } }
    }

    pub(super) fn wake(&self, game: GameId) {
        if let Some(channel) = self.channels.lock().get(&game) {
            channel.send_replace(());
        }
    }

    /// Wakes everyone, and tells them to wait no more.
    pub(super) fn close(&self) {
        self.closed.store(true, Ordering::SeqCst);
        self.channels.lock().values().for_each(|channel| channel.send_replace(()));
    }
}

pub(super) struct Listener<'s> {
    // Dropped first, so that the membership finds the channel without it.
    receiver: watch::Receiver<()>,
    membership: Membership<'s>,
}

impl Listener<'_> {
    pub(super) async fn woken(&mut self) {
        // The sender outlives every listener, so this cannot fail.
        let _ = self.receiver.changed().await;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.membership.signals.closed.load(Ordering::SeqCst)
    }
}

/// Removes a game's channel with its last listener.
struct Membership<'s> {
    signals: &'s Signals,
    game: GameId,
}

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        metrics::gauge!("gridhall_waiters").decrement(1);
        let mut channels = self.signals.channels.lock();
        if channels.get(&self.game).is_some_and(watch::Sender::is_closed) {
            channels.remove(&self.game);
        }
    }
}
