//! Work that no request waits for: finishing changes to accounts, bringing a store of format 1 up to
//! date, expiring what is idle, and counting a large store.

pub mod census;
mod expiry;
mod migration;
mod scan;

use std::time::Duration;

pub use self::migration::migrate;
use super::core::keys::{self, Subject};
use super::core::{Result, Service, SkipUnreadable, decode};
use super::{merging, moderation, removal};
use crate::store::Item;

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
    let accounts = finish_accounts(service).await;
    let migration = migrate(service).await;
    let expiry = match expire_after {
        Some(idle) => expiry::expire(service, idle).await,
        None => Ok(()),
    };
    accounts.and(migration).and(expiry).and(census::finish(service).await)
}

/// Goes on with each deletion, merge and ban that was cut short.
async fn finish_accounts(service: &Service) -> Result<()> {
    for Item { key, value, .. } in service.fetch_range(keys::upkeep_partition()).await? {
        match keys::subject(&key) {
            Some(Subject::Removal(account)) => {
                removal::clear(service, account, decode(&key, &value).unwrap_or_default()).await?;
            }
            Some(Subject::Heir(guest)) => {
                let Some(heir) = decode(&key, &value).skip_unreadable()? else { continue };
                merging::merge(service, guest, heir).await?;
            }
            Some(Subject::Ban(account)) => moderation::enforce(service, account).await?,
            _ => {}
        }
    }
    Ok(())
}
