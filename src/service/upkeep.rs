//! Work that no request waits for: finishing the removal of deleted accounts, and expiring what is idle.

use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::keys::{self, Address, Expirable};
use super::transaction::Tx;
use super::{Result, Service, accounts, decode, minesweeper, noughts};
use crate::store::{Item, Key};
use crate::time::Time;

/// The least time between two searches of the whole store.
const SEARCH_INTERVAL: Duration = Duration::from_secs(20 * 60 * 60);
const CONCURRENT_REMOVALS: usize = 16;

/// Where the search for idle records stands, so that a run that is cut short loses nothing.
#[derive(Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Progress {
    After { pk: String, sk: String },
    FinishedAt(Time),
}

/// Does what is due. A host calls this regularly, whether or not `expire_after` is set, and may
/// stop it at any point, as with a timeout: the next run goes on from there.
///
/// With `expire_after`, classic games, referee records and guests that have been idle for so long
/// are removed, by a search of the whole store about once a day.
pub async fn run(service: &Service, expire_after: Option<Duration>) -> Result<()> {
    accounts::finish_removals(service).await?;
    let Some(idle) = expire_after else { return Ok(()) };
    let address = &keys::upkeep();
    let mut after = match service.fetch(address).await? {
        Some(Progress::FinishedAt(at)) if service.clock.now().since(at) < SEARCH_INTERVAL => {
            return Ok(());
        }
        Some(Progress::After { pk, sk }) => Some(Key { pk, sk }),
        Some(Progress::FinishedAt(_)) | None => None,
    };
    loop {
        let page = service.store.scan(after.as_ref()).await?;
        let items = stream::iter(page.items).map(Ok);
        items
            .try_for_each_concurrent(CONCURRENT_REMOVALS, |item| expire(service, item, idle))
            .await?;
        after = page.next;
        let progress = &match after.clone() {
            Some(Key { pk, sk }) => Progress::After { pk, sk },
            None => Progress::FinishedAt(service.clock.now()),
        };
        service.transact(|tx| async move { tx.put(address, progress) }).await?;
        if after.is_none() {
            return Ok(());
        }
    }
}

async fn expire(service: &Service, item: Item, idle: Duration) -> Result<()> {
    let candidate = Candidate { service, value: &item.value, idle };
    match keys::expirable(&item.key) {
        Some(Expirable::Noughts(address)) => {
            candidate.expire(&address, |game| game.changed_at(), noughts::release).await
        }
        Some(Expirable::Deathmatch(address)) => {
            candidate.expire(&address, |game| game.changed_at(), |_, _| {}).await
        }
        Some(Expirable::Minesweeper(id)) => {
            let release = |tx: &Tx<'_>, game: &_| minesweeper::release(tx, id, game);
            candidate.expire(&keys::minesweeper_game(id), |game| game.changed_at(), release).await
        }
        Some(Expirable::Examination(address)) => {
            candidate.expire(&address, |record| record.changed_at, |_, _| {}).await
        }
        Some(Expirable::Account) => {
            accounts::remove_if_idle(service, &decode(&item.value)?, idle).await
        }
        None => Ok(()),
    }
}

/// A record as the search found it.
struct Candidate<'a> {
    service: &'a Service,
    value: &'a str,
    idle: Duration,
}

impl Candidate<'_> {
    /// Removes the record, and what it holds, if it is idle and still is at the commit.
    async fn expire<T: DeserializeOwned>(
        &self,
        address: &Address<T>,
        changed_at: fn(&T) -> Time,
        release: impl Fn(&Tx<'_>, &T),
    ) -> Result<()> {
        let is_idle = &|record: &T| self.service.clock.now().since(changed_at(record)) >= self.idle;
        if !is_idle(&decode(self.value)?) {
            return Ok(());
        }
        let release = &release;
        self.service
            .transact(|tx| async move {
                if let Some(record) = tx.read(address).await?.filter(is_idle) {
                    release(&tx, &record);
                    tx.delete(address);
                }
                Ok(())
            })
            .await
    }
}
