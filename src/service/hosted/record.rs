//! A game as it is stored, and as it may be shown.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::games::{Action, AnyEvent, AnyGame, AnyView, Match, Seat, Status};
use crate::service::accounts::Identity;
use crate::service::{AccountId, GameId};
use crate::time::Time;

/// How long a game waits for a stranger after its owner last looked at it.
const SEEKER_PATIENCE: Duration = Duration::from_secs(45);

pub(super) type Contest = Match<AnyGame, Occupant>;

/// Who is in a seat. Names are looked up when a game is shown, so none outlives its account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Occupant {
    Account(AccountId),
    Engine,
}

/// Who may take the free seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Seating {
    /// Whoever has the game's id.
    Open,
    /// The next seeker of the same options.
    Seeking { owner_seen_at: Time },
    /// The opponent in the game that this is a rematch of.
    Reserved(AccountId),
    /// Nobody: play began at this time and version.
    Begun { at: Time, version: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::service) struct Record {
    pub(super) version: u64,
    pub(super) move_count: u32,
    pub(super) created_at: Time,
    pub(super) seating: Seating,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rematch_id: Option<GameId>,
    #[serde(rename = "match")]
    pub(super) contest: Contest,
}

/// One move of a game's history.
#[derive(Serialize, Deserialize)]
pub(in crate::service) struct Entry {
    pub(super) number: u32,
    /// The game's version once the move was made.
    pub(super) version: u64,
    pub(super) seat: Seat,
    pub(super) at: Time,
    pub(super) deed: Action<AnyEvent>,
}

/// A seated player, as others see them.
#[derive(Clone, Debug)]
pub enum Player {
    Account(Identity),
    Deleted(AccountId),
    Engine,
}

/// All that anyone with a game's id may know of it. It holds the view, and never the state.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub id: GameId,
    pub version: u64,
    pub status: Status,
    pub ranked: bool,
    pub created_at: Time,
    pub now: Time,
    pub move_count: u32,
    pub players: Vec<(Seat, Player)>,
    pub turn: Option<Seat>,
    pub elapsed_ms: u64,
    pub rematch_id: Option<GameId>,
    /// The only account that may take the free seat of a rematch.
    pub reserved_for: Option<AccountId>,
    pub view: AnyView,
    /// When time alone will end the game.
    pub(super) due: Option<Time>,
}

/// An empty match for a game, on the terms of its options.
pub(super) fn new_contest(game: AnyGame, ranked: bool, now: Time) -> Contest {
    let move_seconds = game.terms().move_seconds;
    Match::new(game, now).with_move_seconds(move_seconds).with_ranked(ranked)
}

impl Record {
    /// When a game that is waiting for a stranger will be given up.
    pub(super) fn abandoned_at(&self) -> Option<Time> {
        match (self.contest.status(), self.seating) {
            (Status::Waiting, Seating::Seeking { owner_seen_at }) => {
                Some(owner_seen_at + SEEKER_PATIENCE)
            }
            _ => None,
        }
    }

    /// The account that a rematch is waiting for.
    pub(super) fn reserved_for(&self) -> Option<AccountId> {
        match (self.contest.status(), self.seating) {
            (Status::Waiting, Seating::Reserved(rival)) => Some(rival),
            _ => None,
        }
    }

    pub(super) fn snapshot(&self, id: GameId, players: Vec<(Seat, Player)>, now: Time) -> Snapshot {
        Snapshot {
            id,
            version: self.version,
            status: self.contest.status(),
            ranked: self.contest.is_ranked(),
            created_at: self.created_at,
            now,
            move_count: self.move_count,
            players,
            turn: self.contest.turn(),
            elapsed_ms: self.contest.elapsed_ms(now),
            rematch_id: self.rematch_id,
            reserved_for: self.reserved_for(),
            view: self.contest.view(now),
            due: self.contest.deadline().or(self.abandoned_at()),
        }
    }
}
