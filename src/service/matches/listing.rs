//! An account's games.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;
use serde::Deserialize;
use utoipa::ToSchema;

use super::change::Access;
use super::snapshot::Snapshot;
use crate::rules::Status;
use crate::service::accounts::Session;
use crate::service::core::keys::{self, Subject};
use crate::service::core::{Error, GameId, Listing, Result, Service, decode};
use crate::service::kinds;
use crate::store::{Order, Range};

/// A game's status, or `unfinished` for any but `finished`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum StatusFilter {
    Waiting,
    Playing,
    Paused,
    Finished,
    Unfinished,
}

impl StatusFilter {
    fn admits(self, status: &Status) -> bool {
        match status {
            Status::Finished(_) => self == Self::Finished,
            _ if self == Self::Unfinished => true,
            Status::Waiting => self == Self::Waiting,
            Status::Playing => self == Self::Playing,
            Status::Paused => self == Self::Paused,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub kind: Option<String>,
    pub status: Option<StatusFilter>,
}

/// The games made before `before`, newest first. `limit` of them are looked at, and then filtered.
pub async fn games_of(
    service: &Service,
    session: &Session,
    filter: Filter,
    before: Option<GameId>,
    limit: NonZeroUsize,
) -> Result<Listing<Snapshot, GameId>> {
    // The games of a script that has been withdrawn can still be asked for.
    if let Some(kind) = filter.kind.as_ref().filter(|kind| !session.account().has_played(kind)) {
        kinds::require(service, kind).await?;
    }
    let pointers = match filter.status {
        None | Some(StatusFilter::Finished) => keys::all_games(session.id()),
        Some(_) => keys::open_games(session.id()),
    };
    let after = before.map(|id| format!("{}{id}", pointers.prefix));
    // One more than the page shows whether there is another.
    let range =
        Range { after, order: Order::Descending, limit: limit.saturating_add(1), ..pointers };
    let items = service.fetch_range(range).await?;
    let (mut wanted, mut last) = (Vec::new(), None);
    for item in items.iter().take(limit.get()) {
        let Some(Subject::GamePointer(id)) = keys::subject(&item.key) else { continue };
        // A pointer that is unreadable still leads to its game, which knows its own kind.
        let is_of = |only| decode(&item.key, &item.value).map_or(true, |kind: String| kind == only);
        if filter.kind.as_deref().is_none_or(is_of) {
            wanted.push(id);
        }
        last = Some(id);
    }
    let games = try_join_all(wanted.into_iter().map(|id| listed(service, session, id))).await?;
    let is_wanted = |game: &Snapshot| {
        filter.status.is_none_or(|only| only.admits(&game.status))
            && filter.kind.as_ref().is_none_or(|only| *only == game.kind)
    };
    let games = games.into_iter().flatten().filter(is_wanted).collect();
    Ok(Listing { items: games, next: last.filter(|_| items.len() > limit.get()) })
}

/// `None` for a game that cannot be shown, which must not cost the account its whole list.
async fn listed(service: &Service, session: &Session, id: GameId) -> Result<Option<Snapshot>> {
    service.pacer.turn(format!("list {}", session.id())).await;
    let game = Access::new(service, id, Some(session)).refresh().await;
    match game.and_then(|game| game.snapshot(Some(session))) {
        Err(Error::UnknownGame | Error::UnknownKind(_) | Error::Unreadable) => Ok(None),
        listed => listed.map(Some),
    }
}
