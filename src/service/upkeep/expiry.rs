//! Removing classic games, referee records and guests that are idle.

use std::time::Duration;

use serde::de::DeserializeOwned;

use super::scan::scan;
use crate::service::classic::{deathmatch, minesweeper, noughts, referee};
use crate::service::core::keys::{self, Subject};
use crate::service::core::{Address, Result, Service, Tx, decode};
use crate::service::removal;
use crate::store::Item;
use crate::time::Time;

/// The least time between two scans.
const INTERVAL: Duration = Duration::from_secs(20 * 60 * 60);

pub(super) async fn expire(service: &Service, idle: Duration) -> Result<()> {
    scan(service, "expiry", INTERVAL, |item| Candidate { service, item, idle }.visit()).await
}

/// An item as the scan found it.
struct Candidate<'s> {
    service: &'s Service,
    item: Item,
    idle: Duration,
}

impl Candidate<'_> {
    async fn visit(self) -> Result<()> {
        let Item { key, value, .. } = &self.item;
        match keys::subject(key) {
            Some(Subject::NoughtsGame) => {
                self.expire(noughts::Record::changed_at, noughts::release).await
            }
            Some(Subject::DeathmatchGame) => {
                self.expire(deathmatch::Record::changed_at, |_, _| {}).await
            }
            Some(Subject::MinesweeperGame(id)) => {
                let release = |tx: &Tx<'_>, game: &_| minesweeper::release(tx, id, game);
                self.expire(minesweeper::Record::changed_at, release).await
            }
            Some(Subject::Examination) => {
                self.expire(|record: &referee::Record| record.changed_at, |_, _| {}).await
            }
            Some(Subject::Account) => {
                removal::remove_if_idle(self.service, &decode(key, value)?, self.idle).await
            }
            _ => Ok(()),
        }
    }

    /// Removes the record, and what it holds, if it is idle and still is at the commit.
    async fn expire<T: DeserializeOwned>(
        &self,
        changed_at: fn(&T) -> Time,
        release: impl Fn(&Tx<'_>, &T),
    ) -> Result<()> {
        let is_idle = &|record: &T| self.service.clock.now().since(changed_at(record)) >= self.idle;
        if !is_idle(&decode(&self.item.key, &self.item.value)?) {
            return Ok(());
        }
        let (address, release) = (&Address::from(self.item.key.clone()), &release);
        self.service
            .transact(|tx| async move {
                if let Some(record) = tx.read(address).await?.filter(is_idle) {
                    release(&tx, &record);
                    tx.delete(address.key());
                }
                Ok(())
            })
            .await
    }
}
