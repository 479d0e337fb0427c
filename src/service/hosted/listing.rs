//! An account's games.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Snapshot, read};
use crate::games::{Kind, Status};
use crate::service::accounts::Session;
use crate::service::keys::{self, Holding};
use crate::service::{GameId, Listing, Result, Service, decode};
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
    fn admits(self, status: Status) -> bool {
        match status {
            Status::Finished(_) => self == Self::Finished,
            _ if self == Self::Unfinished => true,
            Status::Waiting => self == Self::Waiting,
            Status::Playing { .. } => self == Self::Playing,
            Status::Paused => self == Self::Paused,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub kind: Option<Kind>,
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
        let Some(Holding::Game(id)) = keys::holding(&item.key) else { continue };
        let kind: Kind = decode(&item.value)?;
        if filter.kind.is_none_or(|only| only == kind) {
            wanted.push(id);
        }
        last = Some(id);
    }
    let mut games =
        try_join_all(wanted.into_iter().map(|id| read(service, id, Some(session)))).await?;
    games.retain(|game| filter.status.is_none_or(|only| only.admits(game.status)));
    Ok(Listing { items: games, next: last.filter(|_| items.len() > limit.get()) })
}
