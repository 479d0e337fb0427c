//! What every use case is built on: keys, transactions, topics, schedules, and fair shares of the
//! machine.

mod allowance;
mod error;
mod feed;
mod format1;
mod gateway;
mod ids;
pub(super) mod keys;
mod pacer;
mod pointers;
mod queues;
mod records;
mod schedule;
pub(super) mod scores;
mod script_threads;
mod topics;
mod transaction;
pub mod uptime;
mod waiter;
mod workers;

use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::Deref;
use std::sync::Arc;

use quick_cache::sync::Cache;

pub use self::allowance::Allowance;
use self::allowance::Ledgers;
pub(super) use self::allowance::{Growth, keep_payer, row_footprint};
pub(super) use self::error::SkipUnreadable;
pub use self::error::{Error, Result};
pub use self::feed::Feed;
pub use self::gateway::Gateway;
pub(super) use self::gateway::{CONNECTION_LIFE, Subscriber};
pub(super) use self::ids::digest;
pub use self::ids::{AccountId, GameId, TournamentId};
use self::pacer::Pacer;
use self::queues::Queues;
pub(super) use self::records::{Address, decode, unreadable};
pub(super) use self::schedule::Schedule;
pub(super) use self::topics::Subscription;
use self::topics::Topics;
pub use self::topics::{Change, Heard, News, Topic};
pub(super) use self::transaction::Tx;
use self::uptime::Uptime;
pub(super) use self::waiter::Waiter;
pub use self::workers::Source;
use self::workers::Workers;
pub(super) use self::workers::{Caller, Permit};
use crate::rules::{AnyGame, Games, Kind};
use crate::store::{Key, Store, Version, copy};
use crate::time::{Clock, Time};

/// How many large games are kept decoded. The largest built-in one takes about 200 KB.
const LARGE_GAMES: usize = 64;
/// How many scripts are kept in memory. It is well above the most that can be on offer.
const SCRIPTS: usize = 256;
/// Room for the accounts of a few of the largest tournaments.
const RECENT_ITEMS: usize = 2048;
const LEADERBOARD_TOPS: usize = 256;

/// One instance of the application. Clones are the same instance.
///
/// What it holds in memory only makes it faster or fairer: any number of instances may share a store.
#[derive(Clone)]
pub struct Service(Arc<Instance>);

/// The parts of a [`Service`].
pub struct Instance {
    pub(super) store: Arc<dyn Store>,
    pub(super) clock: Arc<dyn Clock>,
    pub(super) host: HostConfig,
    pub(super) topics: Arc<Topics>,
    pub(super) workers: Workers,
    pub(super) pacer: Pacer,
    pub(super) game_locks: Queues<(GameId, GameLock)>,
    /// It comes before the game locks.
    pub(super) tournament_locks: Queues<TournamentId>,
    /// Large games as they were last read, with the version of the item that they came from.
    pub(super) large_games: Cache<GameId, (Version, AnyGame)>,
    /// By the hashes of their scripts.
    pub(super) scripted_kinds: Cache<String, Arc<Kind>>,
    /// Items as they were lately, and when that was.
    recent_items: Cache<Key, (Time, Arc<str>)>,
    /// By leaderboard and length.
    tops: Cache<(String, NonZeroUsize), Arc<scores::Top>>,
    games: Games,
    /// Those who lost a race for an item, and now take turns at it.
    contention: Queues<Key>,
    ledgers: Ledgers,
    uptime: Uptime,
}

/// What differs between hosts, and between operators.
#[derive(Clone, Default)]
pub struct HostConfig {
    /// Whether commits record events for [`webhooks::deliver`](crate::service::webhooks::deliver).
    pub has_webhooks: bool,
    /// The most requests that may wait at once, in all instances together.
    pub max_waits: Option<NonZeroU32>,
    pub allowance: Allowance,
    /// What holds the sockets, if the instances do not.
    pub gateway: Option<Arc<dyn Gateway>>,
}

/// What only one request of an instance does to a game at a time.
///
/// To rule out deadlock, whoever holds one thing waits only for those that come later in this order:
/// the game locks as they are listed here, a worker, a contended item, the pacer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum GameLock {
    Replay,
    Engine,
    Change,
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
    pub fn new(
        store: Arc<dyn Store>,
        clock: Arc<dyn Clock>,
        games: Games,
        host: HostConfig,
    ) -> Self {
        Self(Arc::new(Instance {
            store,
            clock,
            games,
            host,
            topics: Arc::default(),
            workers: Workers::new(),
            pacer: Pacer::new(),
            game_locks: Queues::default(),
            tournament_locks: Queues::default(),
            large_games: Cache::new(LARGE_GAMES),
            scripted_kinds: Cache::new(SCRIPTS),
            recent_items: Cache::new(RECENT_ITEMS),
            tops: Cache::new(LEADERBOARD_TOPS),
            contention: Queues::default(),
            ledgers: Ledgers::default(),
            uptime: Uptime::default(),
        }))
    }

    /// The kinds that are compiled in. [`kinds::offered`](crate::service::kinds::offered) adds the scripts.
    pub fn games(&self) -> &Games {
        &self.games
    }

    /// Makes every request that waits answer at once, and ends sockets, as a host that is stopping needs.
    pub fn stop_waiting(&self) {
        self.topics.close();
    }

    /// Whether `gridhall copy` is filling the store. Work that nobody has asked for must wait then,
    /// or it would take a game whose players are not copied yet for one whose players are deleted.
    pub async fn is_being_filled(&self) -> Result<bool> {
        Ok(self.store.get(&copy::unfinished()).await?.is_some())
    }

    /// Succeeds if the store answers.
    pub async fn check_store(&self) -> Result<()> {
        Ok(self.store.get(&keys::probe()).await.map(drop)?)
    }
}
