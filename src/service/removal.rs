//! Deleting an account. One commit makes it take effect; the rest is cleared in batches that can
//! stop anywhere and be run again.

use std::num::NonZeroUsize;
use std::time::Duration;

use futures_util::future::try_join_all;

use super::accounts::{Account, Removal, Session};
use super::core::keys::{self, Subject};
use super::core::{AccountId, Result, Service, Tx};
use super::{matches, tournaments};
use crate::store::{Key, Range};

/// How long the request itself spends on clearing up. Upkeep does what is left.
const CLEARING_TIME: Duration = Duration::from_secs(10);
const BATCH: NonZeroUsize = NonZeroUsize::new(25).unwrap();
/// As many as fit a commit, with room to spare.
pub(super) const SCORES_A_COMMIT: usize = 40;

pub async fn delete_account(service: &Service, session: &Session) -> Result<()> {
    let removal = service
        .transact(|tx| async move {
            session.end(&tx);
            remove(&tx, &session.confirm(&tx).await?).await
        })
        .await?;
    try_now(clear(service, session.id(), removal)).await;
    Ok(())
}

/// Does as much of an account's work as a request has time for.
pub(super) async fn try_now(work: impl Future<Output = Result<()>>) {
    if let Ok(Err(error)) = tokio::time::timeout(CLEARING_TIME, work).await {
        tracing::warn!(%error, "the rest of a change to an account is left to upkeep");
    }
}

/// Deletes the account if it is a guest that has made no request for this long.
pub(super) async fn remove_if_idle(
    service: &Service,
    found: &Account,
    idle: Duration,
) -> Result<()> {
    let is_idle = |account: &Account| account.is_idle_guest(service.clock.now(), idle);
    if !is_idle(found) {
        return Ok(());
    }
    let removal = service.transact(|tx| async move {
        match tx.read(&Account::address(found.id)).await?.filter(is_idle) {
            Some(account) => remove(&tx, &account).await.map(Some),
            None => Ok(None),
        }
    });
    match removal.await? {
        Some(removal) => clear(service, found.id, removal).await,
        None => Ok(()),
    }
}

pub(super) async fn remove(tx: &Tx<'_>, account: &Account) -> Result<Removal> {
    account.close(tx).await?;
    let mut leaderboards = Vec::from_iter(account.leaderboards.clone());
    let later = leaderboards.split_off(leaderboards.len().min(SCORES_A_COMMIT));
    remove_scores(tx, account.id, &leaderboards).await?;
    let removal = Removal { leaderboards: later, ratings: account.ratings.clone() };
    tx.put(&Removal::address(account.id), &removal)?;
    Ok(removal)
}

async fn remove_scores(tx: &Tx<'_>, account: AccountId, leaderboards: &[String]) -> Result<()> {
    for board in leaderboards {
        tx.remove_score(board, &account.to_string()).await?;
    }
    Ok(())
}

pub(super) async fn clear(service: &Service, account: AccountId, removal: Removal) -> Result<()> {
    for boards in removal.leaderboards.chunks(SCORES_A_COMMIT) {
        service.transact(|tx| async move { remove_scores(&tx, account, boards).await }).await?;
    }
    // Running games come first, since opponents are waiting on them.
    for range in [keys::open_games(account), keys::account_partition(account)] {
        loop {
            let items = service.fetch_range(Range { limit: BATCH, ..range.clone() }).await?;
            let keys: Vec<_> = items.into_iter().map(|item| item.key).collect();
            if keys.is_empty() {
                break;
            }
            try_join_all(keys.iter().map(|key| release(service, account, key))).await?;
            service.delete_all(&keys).await?;
        }
    }
    service.delete_all(&[keys::removal(account)]).await
}

/// Deals with what an item of a deleted account points to.
async fn release(service: &Service, account: AccountId, key: &Key) -> Result<()> {
    match keys::subject(key) {
        Some(Subject::GamePointer(id)) => matches::release(service, id).await,
        Some(Subject::TournamentPointer(id)) => tournaments::release(service, id, account).await,
        Some(Subject::MinesweeperPointer(id)) => {
            service.delete_all(&[keys::minesweeper_game(id)]).await
        }
        _ => Ok(()),
    }
}
