//! A match as it is stored.

use std::sync::Arc;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::reporting::Origin;
use crate::rules::{Action, GameOptions, Json, Match, Occupant, RatingChange, Seat, Seats};
use crate::service::core::{AccountId, Address, GameId, Result, decode, keys};
use crate::store::Key;
use crate::time::{DAY, Time};

/// How long an invitation or a public game waits for its players.
const FAST_INVITATION_LIFE: Duration = Duration::from_secs(15 * 60);
const INVITATION_LIFE: Duration = DAY.saturating_mul(7);

/// Who is in a seat. Names are looked up when a game is shown, so none outlives its account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Participant {
    Account(AccountId),
    Engine,
}

impl Occupant for Participant {
    fn is_engine(&self) -> bool {
        *self == Self::Engine
    }
}

/// Who may take the free seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Seating {
    /// Whoever has the game's id.
    Open,
    /// The next seekers of the same options, who find the game under `slot`.
    Seeking { slot: String, seekers: Vec<Seeker> },
    /// These accounts, each in its own seat. Any other seat is open.
    Reserved(Vec<(Seat, AccountId)>),
    /// Nobody: play began at this time and version.
    Begun { at: Time, version: u64 },
}

/// Whether the lobby shows a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Visibility {
    #[default]
    Private,
    Public,
    /// Matchmaking or a tournament made it. It is shown once it has begun, and its rematch is private.
    Matched,
}

impl Visibility {
    pub(super) fn is_private(&self) -> bool {
        *self == Self::Private
    }
}

/// An account that is waiting for strangers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Seeker {
    pub(super) account: AccountId,
    pub(super) seen_at: Time,
    /// The account's count of matches when it sat down. Once that has risen, the seek is withdrawn.
    pub(super) matches: u32,
}

/// `G` is the game's state: JSON as it is read, and a game once its kind is known.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Record<G> {
    pub(super) version: u64,
    pub(super) move_count: u32,
    pub(super) created_at: Time,
    pub(super) kind: String,
    /// The hash of the script that it began with, if its kind is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) script: Option<Arc<str>>,
    pub(super) options: GameOptions,
    pub(super) seating: Seating,
    /// Its creator's seat, if others could sit down and leave again before it begins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) host: Option<Seat>,
    #[serde(default, skip_serializing_if = "Visibility::is_private")]
    pub(super) visibility: Visibility,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) origin: Option<Origin>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rematch_id: Option<GameId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) last_move: Option<Entry>,
    /// How many moves the engine has made since a person's last.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) engine_streak: u32,
    /// The game is over, but totals and leaderboards do not have its result yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) uncounted: bool,
    /// The seats that a guest began in, and has handed over. They are not ranked, or a player could
    /// sign in only when winning.
    #[serde(default, skip_serializing_if = "Seats::is_empty")]
    pub(super) inherited: Seats,
    /// By seat, once a rated game is counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) ratings: Vec<Option<RatingChange>>,
    /// The time of its job in the schedule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) due_at: Option<Time>,
    pub(super) r#match: Match<G, Participant>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// One move of a game's history.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) number: u32,
    /// The game's version once the move was made.
    pub(super) version: u64,
    pub(super) seat: Seat,
    pub(super) at: Time,
    /// In a game with banks, how long the server took over it. That was not taken from the bank.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) delay_ms: u32,
    /// With the game's event, which may hold secrets.
    pub(super) action: Action<Json>,
    /// What it did to the state, if the rules record that. A record's last move leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) change: Option<Json>,
}

impl Entry {
    pub(super) fn address(id: GameId, number: u32) -> Address<Self> {
        keys::game_move(id, number).into()
    }

    /// About how much it takes in the store.
    pub(super) fn bytes(&self) -> usize {
        let event = if let Action::Play(event) = &self.action { Some(event) } else { None };
        event.into_iter().chain(&self.change).map(|json| json.get().len()).sum()
    }
}

/// A stored game's kind, and whether it is finished.
pub(in crate::service) fn classify(key: &Key, value: &str) -> Result<(String, bool)> {
    let record: Record<IgnoredAny> = decode(key, value)?;
    Ok((record.kind, record.r#match.result().is_some()))
}

/// Names the game that is waiting for strangers under this slot. There is one slot and no queue, so
/// that two seekers who both find it empty must conflict.
pub(super) fn slot_address(slot: &str) -> Address<GameId> {
    keys::seek(slot).into()
}

/// The state before any move. It is kept only if chance or a script had a part in it.
pub(super) fn opening_address<G>(id: GameId) -> Address<G> {
    keys::opening(id).into()
}

impl<G> Record<G> {
    pub(super) fn address(id: GameId) -> Address<Self> {
        keys::game(id).into()
    }

    /// The same record around another form of its game.
    pub(super) fn with_game<H>(self, game: H) -> Record<H> {
        Record {
            version: self.version,
            move_count: self.move_count,
            created_at: self.created_at,
            kind: self.kind,
            script: self.script,
            options: self.options,
            seating: self.seating,
            host: self.host,
            visibility: self.visibility,
            origin: self.origin,
            rematch_id: self.rematch_id,
            last_move: self.last_move,
            engine_streak: self.engine_streak,
            uncounted: self.uncounted,
            inherited: self.inherited,
            ratings: self.ratings,
            due_at: self.due_at,
            r#match: self.r#match.with_game(game),
        }
    }

    /// The seated accounts, in the order of their seats.
    pub(super) fn accounts(&self) -> Vec<(Seat, AccountId)> {
        let account = |(seat, participant): (Seat, &Participant)| match participant {
            Participant::Account(id) => Some((seat, *id)),
            Participant::Engine => None,
        };
        self.r#match.players().filter_map(account).collect()
    }

    /// The accounts that are in it, or were ever invited to it.
    pub(super) fn concerned(&self) -> Vec<AccountId> {
        self.accounts().into_iter().chain(self.absent()).map(|(_, account)| account).collect()
    }

    /// Those who were invited and have not sat down, with the seats that were kept for them.
    pub(super) fn absent(&self) -> Vec<(Seat, AccountId)> {
        let Seating::Reserved(kept) = &self.seating else { return Vec::new() };
        kept.iter().copied().filter(|(seat, _)| self.r#match.player(*seat).is_none()).collect()
    }

    /// Who created it, while it waits for people who choose it.
    pub(super) fn host(&self) -> Option<AccountId> {
        let is_host = |(seat, _): &(Seat, AccountId)| self.host.is_none_or(|host| host == *seat);
        let host = self.accounts().into_iter().find(is_host).map(|(_, account)| account);
        host.filter(|_| self.r#match.is_waiting() && self.seek().is_none())
    }

    /// Whether it is waiting, and can go on waiting without this seat's player. The host and those who
    /// were invited are needed.
    pub(super) fn can_spare(&self, seat: Seat) -> bool {
        let is_kept = matches!(&self.seating, Seating::Reserved(kept) if kept.iter().any(|(own, _)| *own == seat));
        self.r#match.is_waiting()
            && self.accounts().len() > 1
            && self.host != Some(seat)
            && !is_kept
    }

    /// When an invitation or a public game stops waiting for its players.
    pub(super) fn expires_at(&self) -> Option<Time> {
        let is_offered =
            self.visibility == Visibility::Public || matches!(self.seating, Seating::Reserved(_));
        let life =
            if self.options.of_match.is_fast() { FAST_INVITATION_LIFE } else { INVITATION_LIFE };
        (is_offered && self.r#match.is_waiting()).then(|| self.created_at + life)
    }

    /// Whether it is over, and totals and leaderboards have its result.
    pub(super) fn is_counted(&self) -> bool {
        self.r#match.result().is_some() && !self.uncounted
    }

    /// The slot and the seekers of a game that is waiting for strangers.
    pub(super) fn seek(&self) -> Option<(&str, &[Seeker])> {
        match &self.seating {
            Seating::Seeking { slot, seekers } if self.r#match.is_waiting() => {
                Some((slot, seekers))
            }
            _ => None,
        }
    }

    /// The seats that are still kept, and for whom.
    pub(super) fn reservations(&self) -> Vec<(Seat, AccountId)> {
        if self.r#match.is_waiting() { self.absent() } else { Vec::new() }
    }

    /// The accounts that a seat is still kept for.
    pub(super) fn invited(&self) -> impl Iterator<Item = AccountId> + use<G> {
        self.reservations().into_iter().map(|(_, account)| account)
    }
}
