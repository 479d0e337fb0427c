//! Filling a page from pointers to games, some of which turn out not to belong in it.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;

use super::snapshot::{Detail, Snapshot};
use crate::service::core::{Error, GameId, Listing, Result, Service};
use crate::store::Range;

/// The most games that a list looks at in one step.
const MAX_STEP: NonZeroUsize = NonZeroUsize::new(100).unwrap();

/// Which games of a list to give, newest first.
#[derive(Clone, Debug)]
pub struct Selection {
    pub kind: Option<String>,
    pub detail: Detail,
    /// Only games that were made before this one.
    pub before: Option<GameId>,
    pub limit: NonZeroUsize,
}

/// Looks through the games that these ranges point to until the page is full. `show` gives those
/// that belong in it. `flow` names the list to the pacer.
pub(super) async fn fill<Shown: Future<Output = Result<Option<Snapshot>>>>(
    service: &Service,
    (flow, ranges): (&str, &[Range]),
    selection: &Selection,
    show: impl Fn(GameId) -> Shown,
) -> Result<Listing<Snapshot, GameId>> {
    let Selection { ref kind, before, limit, .. } = *selection;
    let (mut page, mut step) = (Listing { items: Vec::new(), next: before }, limit);
    let show = |id| {
        let showing = show(id);
        async move {
            service.pacer.turn(flow.into()).await;
            showing.await
        }
    };
    loop {
        let ids = service.pointers((ranges, step), page.next, kind.as_deref()).await?;
        let games = try_join_all(ids.items.into_iter().map(&show)).await?.into_iter().flatten();
        page.items.extend(games.filter(|game| kind.as_ref().is_none_or(|only| *only == game.kind)));
        page.next = ids.next;
        if page.items.len() > limit.get() {
            page.items.truncate(limit.get());
            page.next = page.items.last().map(|game| game.id);
        }
        if page.items.len() == limit.get() || page.next.is_none() {
            return Ok(page);
        }
        step = MAX_STEP.min(step.saturating_add(step.get()));
        service.pacer.turn(flow.into()).await;
    }
}

/// A game that cannot be shown must not cost its whole list.
pub(super) fn unless_lost<T>(game: Result<T>) -> Result<Option<T>> {
    match game {
        Err(Error::UnknownGame | Error::UnknownKind(_) | Error::Unreadable) => Ok(None),
        game => game.map(Some),
    }
}
