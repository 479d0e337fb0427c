//! Telling others of a change to a match: subscribers after its commit, its tournament, and the
//! operator's service.

use super::record::{Entry, Record};
use super::reporting;
use crate::rules::tournament::Progress;
use crate::rules::{Action, AnyGame, Seats};
use crate::service::core::{AccountId, Change, GameId, Result, Topic, Tx};
use crate::service::webhooks::{self, EventType};

/// What a match was waiting for before a change.
#[derive(Default)]
pub(super) struct Before {
    version: u64,
    pub(super) is_counted: bool,
    concerned: Vec<AccountId>,
    to_move: Seats,
}

impl Before {
    pub(super) fn of(record: &Record<AnyGame>) -> Self {
        Self {
            version: record.version,
            is_counted: record.is_counted(),
            concerned: record.concerned(),
            to_move: record.r#match.to_move(),
        }
    }
}

pub(super) fn announce(
    tx: &Tx<'_>,
    id: GameId,
    before: &Before,
    record: &Record<AnyGame>,
    new_entries: &[Entry],
) -> Result<()> {
    let emit = |r#type, accounts| webhooks::emit(tx, r#type, (id, record.version), accounts);
    if record.is_counted() && !before.is_counted {
        emit(EventType::Finished, record.concerned())?;
        if let Some(origin) = record.origin {
            reporting::report(tx, origin, Progress::of(&record.r#match))?;
        }
    }
    if record.version == before.version {
        return Ok(());
    }
    let mut accounts = record.concerned();
    // One who has just left is told too.
    accounts.extend(Vec::from_iter(before.concerned.iter().filter(|id| !accounts.contains(id))));
    tx.announce(Change { topic: Topic::Game(id), accounts });
    emit(
        EventType::Invited,
        record.invited().filter(|id| !before.concerned.contains(id)).collect(),
    )?;
    if record.options.of_match.is_solo() {
        return Ok(());
    }
    let plays = new_entries.iter().filter(|entry| matches!(entry.action, Action::Play(_)));
    let moved: Seats = plays.map(|entry| entry.seat).collect();
    let begun = record.r#match.to_move().without(before.to_move.without(moved));
    let players = record.accounts().into_iter().filter(|(seat, _)| begun.contains(*seat));
    emit(EventType::Turn, players.map(|(_, account)| account).collect())
}
