//! Filling a page from pointers to games, some of which turn out not to belong in it.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;

use super::change::Access;
use super::snapshot::{Detail, Loaded, Snapshot};
use crate::service::accounts::Session;
use crate::service::core::{Error, GameId, Listing, Result, Service};
use crate::store::Range;

/// The most games that a list looks at in one step.
const MAX_STEP: NonZeroUsize = NonZeroUsize::new(100).unwrap();
/// A page ends once its games' options, states and boards come to this. A Lambda function's reply has
/// room for 6 MB, in which each quotation mark takes two bytes.
const PAGE_BYTES: usize = 2_000_000;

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
        let room = limit.get().min(room_among(&page.items));
        if page.items.len() > room {
            page.items.truncate(room);
            page.next = page.items.last().map(|game| game.id);
        }
        if page.items.len() == room || page.next.is_none() {
            return Ok(page);
        }
        step = MAX_STEP.min(step.saturating_add(step.get()));
        service.pacer.turn(flow.into()).await;
    }
}

/// How many games fill a page that begins with these.
fn room_among(games: &[Snapshot]) -> usize {
    let mut bytes = 0;
    let fills = |game: &Snapshot| {
        bytes += game.state.iter().chain(&game.board).map(|json| json.get().len()).sum::<usize>();
        bytes += serde_json::to_string(&game.options).map_or(0, |options| options.len());
        bytes >= PAGE_BYTES
    };
    games.iter().position(fills).map_or(usize::MAX, |last| last + 1)
}

/// Fills a page of a list that anyone may read, with the games that `belongs` accepts.
pub(super) async fn fill_public(
    service: &Service,
    list: (&str, &[Range]),
    (reader, selection): (Option<&Session>, &Selection),
    belongs: impl Fn(&Loaded) -> bool,
) -> Result<Listing<Snapshot, GameId>> {
    let belongs = &belongs;
    let show = |id| async move {
        match unless_lost(Access::new(service, id, None).refresh().await)?.filter(belongs) {
            Some(game) => unless_lost(game.show(reader.map(Session::id), selection.detail)),
            None => Ok(None),
        }
    };
    fill(service, list, selection, show).await
}

/// A game that cannot be shown must not cost its whole list.
pub(super) fn unless_lost<T>(game: Result<T>) -> Result<Option<T>> {
    match game {
        Err(Error::UnknownGame | Error::UnknownKind(_) | Error::Unreadable) => Ok(None),
        game => game.map(Some),
    }
}
