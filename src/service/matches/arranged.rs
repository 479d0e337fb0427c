//! What a tournament does with matches: it makes them with both players seated, and resigns them for
//! those who leave.

use std::num::NonZeroUsize;
use std::sync::Arc;

use futures_util::future::try_join_all;

use super::change::Access;
use super::match_tx::MatchTx;
use super::paging::{self, Selection, unless_lost};
use super::record::{Participant, Record, Seating, Visibility};
use super::reporting::Origin;
use super::snapshot::Snapshot;
use crate::rules::tournament::Progress;
use crate::rules::{Action, GameOptions, Kind, Seat, Seats, StoredGame};
use crate::service::accounts::{Account, Session};
use crate::service::core::{
    Caller, GameId, Listing, Result, Service, SkipUnreadable, TournamentId, Tx, keys,
};
use crate::time::Time;

/// Fast games are short-lived, so they are among an account's newest.
const SEARCHED_FOR_FAST_GAMES: NonZeroUsize = NonZeroUsize::new(100).unwrap();

/// Makes a match that has begun. `players` must have been read in this transaction.
pub(in crate::service) async fn arrange(
    tx: &Tx<'_>,
    origin: Origin,
    (kind, options): (&Arc<Kind>, &GameOptions),
    players: [Account; 2],
    caller: Caller,
) -> Result<GameId> {
    let access = (Seating::Open, Visibility::Matched);
    let mut game = MatchTx::new(tx, kind, options.clone(), access, caller).await?;
    game.bind_to(origin);
    for (seat, mut account) in Seats::all(2).iter().zip(players) {
        game.seat_account(seat, &account)?;
        if options.of_match.is_fast() {
            // Writing the account makes two tournaments that want it conflict.
            account.fast_tournament_game = Some(game.id);
            account.withdraw_seeks();
            tx.put(&Account::address(account.id), &account)?;
        }
    }
    tx.put(&keys::pointer(keys::tournament_games(origin.tournament), game.id).into(), &kind.id)?;
    Ok(game.save().await?.id)
}

/// Whether the account is in a tournament's fast game, or in any other that had begun by this time.
pub(in crate::service) async fn is_on_fast_clock(
    service: &Service,
    account: &Account,
    begun_by: Time,
) -> Result<bool> {
    let read = async |id| service.fetch(&Record::<StoredGame>::address(id)).await.skip_unreadable();
    if let Some(id) = account.fast_tournament_game
        && let Some(found) = read(id).await?
        // If it is not there, only half of its commit shows yet.
        && found.is_none_or(|record| record.r#match.result().is_none())
    {
        return Ok(true);
    }
    let open = [keys::open_games(account.id)];
    let ids = service.pointers((&open, SEARCHED_FOR_FAST_GAMES), None, None).await?.items;
    let is_running = |record: Record<StoredGame>| {
        let seat = record.r#match.seat_of(&Participant::Account(account.id));
        matches!(record.seating, Seating::Begun { at, .. } if at <= begun_by)
            && record.options.of_match.is_fast()
            && record.r#match.result().is_none()
            && seat.is_ok_and(|seat| !record.r#match.out().contains(seat))
    };
    Ok(try_join_all(ids.into_iter().map(read))
        .await?
        .into_iter()
        .flatten()
        .flatten()
        .any(is_running))
}

/// Resigns for a seat, unless the game is over. Gives what it came to, unless it is lost.
pub(in crate::service) async fn resign_for(
    service: &Service,
    id: GameId,
    seat: Seat,
) -> Result<Option<Progress>> {
    let resigning = Access::new(service, id, None).change(|mut game| async move {
        if game.r#match().result().is_none() {
            game.forfeit(seat, Action::Resign, game.now).await?;
        }
        Ok((game, ()))
    });
    Ok(unless_lost(resigning.await)?.map(|(game, ())| Progress::of(game.r#match())))
}

pub(in crate::service) async fn games_in(
    service: &Service,
    tournament: TournamentId,
    reader: Option<&Session>,
    selection: &Selection,
) -> Result<Listing<Snapshot, GameId>> {
    let list = (&*format!("games {tournament}"), &[keys::tournament_games(tournament)][..]);
    paging::fill_public(service, list, (reader, selection), |_| true).await
}
