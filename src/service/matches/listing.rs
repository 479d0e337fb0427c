//! An account's games.

use std::num::NonZeroUsize;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Deserialize;
use utoipa::ToSchema;

use super::change::Access;
use super::paging::{self, Selection, unless_lost};
use super::snapshot::{Loaded, Snapshot};
use super::watch::catch_up;
use crate::rules::Status;
use crate::service::accounts::Session;
use crate::service::core::{GameId, Listing, Result, Service, Topic, Waiter, keys};
use crate::service::kinds;

/// Seeks are short-lived, so they are among an account's newest games.
const SEARCHED_FOR_SEEKS: NonZeroUsize = NonZeroUsize::new(20).unwrap();

/// The status of a game that you are in, `unfinished` for any but `finished`, `myTurn` if you are to
/// move, or `invited` if a seat is kept for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum StatusFilter {
    Waiting,
    Playing,
    Paused,
    Finished,
    Unfinished,
    MyTurn,
    Invited,
}

pub async fn games_of(
    service: &Service,
    session: &Session,
    status: Option<StatusFilter>,
    selection: &Selection,
) -> Result<Listing<Snapshot, GameId>> {
    List::new(service, session, status.as_slice(), selection).await?.page(Some(session)).await
}

/// The games in which the account is to move or is invited, once there is one or `longest` has gone by.
pub async fn turns(
    service: &Service,
    session: &Session,
    selection: &Selection,
    longest: Duration,
) -> Result<Listing<Snapshot, GameId>> {
    let statuses = [StatusFilter::MyTurn, StatusFilter::Invited];
    let list = List::new(service, session, &statuses, selection).await?;
    let mut waiter = Waiter::new(service, Topic::Account(session.id()), longest);
    // Only the first look is the account's own, or each would cost a seeker a write.
    let mut page = Box::pin(list.page(Some(session))).await?;
    let mut has_slept = false;
    while page.items.is_empty() && !waiter.is_over() {
        has_slept = true;
        match waiter.sleep(None).await? {
            // Most changes are the account's own moves, which are no reason to read all of its games.
            Some(Topic::Game(id)) if Box::pin(list.show(id, None)).await?.is_none() => {}
            Some(Topic::Account(_)) => Box::pin(session.check(service)).await?,
            _ => page = Box::pin(list.page(None)).await?,
        }
    }
    waiter.end().await;
    if has_slept && !page.items.is_empty() {
        Box::pin(session.check(service)).await?;
    }
    Ok(page)
}

/// Keeps the account's place in those of these games that are seeks, and gives them. With no games
/// to go by, it searches the account's newest.
pub(in crate::service) async fn keep_seeks(
    service: &Service,
    session: &Session,
    known: Option<Vec<GameId>>,
) -> Result<Vec<GameId>> {
    let ids = match known {
        Some(ids) => ids,
        None => {
            let newest = (&[keys::open_games(session.id())][..], SEARCHED_FOR_SEEKS);
            service.pointers(newest, None, None).await?.items
        }
    };
    let look = async |id| {
        service.pacer.turn(flow(session)).await;
        let game = unless_lost(Access::new(service, id, Some(session)).refresh().await)?;
        Result::Ok(game.filter(|game| game.record.seek().is_some()).map(|_| id))
    };
    Ok(try_join_all(ids.into_iter().map(look)).await?.into_iter().flatten().collect())
}

fn flow(session: &Session) -> String {
    format!("list {}", session.id())
}

struct List<'s> {
    service: &'s Service,
    session: &'s Session,
    /// A game must fit one of them, if there are any.
    statuses: &'s [StatusFilter],
    selection: &'s Selection,
}

impl<'s> List<'s> {
    async fn new(
        service: &'s Service,
        session: &'s Session,
        statuses: &'s [StatusFilter],
        selection: &'s Selection,
    ) -> Result<Self> {
        // The games of a script that has been withdrawn can still be asked for.
        if let Some(kind) = selection.kind.as_ref().filter(|id| !session.account().has_played(id)) {
            Box::pin(kinds::require(service, kind)).await?;
        }
        Ok(Self { service, session, statuses, selection })
    }

    async fn page(&self, asker: Option<&Session>) -> Result<Listing<Snapshot, GameId>> {
        let range = match self.statuses {
            [] | [StatusFilter::Finished] => keys::all_games(self.session.id()),
            [StatusFilter::Invited] => keys::received_invitations(self.session.id()),
            _ => keys::open_games(self.session.id()),
        };
        let list = (&*flow(self.session), &[range][..]);
        paging::fill(self.service, list, self.selection, |id| self.show(id, asker)).await
    }

    /// The game, if it belongs in the list.
    async fn show(&self, id: GameId, asker: Option<&Session>) -> Result<Option<Snapshot>> {
        let access = Access::new(self.service, id, asker);
        // Whoever waits only for their turn would never read a game in which the engine was cut short.
        let game = if self.statuses.contains(&StatusFilter::MyTurn) {
            catch_up(access, self.session.source).await
        } else {
            access.refresh().await
        };
        match unless_lost(game)?.filter(|game| self.admits(game)) {
            Some(game) => unless_lost(game.show(Some(self.session.id()), self.selection.detail)),
            None => Ok(None),
        }
    }

    fn admits(&self, game: &Loaded) -> bool {
        let (seat, status) = (game.seat_of(self.session).ok(), game.r#match().status());
        let fits = |filter: &StatusFilter| match (filter, seat) {
            (StatusFilter::Invited, _) => game.record.invited().any(|id| id == self.session.id()),
            (_, None) => false,
            (StatusFilter::MyTurn, Some(seat)) => game.r#match().to_move().contains(seat),
            (StatusFilter::Waiting, _) => *status == Status::Waiting,
            (StatusFilter::Playing, _) => *status == Status::Playing,
            (StatusFilter::Paused, _) => *status == Status::Paused,
            (StatusFilter::Finished, _) => game.r#match().result().is_some(),
            (StatusFilter::Unfinished, _) => game.r#match().result().is_none(),
        };
        self.statuses.is_empty() || self.statuses.iter().any(fits)
    }
}
