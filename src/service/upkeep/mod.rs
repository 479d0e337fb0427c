//! Work that no request waits for: finishing the removal of deleted accounts and the merging of
//! guests, bringing a store of format 1 up to date, and expiring what is idle.

mod expiry;
mod migration;
mod scan;

use std::time::Duration;

pub use self::migration::migrate;
use super::core::{Result, Service};
use super::{merging, removal};

/// Does what is due. A host calls this regularly, whether or not `expire_after` is set, and may
/// stop it at any point, as with a timeout: the next run goes on from there.
///
/// With `expire_after`, classic games, referee records and guests that have been idle for so long
/// are removed, by a scan of the whole store about once a day.
pub async fn run(service: &Service, expire_after: Option<Duration>) -> Result<()> {
    if service.is_being_filled().await? {
        return Ok(());
    }
    // A failure of one part does not keep the next from being tried.
    let merges = merging::finish_merges(service).await;
    let removals = removal::finish_removals(service).await;
    let migration = migrate(service).await;
    let expiry = match expire_after {
        Some(idle) => expiry::expire(service, idle).await,
        None => Ok(()),
    };
    merges.and(removals).and(migration).and(expiry)
}
