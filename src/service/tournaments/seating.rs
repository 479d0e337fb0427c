//! Making the games of the pairings whose players are free.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::record::{Record, Stage, Terms, game_address};
use crate::rules::Kind;
use crate::rules::tournament::{Decision, Progress};
use crate::service::accounts::Account;
use crate::service::core::{AccountId, Caller, Error, Result, Service, Source, Tx};
use crate::service::kinds;
use crate::service::matches::{self, Origin};
use crate::time::Time;

/// Even the largest games fit one commit in this number.
const GAMES_A_STEP: usize = 4;
/// A game's clock runs from when it is made, so its commit does not wait long for other games.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// What is left to do after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backlog {
    Empty,
    /// A game is waiting for one of its players to finish a game elsewhere.
    Held,
    /// Another step would do more at once.
    Ready,
}

enum Whereabouts {
    Free(Box<Account>),
    Busy,
    /// Deleted or banned.
    Gone,
}

pub(super) async fn make_games(tx: &Tx<'_>, record: &mut Record) -> Result<Backlog> {
    let is_fast = record.is_fast();
    let Record { id, organiser, terms, entrants, held_since, stage, .. } = record;
    let Stage::Started(tournament) = stage else { return Ok(Backlog::Empty) };
    let pending = if is_fast { tournament.pending_soon() } else { tournament.pending() };
    held_since.retain(|entrant, _| pending.iter().any(|(_, players)| players.contains(entrant)));
    let mut busy = if is_fast { tournament.playing() } else { BTreeSet::new() };
    let (mut backlog, mut made, mut first_made_at) = (Backlog::Empty, 0, None);
    'pairings: for (pairing, players) in pending {
        if players.iter().any(|entrant| busy.contains(entrant)) {
            continue;
        }
        let is_late = |first: Time| tx.service.clock.now().since(first) > LONGEST_STEP;
        if made == GAMES_A_STEP || first_made_at.is_some_and(is_late) {
            return Ok(Backlog::Ready);
        }
        let mut seen = Vec::new();
        for entrant in players {
            let due_since = held_since.get(&entrant).copied().unwrap_or(tx.now);
            let account = entrants.get(entrant).copied().ok_or(Error::Unreadable)?;
            match find(tx.service, account, is_fast.then_some(due_since)).await? {
                Whereabouts::Free(account) => seen.push(*account),
                Whereabouts::Busy => {
                    held_since.insert(entrant, due_since);
                    busy.insert(entrant);
                    backlog = Backlog::Held;
                    continue 'pairings;
                }
                Whereabouts::Gone => {
                    tournament.withdraw(entrant);
                    return Ok(Backlog::Ready);
                }
            }
        }
        let Some(accounts) = confirm(tx, seen).await? else { return Ok(Backlog::Ready) };
        first_made_at.get_or_insert(tx.service.clock.now());
        let (kind, origin) =
            (kind_of(tx.service, terms).await?, Origin { tournament: *id, pairing });
        let caller = Caller { account: Some(*organiser), source: Source::default() };
        match matches::arrange(tx, origin, (&kind, &terms.options), accounts, caller).await {
            Ok(game) => tx.put(&game_address(*id, pairing), &game)?,
            Err(Error::Refused(cause)) => {
                tracing::warn!(%cause, "a tournament's game could not be set up, and is drawn");
                tournament.record(pairing, Progress::Unplayed(Decision::Drawn));
                return Ok(Backlog::Ready);
            }
            Err(error) => return Err(error),
        }
        tournament.record(pairing, Progress::Playing);
        held_since.retain(|entrant, _| !players.contains(entrant));
        busy.extend(players.into_iter().filter(|_| is_fast));
        made += 1;
    }
    Ok(backlog)
}

/// Looks for an entrant, without making the commit depend on those who are not seated. On a fast
/// clock, `due_since` is when their game fell due.
async fn find(service: &Service, id: AccountId, due_since: Option<Time>) -> Result<Whereabouts> {
    let Some(account) = service.fetch(&Account::address(id)).await?.filter(|own| !own.is_banned())
    else {
        return Ok(Whereabouts::Gone);
    };
    match due_since {
        Some(time) if matches::is_on_fast_clock(service, &account, time).await? => {
            Ok(Whereabouts::Busy)
        }
        _ => Ok(Whereabouts::Free(Box::new(account))),
    }
}

/// The two accounts as part of the commit, unless one has been given a game since it was seen.
async fn confirm(tx: &Tx<'_>, seen: Vec<Account>) -> Result<Option<[Account; 2]>> {
    let mut accounts = Vec::new();
    for seen in seen {
        let account = tx.read(&Account::address(seen.id)).await?;
        accounts.extend(account.filter(|account| account.matches == seen.matches));
    }
    Ok(accounts.try_into().ok())
}

async fn kind_of(service: &Service, terms: &Terms) -> Result<Arc<Kind>> {
    kinds::pinned(service, &terms.kind, terms.script.as_deref()).await
}
