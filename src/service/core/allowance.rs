//! Limiting how much one address can add to the store.
//!
//! Each commit is charged to the address of its request, and what an address has used drains away
//! with time. A use case asks before it makes anything, and never at its commit, since a refusal that
//! depended on a move's size would tell what the move had found.
//!
//! Each instance keeps its own count, and adds it to the store's now and then. So no move waits for it.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};

use super::{Address, Error, Result, Service, SkipUnreadable, Source, keys};
use crate::json::Invalid;
use crate::store::Key;
use crate::time::{DAY, Time, millis};

const MEGABYTE: u64 = 1_000_000;
/// How many allowances drain away in a day.
const REFILLS_A_DAY: u64 = 10;
/// No one game can take more than this part of what is left of the reserve.
const SHARES: u64 = 32;
/// An instance tells the store when it has counted this part of the allowance.
const UNSHARED_PART: u64 = 400;
/// Passing the limit costs this part more, so that refusals last, and do not come and go each second.
const PENALTY_PART: u64 = 100;
const ADDRESSES_KEPT: usize = 50_000;

tokio::task_local! {
    static PAYER: Option<Source>;
}

/// The bytes that one address may add at once, if there is a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance(Option<NonZeroU64>);

impl Default for Allowance {
    fn default() -> Self {
        Self(NonZeroU64::new(100 * MEGABYTE))
    }
}

impl FromStr for Allowance {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let text = text.to_ascii_lowercase();
        let megabytes = text.trim_end_matches("mb").trim().parse::<u32>().ok();
        match megabytes.and_then(|count| NonZeroU64::new(u64::from(count) * MEGABYTE)) {
            None if text != "unlimited" => Err("give a whole number of MB from 1, or unlimited"),
            bytes => Ok(Self(bytes)),
        }
    }
}

/// What a request is about to add.
pub(in crate::service) enum Growth {
    New,
    /// So many bytes that will be written later, on nobody's allowance. They are paid for now.
    Prepaid(u64),
    /// More of what has begun, under this key. It may draw on a reserve beyond the allowance.
    More(Key),
    /// The same, but no clock runs and nobody waits, so it leaves most of the reserve to others.
    Solo(Key),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Usage {
    bytes: u64,
    at: Time,
}

impl Usage {
    fn drained(self, allowance: u64, now: Time) -> Self {
        let rate = (allowance * REFILLS_A_DAY) as f64 / millis(DAY) as f64;
        match (millis(now.since(self.at)) as f64 * rate) as u64 {
            0 => self,
            gone => Self { bytes: self.bytes.saturating_sub(gone), at: now },
        }
    }
}

fn time_to_drain(bytes: u64, allowance: u64) -> Duration {
    DAY.mul_f64(bytes as f64 / (allowance * REFILLS_A_DAY) as f64)
}

/// One address, as this instance knows it.
struct Ledger {
    usage: Usage,
    /// The part of it that the store has not been told of.
    unshared: u64,
    has_read_store: bool,
    /// What each game has drawn from the reserve.
    drawn: HashMap<Key, u64>,
}

pub(super) struct Ledgers(Cache<Source, Arc<Mutex<Ledger>>>);

impl Default for Ledgers {
    fn default() -> Self {
        Self(Cache::new(ADDRESSES_KEPT))
    }
}

/// About how much room an item takes in SQLite, which spills a long row into whole pages, and
/// repeats the key of one that expires in an index.
pub(super) fn footprint(key: &Key, value: &str, expires: bool) -> u64 {
    row_footprint((key.pk.len() + key.sk.len()) * (1 + usize::from(expires)) + value.len() + 24)
}

pub(in crate::service) fn row_footprint(row: usize) -> u64 {
    (if row > 1000 { row.next_multiple_of(4096) + 500 } else { row * 6 / 5 }) as u64
}

/// Keeps the current request's payer for work that is spawned.
pub(in crate::service) fn keep_payer<F: Future>(work: F) -> impl Future<Output = F::Output> {
    PAYER.scope(PAYER.try_get().ok().flatten(), work)
}

fn address(source: Source) -> Address<Usage> {
    keys::usage(source).into()
}

impl Service {
    /// Does a request's work, and charges what it adds to the store to this address, if there is one.
    pub async fn charge_to<T>(&self, payer: Option<Source>, work: impl Future<Output = T>) -> T {
        let output = PAYER.scope(payer, work).await;
        if let Some((source, allowance)) = payer.zip(self.host.allowance.0)
            && let Some(ledger) = self.ledgers.0.get(&source)
            && ledger.lock().unshared >= allowance.get() / UNSHARED_PART
        {
            Box::pin(self.share(source, &ledger, allowance.get())).await;
        }
        output
    }

    fn payer(&self) -> Option<(Source, Arc<Mutex<Ledger>>, u64)> {
        let (source, allowance) = PAYER.try_get().ok().flatten().zip(self.host.allowance.0)?;
        let (usage, drawn) = (Usage { bytes: 0, at: self.clock.now() }, HashMap::new());
        let new = || {
            Ok::<_, ()>(Arc::new(Mutex::new(Ledger {
                usage,
                unshared: 0,
                has_read_store: false,
                drawn,
            })))
        };
        Some((source, self.ledgers.0.get_or_insert_with(&source, new).ok()?, allowance.get()))
    }

    /// Refuses a request whose address has no room left for this.
    pub(super) async fn admit(&self, growth: &Growth) -> Result<()> {
        let Some((source, ledger, allowance)) = self.payer() else { return Ok(()) };
        if !ledger.lock().has_read_store {
            let stored = Box::pin(self.fetch(&address(source))).await.skip_unreadable()?;
            ledger.lock().learn(stored.flatten());
        }
        let mut ledger = ledger.lock();
        ledger.drain(allowance, self.clock.now());
        let drawn = |key| SHARES * ledger.drawn.get(key).unwrap_or(&0);
        let limit = match growth {
            Growth::New => allowance,
            Growth::Prepaid(bytes) => allowance.checked_sub(*bytes).filter(|room| *room > 0).ok_or_else(|| {
                let [needed, most] = [*bytes, allowance].map(|bytes| bytes.div_ceil(MEGABYTE));
                Invalid(format!("this would add {needed} MB to the server, and one address may add {most} MB at once"))
            })?,
            Growth::More(key) => allowance + allowance.saturating_sub(drawn(key)),
            Growth::Solo(key) => allowance + (allowance / 4).saturating_sub(drawn(key)),
        };
        match ledger.usage.bytes.checked_sub(limit) {
            Some(excess) => {
                Err(Error::OverAllowance { wait: time_to_drain(excess + 1, allowance) })
            }
            None => Ok(()),
        }
    }

    /// Adds to what the current request's address has used, or with a negative number takes back.
    pub(super) fn charge(&self, bytes: i64, growth: Option<&Growth>) {
        let Some((_, ledger, allowance)) = self.payer() else { return };
        let mut ledger = ledger.lock();
        ledger.drain(allowance, self.clock.now());
        let Ledger { usage, unshared, drawn, .. } = &mut *ledger;
        let was_over = usage.bytes >= allowance;
        if let (Some(Growth::More(key) | Growth::Solo(key)), true) = (growth, was_over) {
            let own = drawn.entry(key.clone()).or_default();
            *own = own.saturating_add_signed(bytes);
        }
        let passes = !was_over && usage.bytes.saturating_add_signed(bytes) >= allowance;
        let bytes = bytes + if passes { (allowance / PENALTY_PART).cast_signed() } else { 0 };
        usage.bytes = usage.bytes.saturating_add_signed(bytes);
        *unshared = unshared.saturating_add_signed(bytes);
    }

    /// Adds this instance's count to the store's, and learns the others'.
    async fn share(&self, source: Source, ledger: &Mutex<Ledger>, allowance: u64) {
        let (address, bytes) = (&address(source), std::mem::take(&mut ledger.lock().unshared));
        let adding = self.transact(|tx| async move {
            let stored = tx.read(address).await.skip_unreadable()?.flatten();
            let before = stored.map_or(0, |usage| usage.drained(allowance, tx.now).bytes);
            let usage = Usage { bytes: before + bytes, at: tx.now };
            let gone_at = tx.now + time_to_drain(usage.bytes, allowance);
            tx.put_until(address, &usage, Some(gone_at)).map(|()| usage)
        });
        match adding.await {
            Ok(usage) => ledger.lock().learn(Some(usage)),
            Err(_) => ledger.lock().unshared += bytes,
        }
    }
}

impl Ledger {
    fn learn(&mut self, stored: Option<Usage>) {
        self.has_read_store = true;
        if let Some(Usage { bytes, at }) = stored {
            self.usage = Usage { bytes: bytes + self.unshared, at };
        }
    }

    fn drain(&mut self, allowance: u64, now: Time) {
        self.usage = self.usage.drained(allowance, now);
        self.unshared = self.unshared.min(self.usage.bytes);
        if self.usage.bytes < allowance {
            self.drawn = HashMap::new();
        }
    }
}
