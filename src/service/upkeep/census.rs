//! Counting what the store holds, by reading all of it.
//!
//! Counters would be items that every game writes. So nothing is counted until an operator asks, and
//! a large store is counted over several requests, or by upkeep.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};
use utoipa::ToSchema;

use super::scan::PAUSE_WHEN_SHARED;
use crate::service::accounts::Account;
use crate::service::core::keys::{self, Subject};
use crate::service::core::{Address, Result, Service, SkipUnreadable, decode};
use crate::service::matches;
use crate::store::{Item, Key};
use crate::time::{DAY, Time};

/// How long a request counts for.
const PATIENCE: Duration = Duration::from_secs(2);
/// About a millisecond's work.
const ITEMS_A_TURN: usize = 256;

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    /// With guests, bots and those that are banned.
    accounts: u64,
    guests: u64,
    bots: u64,
    banned: u64,
    /// The accounts that have been used in the last week, give or take a day.
    active_this_week: u64,
    /// Those of the native API.
    games: u64,
    unfinished_games: u64,
    games_by_kind: BTreeMap<String, u64>,
    /// Those of noughts, deathmatch and the minesweeper protocol.
    classic_games: u64,
    tournaments: u64,
    /// Of all keys and values. The store takes somewhat more.
    bytes: u64,
}

/// Counts, and when the counting began.
#[derive(Clone, Serialize, Deserialize)]
pub struct Census {
    pub counts: Counts,
    pub at: Time,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Censuses {
    pub latest: Option<Census>,
    pub under_way: Option<Census>,
    /// How far that one has got.
    after: Option<(String, String)>,
}

fn address() -> Address<Censuses> {
    keys::scan_progress("census").into()
}

async fn read(service: &Service) -> Result<Censuses> {
    Ok(service.fetch(&address()).await.skip_unreadable()?.flatten().unwrap_or_default())
}

/// Goes on with the census that is under way, or begins one, for a short while.
pub async fn count(service: &Service) -> Result<Censuses> {
    let (mut state, give_up) = (read(service).await?, Instant::now() + PATIENCE);
    loop {
        count_page(service, &mut state).await?;
        // On a shared store, players need most of its reads.
        if state.under_way.is_none() || Instant::now() >= give_up || service.store.is_shared() {
            return service.put(&address(), &state).await.map(|()| state);
        }
    }
}

/// Finishes a census that a request has begun.
pub(super) async fn finish(service: &Service) -> Result<()> {
    while read(service).await?.under_way.is_some() {
        count(service).await?;
        if service.store.is_shared() {
            sleep(PAUSE_WHEN_SHARED).await;
        }
    }
    Ok(())
}

async fn count_page(service: &Service, state: &mut Censuses) -> Result<()> {
    let (after, now) = (state.after.take().map(|(pk, sk)| Key { pk, sk }), service.clock.now());
    let census =
        state.under_way.get_or_insert_with(|| Census { counts: Counts::default(), at: now });
    let page = service.store.scan(after.as_ref()).await?;
    for items in page.items.chunks(ITEMS_A_TURN) {
        service.pacer.turn("census".into()).await;
        items.iter().for_each(|item| census.counts.add(item, now));
    }
    state.after = page.next.map(|Key { pk, sk }| (pk, sk));
    if state.after.is_none() {
        state.latest = state.under_way.take();
    }
    Ok(())
}

impl Counts {
    fn add(&mut self, Item { key, value, .. }: &Item, now: Time) {
        self.bytes += (key.pk.len() + key.sk.len() + value.len()) as u64;
        match keys::subject(key) {
            Some(Subject::Account) => {
                let Ok(account) = decode::<Account>(key, value) else { return };
                self.accounts += 1;
                self.guests += u64::from(account.is_guest());
                self.bots += u64::from(account.is_bot());
                self.banned += u64::from(account.is_banned());
                self.active_this_week += u64::from(now.since(account.seen_at()) < DAY * 7);
            }
            Some(Subject::Game(_)) => {
                let Ok((kind, is_finished)) = matches::classify(key, value) else { return };
                self.games += 1;
                self.unfinished_games += u64::from(!is_finished);
                *self.games_by_kind.entry(kind).or_default() += 1;
            }
            Some(Subject::NoughtsGame | Subject::DeathmatchGame | Subject::MinesweeperGame(_)) => {
                self.classic_games += 1;
            }
            Some(Subject::Tournament) => self.tournaments += 1,
            _ => {}
        }
    }
}
