//! Knowing when the server could not take a move, so that players get that time back.
//!
//! A host writes a heartbeat to the store, and promises the next by a certain time. A promise that is
//! not kept, because of a stop, a kill, a full disk or a store that was away, is an outage. No game
//! is rewritten for one: each takes the outages off its clocks when it is next read.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{Address, Result, Service, SkipUnreadable, keys};
use crate::time::{DAY, Outage, Time};

const MAX_OUTAGES: usize = 24;
/// How long an instance goes on believing that no host writes a heartbeat.
const NO_HEARTBEAT_RECHECK: Duration = Duration::from_secs(60);
/// An item that expires does not keep a store from being the empty target of a copy.
const HEARTBEAT_LIFE: Duration = DAY.saturating_mul(3650);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Heartbeat {
    alive_at: Time,
    next_by: Time,
    /// Oldest first.
    outages: Vec<Outage>,
}

fn address() -> Address<Heartbeat> {
    keys::heartbeat().into()
}

impl Heartbeat {
    /// The outages, with one more from this beat until now.
    fn interrupted(self, now: Time) -> Vec<Outage> {
        let mut outages = self.outages;
        if outages.len() >= MAX_OUTAGES {
            // A run of quick restarts must not push out the long outage before it.
            let length = |index: &usize| outages[*index].until.since(outages[*index].from);
            outages.remove((0..MAX_OUTAGES / 2).min_by_key(length).unwrap_or_default());
        }
        outages.push(Outage { from: self.alive_at, until: now });
        outages
    }
}

/// The outages as they were last read, and the time before which there can be no new one.
#[derive(Default)]
pub(super) struct Uptime(Mutex<Option<(Arc<[Outage]>, Time)>>);

/// Notes that the server is up, and promises to say so again within `grace`.
pub async fn beat(service: &Service, grace: Duration) -> Result<()> {
    record(service, grace, false).await
}

/// A process's first [`beat`]. If no other can serve the store, it ends an outage, however short.
pub async fn first_beat(service: &Service, grace: Duration) -> Result<()> {
    record(service, grace, !service.store.is_shared()).await
}

async fn record(service: &Service, grace: Duration, was_down: bool) -> Result<()> {
    let heartbeat = service
        .transact(|tx| async move {
            let promise = tx.now + grace;
            let (outages, next_by) = match tx.read(&address()).await.skip_unreadable()?.flatten() {
                None => (Vec::new(), promise),
                Some(last) if was_down || last.next_by < tx.now => {
                    (last.interrupted(tx.now), promise)
                }
                // Another host of this store may have promised more.
                Some(last) => (last.outages, last.next_by.max(promise)),
            };
            let heartbeat = Heartbeat { alive_at: tx.now, next_by, outages };
            tx.put_until(&address(), &heartbeat, Some(tx.now + HEARTBEAT_LIFE))?;
            Ok(heartbeat)
        })
        .await?;
    *service.uptime.0.lock() = Some((heartbeat.outages.into(), heartbeat.next_by));
    Ok(())
}

impl Service {
    /// The outages up to now, oldest first. If the heartbeat is overdue, the last is still going on.
    pub(in crate::service) async fn outages(&self, now: Time) -> Result<Arc<[Outage]>> {
        if let Some((outages, _)) = self.uptime.0.lock().as_ref().filter(|(_, end)| now <= *end) {
            return Ok(outages.clone());
        }
        let (outages, end) = match self.fetch(&address()).await.skip_unreadable()?.flatten() {
            Some(last) if last.next_by < now => return Ok(last.interrupted(now).into()),
            Some(last) => (Arc::from(last.outages), last.next_by),
            None => (Arc::default(), now + NO_HEARTBEAT_RECHECK),
        };
        *self.uptime.0.lock() = Some((Arc::clone(&outages), end));
        Ok(outages)
    }
}
