//! Looking at a tournament, its games, and an account's list of them.

use std::num::NonZeroUsize;
use std::time::Duration;

use futures_util::future::try_join_all;

use super::advancing::catch_up;
use super::record::{Record, Status, game_address};
use super::view::{Summary, View};
use crate::service::accounts::Session;
use crate::service::core::{
    Error, GameId, Listing, Result, Service, SkipUnreadable, Source, Topic, TournamentId, Waiter,
    keys,
};
use crate::service::matches::{self, Selection, Snapshot};
use crate::store::Range;

async fn read(service: &Service, id: TournamentId) -> Result<Record> {
    service.transact(|tx| async move { Record::read(&tx, id).await }).await
}

/// The record, with the results that have come in counted.
async fn refresh(service: &Service, id: TournamentId) -> Result<Record> {
    service.pacer.turn(format!("tournament {id}")).await;
    let record = read(service, id).await?;
    let first = Range { limit: NonZeroUsize::MIN, ..keys::uncounted_results(id) };
    if record.status() != Status::Running || service.fetch_range(first).await?.is_empty() {
        return Ok(record);
    }
    Ok(catch_up(service, record).await)
}

pub async fn current(service: &Service, id: TournamentId) -> Result<View> {
    View::of(service, refresh(service, id).await?).await
}

/// The tournament once its version exceeds `after`, or as it is when `longest` has gone by.
pub async fn wait(
    service: &Service,
    id: TournamentId,
    after: u64,
    longest: Duration,
) -> Result<View> {
    let mut waiter = Waiter::new(service, Topic::Tournament(id), longest);
    let record = loop {
        match Box::pin(refresh(service, id)).await {
            Ok(record) if record.version <= after && !waiter.is_over() => drop(record),
            record => break record,
        }
        waiter.sleep(None).await?;
    };
    waiter.end().await;
    Box::pin(View::of(service, record?)).await
}

pub async fn games(
    service: &Service,
    id: TournamentId,
    reader: Option<&Session>,
    selection: &Selection,
) -> Result<Listing<Snapshot, GameId>> {
    refresh(service, id).await?;
    matches::games_in(service, id, reader, selection).await
}

/// The game of the pairing with this number, from 1.
pub async fn game(
    service: &Service,
    (id, number): (TournamentId, NonZeroUsize),
    (reader, source): (Option<&Session>, Source),
) -> Result<Snapshot> {
    let finding = service.transact(|tx| async move {
        match tx.read(&game_address(id, number.get() - 1)).await? {
            Some(game) => Ok(game),
            None => Record::read(&tx, id).await.and(Err(Error::UnknownGame)),
        }
    });
    matches::current(service, finding.await?, reader, source).await
}

/// Those that the account organises or has entered, newest first.
pub async fn tournaments_of(
    service: &Service,
    session: &Session,
    before: Option<TournamentId>,
    limit: NonZeroUsize,
) -> Result<Listing<Summary, TournamentId>> {
    let list = [keys::tournaments_of(session.id())];
    let Listing { items, next } = service.pointers((&list, limit), before, None).await?;
    let show = async |id| {
        service.pacer.turn(format!("list {}", session.id())).await;
        match service.fetch(&Record::address(id)).await.skip_unreadable()?.flatten() {
            Some(record) => Summary::of(service, &record).await.map(Some),
            None => Ok(None),
        }
    };
    let items = try_join_all(items.into_iter().map(show)).await?.into_iter().flatten().collect();
    Ok(Listing { items, next })
}
