//! The games that anyone may find.

use super::paging::{self, Selection};
use super::pointers::LobbyStatus;
use super::snapshot::{Loaded, Snapshot};
use crate::rules::Status;
use crate::service::accounts::Session;
use crate::service::core::{GameId, Listing, Result, Service, Source, keys};
use crate::service::kinds;

pub async fn lobby(
    service: &Service,
    (reader, source): (Option<&Session>, Source),
    status: LobbyStatus,
    selection: &Selection,
) -> Result<Listing<Snapshot, GameId>> {
    if let Some(kind) = &selection.kind {
        kinds::require(service, kind).await?;
    }
    let belongs = |game: &Loaded| {
        *game.r#match().status() != Status::Paused && LobbyStatus::of(&game.record) == Some(status)
    };
    let list = (&*format!("lobby {source}"), &*keys::lobby(status.name()));
    paging::fill_public(service, list, (reader, selection), belongs).await
}
