//! Joining a tournament, and the ways out of one.

use super::advancing::change;
use super::record::{Record, Stage};
use super::view::View;
use crate::service::accounts::{Account, Session};
use crate::service::core::{
    AccountId, Error, Growth, Result, Service, SkipUnreadable, TournamentId, Tx, keys,
};

pub async fn join(service: &Service, session: &Session, id: TournamentId) -> Result<View> {
    let joining = change(service, id, |tx, mut record| async move {
        let most = record.format.max_entrants();
        match record.stage {
            _ if record.entrants.contains(&session.id()) => return Ok(record),
            Stage::Open if record.bots_only && !session.account().is_bot() => {
                return Err(Error::BotsOnly);
            }
            Stage::Open if record.entrants.len() < most => {}
            Stage::Open => return Err(Error::TournamentFull(most)),
            Stage::CalledOff | Stage::Started(_) => return Err(Error::TournamentClosed),
        }
        tx.admit(Growth::New).await?;
        record.entrants.push(session.confirm(&tx).await?.id);
        tx.put(&record.pointer(session.id()).into(), &record.terms.kind)?;
        Ok(record)
    });
    View::of(service, joining.await?).await
}

pub async fn leave(service: &Service, session: &Session, id: TournamentId) -> Result<View> {
    let leaving = change(service, id, |tx, mut record| async move {
        withdraw(&tx, &mut record, session.id());
        Ok(record)
    });
    View::of(service, leaving.await?).await
}

/// The organiser makes an entrant leave.
pub async fn remove(
    service: &Service,
    session: &Session,
    id: TournamentId,
    entrant: AccountId,
) -> Result<View> {
    let removing = change(service, id, |tx, mut record| async move {
        record.check_organiser(session.id())?;
        withdraw(&tx, &mut record, entrant);
        Ok(record)
    });
    View::of(service, removing.await?).await
}

fn withdraw(tx: &Tx<'_>, record: &mut Record, account: AccountId) {
    let Some(entrant) = record.entrants.iter().position(|id| *id == account) else { return };
    match &mut record.stage {
        Stage::Started(tournament) if tournament.is_over() => {}
        Stage::Started(tournament) => tournament.withdraw(entrant),
        Stage::Open | Stage::CalledOff => {
            record.entrants.remove(entrant);
            if account != record.organiser {
                tx.delete(&record.pointer(account));
            }
        }
    }
}

/// Puts an account in the place of the guest that it has taken over, unless it has a place of its own.
pub(in crate::service) async fn hand_over(
    service: &Service,
    id: TournamentId,
    guest: AccountId,
    heir: AccountId,
) -> Result<()> {
    let handing = change(service, id, |tx, mut record| async move {
        if !record.entrants.contains(&heir) && tx.read(&Account::address(heir)).await?.is_some() {
            record.entrants.iter_mut().filter(|own| **own == guest).for_each(|own| *own = heir);
            tx.delete(&record.pointer(guest));
            tx.put(&record.pointer(heir).into(), &record.terms.kind)?;
        }
        Ok(record)
    });
    handing.await.map(drop)
}

fn go_on_without(tx: &Tx<'_>, record: &mut Record, account: AccountId) {
    withdraw(tx, record, account);
    if account == record.organiser && record.stage == Stage::Open {
        record.stage = Stage::CalledOff;
    }
}

/// Deals with a tournament of a banned account.
pub(in crate::service) async fn expel(
    service: &Service,
    id: TournamentId,
    account: AccountId,
) -> Result<()> {
    let expelling = change(service, id, |tx, mut record| async move {
        go_on_without(&tx, &mut record, account);
        Ok(record)
    });
    expelling.await.skip_unreadable().map(drop)
}

/// Deals with a tournament of a deleted account, and removes it if that was its last.
pub(in crate::service) async fn release(
    service: &Service,
    id: TournamentId,
    account: AccountId,
) -> Result<()> {
    let releasing = change(service, id, |tx, mut record| async move {
        go_on_without(&tx, &mut record, account);
        let is_named = account == record.organiser || record.entrants.contains(&account);
        if is_named && !record.deleted.contains(&account) {
            record.deleted.push(account);
        }
        Ok(record)
    });
    let is_orphaned = |record: Record| {
        record.entrants.iter().chain([&record.organiser]).all(|id| record.deleted.contains(id))
    };
    let is_to_go = match releasing.await.skip_unreadable() {
        Ok(record) => record.is_some_and(is_orphaned),
        // An earlier attempt may have stopped half way.
        Err(Error::UnknownTournament) => true,
        Err(error) => return Err(error),
    };
    if is_to_go { service.delete_range(keys::tournament_partition(id)).await } else { Ok(()) }
}
