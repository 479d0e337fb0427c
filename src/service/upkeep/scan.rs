//! Visiting every item of the store, over as many runs as that takes.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use crate::service::core::{Address, Result, Service, SkipUnreadable, keys};
use crate::store::{Item, Key};
use crate::time::Time;

const CONCURRENT_VISITS: usize = 16;
/// On DynamoDB a page takes 256 read units, and players need most of the table's cap.
pub(super) const PAUSE_WHEN_SHARED: Duration = Duration::from_secs(4);

/// Where a scan stands, so that a run that is cut short loses nothing.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Progress {
    After { pk: String, sk: String },
    FinishedAt(Time),
}

/// Goes on with the scan of this name, or starts it unless it finished less than `interval` ago.
/// An item that is unreadable is passed over.
pub(super) async fn scan<Visit: Future<Output = Result<()>>>(
    service: &Service,
    name: &str,
    interval: Duration,
    visit: impl Fn(Item) -> Visit,
) -> Result<()> {
    let address: &Address<Progress> = &keys::scan_progress(name).into();
    let mut after = match service.fetch(address).await.skip_unreadable()?.flatten() {
        Some(Progress::FinishedAt(at)) if service.clock.now().since(at) < interval => return Ok(()),
        Some(Progress::After { pk, sk }) => Some(Key { pk, sk }),
        Some(Progress::FinishedAt(_)) | None => None,
    };
    let visit = &visit;
    loop {
        let page = service.store.scan(after.as_ref()).await?;
        let visit = |item: Item| async move {
            service.pacer.turn(format!("scan {name}")).await;
            visit(item).await.skip_unreadable().map(drop)
        };
        stream::iter(page.items).map(Ok).try_for_each_concurrent(CONCURRENT_VISITS, visit).await?;
        after = page.next;
        let progress = &match after.clone() {
            Some(Key { pk, sk }) => Progress::After { pk, sk },
            None => Progress::FinishedAt(service.clock.now()),
        };
        service.transact(|tx| async move { tx.put(address, progress) }).await?;
        if after.is_none() {
            return Ok(());
        }
        if service.store.is_shared() {
            tokio::time::sleep(PAUSE_WHEN_SHARED).await;
        }
    }
}
