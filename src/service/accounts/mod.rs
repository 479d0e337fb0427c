//! Accounts, guests and sessions.

mod blocks;
mod credentials;
mod name;
mod name_guards;
mod password;
mod session;
mod throttle;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) use self::blocks::{add_block, has_blocked};
pub use self::blocks::{blocked, unblock};
pub use self::credentials::{
    CredentialChange, change_credentials, sign_in, sign_up, sign_up_guest,
};
pub use self::name::Name;
pub(super) use self::name::tidy;
pub use self::name_guards::find;
pub(super) use self::name_guards::{guard_lookalikes, release_name};
pub use self::password::Password;
use self::password::PasswordHash;
pub(super) use self::session::resume;
pub use self::session::{Session, SignedIn, authenticate, sign_out};
use super::core::{AccountId, Address, GameId, Service, keys};
use crate::rules::{Games, Rating, Verdict};
use crate::time::Time;

/// An account as it is stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub(super) id: AccountId,
    name: Name,
    /// A guest has none, and does not hold its name against others.
    password: Option<PasswordHash>,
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

/// What others may know of an account.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Account, examples(json!({"id": "019cebab-11f0-7c52-9d3e-5b8a61c4f207", "name": "ada", "guest": false, "bot": false})))]
pub struct Identity {
    pub id: AccountId,
    pub name: String,
    /// A guest has no password, and so can only use the token that it was given.
    pub guest: bool,
    /// A bot is matched only with bots, and enters no leaderboard of people.
    pub bot: bool,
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

    pub fn identity(&self) -> Identity {
        let (name, guest) = (self.name.as_str().into(), self.password.is_none());
        Identity { id: self.id, name, guest, bot: self.bot }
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
        self.password.is_none() && now.since(self.seen_at) >= idle + session::RENEWAL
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
