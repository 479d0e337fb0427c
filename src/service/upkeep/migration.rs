//! What a store of format 1 needs beyond having its records upgraded as they are read.

use std::time::Duration;

use super::scan::scan;
use crate::service::accounts::Account;
use crate::service::core::keys::{self, Subject};
use crate::service::core::{Result, Service, decode};
use crate::service::matches;
use crate::store::Item;

/// Lists every name and guards its look-alikes, removes the games that deleted accounts left behind, and
/// schedules the deadlines of the rest. It scans a store once, and once more after a copy into it.
pub async fn migrate(service: &Service) -> Result<()> {
    scan(service, "migration", Duration::MAX, |item| visit(service, item)).await
}

async fn visit(service: &Service, item: Item) -> Result<()> {
    match keys::subject(&item.key) {
        Some(Subject::Account) => {
            let id = decode::<Account>(&item.key, &item.value)?.id;
            service.transact(|tx| async move { Account::adopt(&tx, id).await }).await
        }
        Some(Subject::Game(id)) => {
            matches::remove_if_orphaned(service, id).await?;
            matches::adopt(service, id).await
        }
        _ if item.key == keys::format1_scan_progress() => service.delete_all(&[item.key]).await,
        _ => Ok(()),
    }
}
