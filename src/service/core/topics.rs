//! Telling whoever follows a game, a tournament or an account that it has changed.
//!
//! A change is published after its commit, and says only what to read again. So a subscriber who
//! falls behind keeps one entry for each game, however often it changes.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, mpsc};
use tokio::task::yield_now;

use super::{AccountId, GameId, TournamentId};

/// A subscriber who is behind on more topics than this has to start again.
const MAX_UNREAD: usize = 1024;
/// How many subscribers are woken in one round of the scheduler. Telling them takes about half a millisecond.
const WOKEN_A_ROUND: usize = 32;
/// The most changes that may wait for a relay. Any more are lost to other instances.
const MAX_UNRELAYED: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Game(GameId),
    Tournament(TournamentId),
    /// An account's sessions. Its subscribers also hear of every change that names the account.
    Account(AccountId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub topic: Topic,
    /// Those whom it concerns.
    pub accounts: Vec<AccountId>,
}

impl Change {
    /// The topics whose subscribers are told. Players come before spectators.
    pub(in crate::service) fn audience(&self) -> impl Iterator<Item = Topic> {
        self.accounts.iter().copied().map(Topic::Account).chain([self.topic])
    }
}

/// A change as one subscriber hears of it.
#[derive(Clone, Copy, Debug)]
pub struct Heard {
    pub(in crate::service) topic: Topic,
    /// The same for all in this instance who hear of one change.
    pub(in crate::service) serial: u64,
    /// The subscriber's account, if the change names it.
    pub(in crate::service) account: Option<AccountId>,
}

#[derive(Clone, Copy, Debug)]
pub enum News {
    Changed(Heard),
    /// It fell too far behind, and changes were dropped.
    Missed,
    /// The host is stopping.
    Closed,
}

/// This instance's subscribers.
#[derive(Default)]
pub(in crate::service) struct Topics {
    inboxes: Mutex<HashMap<Topic, HashMap<u64, Arc<Inbox>>>>,
    /// Numbers both changes and subscriptions.
    serials: AtomicU64,
    closed: AtomicBool,
    relay: OnceLock<mpsc::Sender<Change>>,
}

#[derive(Default)]
struct Inbox {
    unread: Mutex<Unread>,
    wake: Notify,
}

#[derive(Default)]
struct Unread {
    changes: VecDeque<Heard>,
    has_missed: bool,
}

impl Inbox {
    fn put(&self, new: Heard) {
        let Unread { changes, has_missed } = &mut *self.unread.lock();
        let has_room = changes.len() < MAX_UNREAD;
        match changes.iter_mut().find(|old| old.topic == new.topic) {
            Some(old) => *old = Heard { account: new.account.or(old.account), ..new },
            None if has_room => changes.push_back(new),
            None => *has_missed = true,
        }
    }

    fn take(&self) -> Option<News> {
        let mut unread = self.unread.lock();
        if unread.has_missed {
            *unread = Unread::default();
            return Some(News::Missed);
        }
        unread.changes.pop_front().map(News::Changed)
    }
}

impl Topics {
    /// A subscription to nothing yet.
    pub(in crate::service) fn subscribe(self: &Arc<Self>) -> Subscription {
        let id = self.serials.fetch_add(1, Ordering::Relaxed);
        Subscription { all: self.clone(), id, inbox: Arc::default(), topics: Vec::new() }
    }

    /// Publishes a change that this instance has committed.
    pub(super) fn publish(&self, change: Change) {
        self.deliver(&change);
        if let Some(relay) = self.relay.get() {
            // A notice may be lost, and no move may wait for one.
            let _ = relay.try_send(change);
        }
    }

    /// Tells this instance's subscribers alone.
    pub(super) fn deliver(&self, change: &Change) {
        let inboxes = self.inboxes.lock();
        let serial = self.serials.fetch_add(1, Ordering::Relaxed);
        let (mut woken, mut crowd) = (0, Vec::new());
        for topic in change.audience() {
            let account = if let Topic::Account(id) = topic { Some(id) } else { None };
            for inbox in inboxes.get(&topic).into_iter().flat_map(HashMap::values) {
                inbox.put(Heard { topic: change.topic, serial, account });
                woken += 1;
                if woken <= WOKEN_A_ROUND {
                    inbox.wake.notify_one()
                } else {
                    crowd.push(inbox.clone())
                }
            }
        }
        if !crowd.is_empty() {
            tokio::spawn(wake_gradually(crowd));
        }
    }

    /// What this instance publishes from now on, for its one relay to subscribers elsewhere.
    pub(in crate::service) fn relay(&self) -> mpsc::Receiver<Change> {
        let (sender, changes) = mpsc::channel(MAX_UNRELAYED);
        self.relay.get_or_init(|| sender);
        changes
    }

    pub(super) fn has_subscribers(&self) -> bool {
        !self.inboxes.lock().is_empty()
    }

    /// Wakes everyone, and tells them to wait no more.
    pub(super) fn close(&self) {
        self.closed.store(true, Ordering::SeqCst);
        let inboxes = self.inboxes.lock();
        inboxes.values().flat_map(HashMap::values).for_each(|inbox| inbox.wake.notify_one());
    }
}

/// Woken at once, a crowd would stand in the scheduler's queue ahead of every other request.
async fn wake_gradually(crowd: Vec<Arc<Inbox>>) {
    for inboxes in crowd.chunks(WOKEN_A_ROUND) {
        yield_now().await;
        inboxes.iter().for_each(|inbox| inbox.wake.notify_one());
    }
}

pub(in crate::service) struct Subscription {
    all: Arc<Topics>,
    id: u64,
    inbox: Arc<Inbox>,
    topics: Vec<Topic>,
}

impl Subscription {
    /// Add a topic before reading what it is about, or a change in between would be missed.
    pub(in crate::service) fn add(&mut self, topic: Topic) {
        let mut inboxes = self.all.inboxes.lock();
        if inboxes.entry(topic).or_default().insert(self.id, self.inbox.clone()).is_none() {
            self.topics.push(topic);
        }
    }

    pub(in crate::service) fn remove(&mut self, topic: Topic) {
        self.topics.retain(|own| *own != topic);
        let mut inboxes = self.all.inboxes.lock();
        if let Some(of_topic) = inboxes.get_mut(&topic) {
            of_topic.remove(&self.id);
            if of_topic.is_empty() {
                inboxes.remove(&topic);
            }
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.all.closed.load(Ordering::SeqCst)
    }

    /// Waits for news. Giving up the wait loses none.
    pub(in crate::service) async fn next(&self) -> News {
        loop {
            match self.inbox.take() {
                _ if self.is_closed() => return News::Closed,
                Some(news) => return news,
                None => self.inbox.wake.notified().await,
            }
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        std::mem::take(&mut self.topics).into_iter().for_each(|topic| self.remove(topic));
    }
}
