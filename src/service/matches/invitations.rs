//! Keeping seats for people, and their ways of saying no.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;

use super::change::Access;
use super::match_tx::MatchTx;
use super::paging::unless_lost;
use super::snapshot::{Loaded, Player, Snapshot};
use crate::rules::Refusal;
use crate::service::accounts::{self, Account, Session};
use crate::service::core::{AccountId, Error, GameId, Result, Service, keys};
use crate::store::Range;

const MAX_SENT: NonZeroUsize = NonZeroUsize::new(50).unwrap();
const MAX_RECEIVED: usize = 100;

/// Refuses a new game whose host has too many such, or that invites someone who takes no invitation from them.
pub(super) async fn admit(game: &MatchTx<'_>, host: &Session) -> Result<()> {
    if game.record.expires_at().is_none() {
        return Ok(());
    }
    let (tx, service) = (&game.tx, game.tx.service);
    // Writing the account makes its own requests take turns, so that none passes the limit in a race.
    tx.put(&Account::address(host.id()), &host.confirm(tx).await?)?;
    let sent = Range { limit: MAX_SENT, ..keys::sent_invitations(host.id()) };
    if service.fetch_range(sent).await?.len() >= MAX_SENT.get() {
        return Err(Error::TooManyInvitations(MAX_SENT.get()));
    }
    for (_, invited) in &game.invited {
        let Player::Account(invited) = invited else { return Err(Error::NoOpponent) };
        if invited.banned || accounts::has_blocked(tx, invited.id, host.id()).await? {
            return Err(Error::InvitationRefused(invited.name.clone()));
        }
    }
    Ok(())
}

/// Ends the oldest invitations of those to whom a new game has given too many. Refusing the newest
/// would let a flood shut their friends out for days.
pub(super) async fn make_room(service: &Service, new: &Loaded) -> Result<()> {
    for account in new.record.invited() {
        let received = ids(service, keys::received_invitations(account)).await?;
        for id in received.into_iter().skip(MAX_RECEIVED) {
            end(service, id, account, "expired").await?;
        }
    }
    Ok(())
}

/// The games that a list points to, newest first.
async fn ids(service: &Service, list: Range) -> Result<Vec<GameId>> {
    Ok(service.pointers((&[list], NonZeroUsize::MAX), None, None).await?.items)
}

/// Aborts a game, if it still keeps a seat for the account.
async fn end(service: &Service, id: GameId, account: AccountId, reason: &str) -> Result<()> {
    let ending = Access::new(service, id, None).change(|mut game| async move {
        if game.record.invited().any(|invited| invited == account) {
            game.abort(reason);
        }
        Ok((game, ()))
    });
    unless_lost(ending.await).map(drop)
}

/// Aborts a game that keeps a seat for the account. Once it is over, this only gives it.
pub async fn decline(service: &Service, session: &Session, id: GameId) -> Result<Snapshot> {
    let declining = Access::new(service, id, Some(session)).change(|mut game| async move {
        if game.seat_of(session).is_ok() {
            return Err(Error::AlreadySeated);
        }
        if !game.record.concerned().contains(&session.id()) {
            return Err(Error::NotInvited);
        }
        match game.r#match().result() {
            None => game.abort("declined"),
            Some(result) if result.reason == "declined" => {}
            Some(_) => return Err(Refusal::GAME_OVER.into()),
        }
        Ok((game, ()))
    });
    declining.await?.0.snapshot(Some(session))
}

/// Refuses further invitations from an account, and declines those in which it is waiting.
pub async fn block(service: &Service, session: &Session, sender: AccountId) -> Result<()> {
    accounts::add_block(service, session, sender).await?;
    let received = ids(service, keys::received_invitations(session.id())).await?;
    let sent = ids(service, keys::sent_invitations(sender)).await?;
    let shared = sent.into_iter().filter(|id| received.contains(id));
    try_join_all(shared.map(|id| end(service, id, session.id(), "declined"))).await.map(drop)
}
