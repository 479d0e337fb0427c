//! A tournament as it is stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::json::Object;
use crate::rules::GameOptions;
use crate::rules::tournament::{Format, Tournament};
use crate::service::core::{
    AccountId, Address, Change, Error, GameId, Result, Topic, TournamentId, Tx, keys,
};
use crate::service::matches::TOURNAMENTS;
use crate::store::Key;
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = TournamentStatus)]
pub enum Status {
    Open,
    Running,
    Finished,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Stage {
    Open,
    /// It was ended before it started.
    CalledOff,
    Started(Tournament),
}

/// What each of its games is made from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Terms {
    pub(super) kind: String,
    /// The hash of its kind's script, if it is one. It is fixed at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) script: Option<Arc<str>>,
    pub(super) options: GameOptions,
    /// As replies give them, so that a tournament can be read without its rules.
    pub(super) shown_options: Object,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Record {
    pub(super) id: TournamentId,
    pub(super) version: u64,
    pub(super) name: String,
    pub(super) created_at: Time,
    pub(super) organiser: AccountId,
    pub(super) terms: Terms,
    pub(super) format: Format,
    pub(super) bots_only: bool,
    /// In the order of joining, and from the start by their numbers.
    pub(super) entrants: Vec<AccountId>,
    /// Those of its accounts that are known to be gone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) deleted: Vec<AccountId>,
    /// Since when each entrant's next game has been waiting for a game elsewhere.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) held_since: BTreeMap<usize, Time>,
    pub(super) stage: Stage,
}

impl Record {
    pub(super) fn address(id: TournamentId) -> Address<Self> {
        keys::tournament(id).into()
    }

    pub(super) async fn read(tx: &Tx<'_>, id: TournamentId) -> Result<Self> {
        tx.read(&Self::address(id)).await?.ok_or(Error::UnknownTournament)
    }

    /// Writes it as its next version, and wakes whoever waits on it.
    pub(super) fn save(&mut self, tx: &Tx<'_>) -> Result<()> {
        self.version += 1;
        tx.announce(Change { topic: Topic::Tournament(self.id), accounts: Vec::new() });
        tx.put(&Self::address(self.id), self)
    }

    /// Has the sweeper act on a change that is being saved, in case its request does not.
    pub(super) fn schedule(&self, tx: &Tx<'_>) -> Result<()> {
        TOURNAMENTS.add(tx, tx.now, format!("{}v{}", self.id, self.version), self.id)
    }

    pub(super) fn check_organiser(&self, account: AccountId) -> Result<()> {
        if self.organiser == account { Ok(()) } else { Err(Error::NotOrganiser) }
    }

    /// The item that puts it in an account's list.
    pub(super) fn pointer(&self, account: AccountId) -> Key {
        keys::pointer(keys::tournaments_of(account), self.id)
    }

    pub(super) fn tournament(&self) -> Option<&Tournament> {
        if let Stage::Started(tournament) = &self.stage { Some(tournament) } else { None }
    }

    pub(super) fn status(&self) -> Status {
        match &self.stage {
            Stage::Open => Status::Open,
            Stage::Started(tournament) if !tournament.is_over() => Status::Running,
            Stage::Started(_) | Stage::CalledOff => Status::Finished,
        }
    }

    pub(super) fn is_fast(&self) -> bool {
        self.terms.options.of_match.is_fast()
    }
}

/// Names the game that was made for a pairing.
pub(super) fn game_address(id: TournamentId, pairing: usize) -> Address<GameId> {
    keys::game_of_pairing(id, pairing).into()
}
