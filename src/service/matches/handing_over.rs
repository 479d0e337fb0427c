//! Putting an account in the place of the guest that it has taken over.

use super::change::Access;
use super::paging::unless_lost;
use super::record::{Participant, Seating};
use crate::service::accounts::Account;
use crate::service::core::{AccountId, GameId, Result, Service, keys};

/// A seek is left alone, and so is a game that both are in.
pub(in crate::service) async fn hand_over(
    service: &Service,
    id: GameId,
    guest: AccountId,
    heir: AccountId,
) -> Result<()> {
    let handing = Access::new(service, id, None).change(|mut game| async move {
        let (concerned, tx) = (game.record.concerned(), game.tx.clone());
        let is_wanted = concerned.contains(&guest) && !concerned.contains(&heir);
        if !is_wanted
            || game.record.seek().is_some()
            || tx.read(&Account::address(heir)).await?.is_none()
        {
            return Ok((game, ()));
        }
        let record = game.edit();
        if let Seating::Reserved(kept) = &mut record.seating {
            kept.iter_mut().filter(|(_, own)| *own == guest).for_each(|(_, own)| *own = heir);
        }
        if let Ok(seat) = record.r#match.seat_of(&Participant::Account(guest)) {
            record.r#match.replace(seat, Participant::Account(heir));
            if !record.options.of_match.is_solo() {
                record.inherited = record.inherited.with(seat);
            }
            tx.delete(&keys::pointer(keys::all_games(guest), id));
            tx.put(&keys::pointer(keys::all_games(heir), id).into(), &record.kind)?;
        }
        Ok((game, ()))
    });
    unless_lost(handing.await).map(drop)
}
