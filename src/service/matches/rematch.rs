//! Playing the same people again.

use super::change::Access;
use super::engine::let_engine_move;
use super::invitations;
use super::match_tx::MatchTx;
use super::record::{Seating, Visibility};
use super::settling;
use super::snapshot::{Loaded, Snapshot};
use super::start::{seat_host, take_seat};
use crate::rules::{Seat, Seats, Verdict};
use crate::service::accounts::Session;
use crate::service::core::{Error, GameId, Result, Service};
use crate::service::kinds;

pub struct Rematch {
    pub game: Snapshot,
    /// False if an earlier call, by any player, made it.
    pub is_new: bool,
}

/// Offers a rematch, or accepts another player's offer.
pub async fn rematch(service: &Service, session: &Session, id: GameId) -> Result<Rematch> {
    let answering = Access::new(service, id, Some(session)).change(|mut old| async move {
        let seat = old.seat_of(session)?;
        old.r#match().result().ok_or(Error::GameNotOver)?;
        if let Some(offered) = accept(&old, session).await? {
            return Ok((old, (offered, false)));
        }
        let new = offer(&old, session, seat).await?;
        old.edit().rematch_id = Some(new.id);
        Ok((old, (new, true)))
    });
    let (_, (game, is_new)) = answering.await?;
    invitations::make_room(service, &game).await?;
    let access = Access::new(service, game.id, Some(session));
    let game = let_engine_move(access, game, session.source).await?;
    Ok(Rematch { game: game.snapshot(Some(session))?, is_new })
}

/// The rematch that is on offer or under way, now with the caller in it.
async fn accept(old: &MatchTx<'_>, session: &Session) -> Result<Option<Loaded>> {
    let Some(id) = old.record.rematch_id else { return Ok(None) };
    let mut new = settling::open(&old.tx, id, Some(session), old.now).await?;
    if new.r#match().is_waiting() && new.seat_of(session).is_err() {
        take_seat(&mut new, session).await?;
    }
    // An offer that was declined, was withdrawn or has expired makes way for another.
    let is_aborted = new.r#match().result().is_some_and(|end| end.outcome == Verdict::Aborted);
    Ok(Some(new.save().await?).filter(|_| !is_aborted))
}

/// A game with the same options and the rules of today, in which everyone sits one seat further on.
async fn offer(old: &MatchTx<'_>, session: &Session, seat: Seat) -> Result<Loaded> {
    let seats = Seats::all(old.r#match().seat_count());
    let next = |seat| seats.after(seat).unwrap_or(seat);
    let is_missing = old.players.iter().any(|(_, player)| player.is_gone());
    if is_missing || !old.r#match().free_seats().is_empty() {
        return Err(Error::NoOpponent);
    }
    let others = old.record.accounts().into_iter().filter(|(other, _)| *other != seat);
    let seating = Seating::Reserved(others.map(|(seat, id)| (next(seat), id)).collect());
    let kind = kinds::current(old.tx.service, &old.kind.id).await?;
    let kind = kind.ok_or_else(|| Error::UnknownKind(old.kind.id.clone()))?;
    let options = kind.read_options(old.kind.show_options(&old.record.options))?;
    let is_public = old.record.visibility == Visibility::Public;
    let visibility = if is_public { Visibility::Public } else { Visibility::Private };
    let new =
        MatchTx::new(&old.tx, &kind, options, (seating, visibility), session.caller()).await?;
    seat_host(new, session, next(seat)).await?.save().await
}
