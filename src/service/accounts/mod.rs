//! Accounts, guests and sessions.

mod blocks;
mod credentials;
mod directory;
mod identity;
mod name;
mod name_guards;
mod password;
mod session;
mod subjects;
mod throttle;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) use self::blocks::{add_block, has_blocked};
pub use self::blocks::{blocked, unblock};
pub(super) use self::credentials::set_credentials;
pub use self::credentials::{
    CredentialChange, change_credentials, sign_in, sign_up, sign_up_guest,
};
pub use self::directory::search;
pub use self::identity::Identity;
pub use self::name::Name;
pub(super) use self::name::tidy;
pub use self::name_guards::{find, find_by_id};
pub use self::password::Password;
use self::password::PasswordHash;
pub(super) use self::session::resume;
pub use self::session::{Session, SignedIn, authenticate, sign_out};
pub use self::subjects::{find_subject, sign_in_subject};
pub use self::throttle::Guesser;
use super::core::{AccountId, Address, Change, GameId, Growth, Result, Service, Topic, Tx, keys};
use crate::rules::{Games, Rating, Verdict};
use crate::time::Time;

/// An account as it is stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub(super) id: AccountId,
    name: Name,
    password: Option<PasswordHash>,
    /// Its id in the operator's app, if that made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    subject: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) banned: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
    /// Raising it ends every session.
    epoch: u32,
    /// When a session was last made or renewed, which is within a day of the last request.
    seen_at: Time,
    /// By kind, which need not be one that is offered now.
    totals: BTreeMap<String, Totals>,
    /// By pool.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) ratings: BTreeMap<String, Rating>,
    /// The leaderboards on which it may have a score.
    pub(super) leaderboards: BTreeSet<String>,
    /// How often matchmaking or a tournament has put it on a clock. Raising this withdraws its other seeks.
    #[serde(default)]
    pub(super) matches: u32,
    /// The latest game on a fast clock that a tournament has made for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fast_tournament_game: Option<GameId>,
}

/// The note that an account is gone and its belongings are not.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Removal {
    /// The leaderboards for which the first commit had no room.
    #[serde(default)]
    pub(super) leaderboards: Vec<String>,
    /// For the opponents in its running games, whom deleting it must not cheat of their wins.
    #[serde(default)]
    pub(super) ratings: BTreeMap<String, Rating>,
}

impl Removal {
    pub(super) fn address(id: AccountId) -> Address<Self> {
        keys::removal(id).into()
    }
}

/// An account's finished games of one kind. Aborted games do not count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Totals {
    played: u64,
    won: u64,
    lost: u64,
    drawn: u64,
}

impl Account {
    pub(super) fn address(id: AccountId) -> Address<Self> {
        keys::account(id).into()
    }

    /// A guest, until it is given a password or a subject.
    fn new(now: Time, name: Name) -> Self {
        Self {
            id: AccountId::fresh(now),
            name,
            password: None,
            subject: None,
            banned: false,
            bot: false,
            epoch: 0,
            seen_at: now,
            totals: BTreeMap::new(),
            ratings: BTreeMap::new(),
            leaderboards: BTreeSet::new(),
            matches: 0,
            fast_tournament_game: None,
        }
    }

    /// Stores a new account, with its name and its first session.
    async fn open(self, tx: &Tx<'_>) -> Result<SignedIn> {
        tx.admit(Growth::New).await?;
        name_guards::claim_name(tx, &self).await?;
        session::begin(tx, self)
    }

    /// Deletes it, and frees its name and its subject.
    pub(super) async fn close(&self, tx: &Tx<'_>) -> Result<()> {
        tx.delete(Self::address(self.id).key());
        self.announce_end(tx);
        subjects::release(tx, self);
        name_guards::release_name(tx, self).await
    }

    /// Gives an account of stored format 1 the items that have since come with a name.
    pub(super) async fn adopt(tx: &Tx<'_>, id: AccountId) -> Result<()> {
        let Some(account) = tx.read(&Self::address(id)).await? else { return Ok(()) };
        if !directory::is_listed(tx, &account).await? {
            directory::list(tx, &account)?;
        }
        name_guards::guard_lookalikes(tx, &account).await
    }

    /// Once it is stored, no token of its own is alive, and what its requests have yet to commit fails.
    pub(super) fn end_sessions(&mut self, tx: &Tx<'_>) {
        self.epoch += 1;
        self.announce_end(tx);
    }

    /// Once it is stored, each seek that it has begun is aborted when it is next read.
    pub(super) fn withdraw_seeks(&mut self) {
        self.matches = self.matches.wrapping_add(1);
    }

    /// Makes its sockets and waiting requests check their sessions.
    fn announce_end(&self, tx: &Tx<'_>) {
        tx.announce(Change { topic: Topic::Account(self.id), accounts: Vec::new() });
    }

    pub fn identity(&self) -> Identity {
        let (name, guest) = (self.name.as_str().into(), self.is_guest());
        Identity { id: self.id, name, guest, bot: self.bot, banned: self.banned }
    }

    /// A guest does not hold its name against others.
    pub(super) fn is_guest(&self) -> bool {
        self.password.is_none() && self.subject.is_none()
    }

    pub fn is_banned(&self) -> bool {
        self.banned
    }

    pub fn subject(&self) -> Option<&str> {
        self.subject.as_deref()
    }

    pub fn seen_at(&self) -> Time {
        self.seen_at
    }

    /// The totals of the kinds that it has played.
    pub fn played(&self) -> &BTreeMap<String, Totals> {
        &self.totals
    }

    pub(super) fn is_bot(&self) -> bool {
        self.bot
    }

    /// Its rating in each pool in which it has played, as it stands now.
    pub fn ratings(&self, service: &Service) -> impl Iterator<Item = (&str, Rating)> {
        let now = service.clock.now();
        self.ratings.iter().map(move |(pool, rating)| (pool.as_str(), rating.aged(now)))
    }

    pub(super) fn rating(&self, pool: &str, now: Time) -> Rating {
        self.ratings.get(pool).map_or(Rating::new(now), |rating| rating.aged(now))
    }

    /// The totals for every kind of game that is offered, played or not, and any other that it played.
    pub fn totals(&self, games: &Games) -> BTreeMap<String, Totals> {
        let offered = games.kinds().map(|kind| (kind.id.clone(), Totals::default()));
        offered.chain(self.totals.clone()).collect()
    }

    pub(super) fn has_played(&self, kind: &str) -> bool {
        self.totals.contains_key(kind)
    }

    /// Whether it is a guest that has surely made no request for this long.
    pub(super) fn is_idle_guest(&self, now: Time, idle: Duration) -> bool {
        self.is_guest() && now.since(self.seen_at) >= idle + session::RENEWAL
    }

    /// Adds a guest's totals to its own.
    pub(super) fn inherit(&mut self, guest: &Self) {
        for (kind, more) in &guest.totals {
            let totals = self.totals.entry(kind.clone()).or_default();
            totals.played += more.played;
            totals.won += more.won;
            totals.lost += more.lost;
            totals.drawn += more.drawn;
        }
    }

    pub(super) fn count_result(&mut self, kind: &str, verdict: Verdict) {
        let totals = self.totals.entry(kind.into()).or_default();
        match verdict {
            Verdict::Win => totals.won += 1,
            Verdict::Loss => totals.lost += 1,
            Verdict::Draw => totals.drawn += 1,
            Verdict::Aborted => return,
        }
        totals.played += 1;
    }
}
