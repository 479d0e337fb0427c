//! Deleting an account. One commit makes it take effect; the rest is cleared in batches that can
//! stop anywhere and be run again.

use std::num::NonZeroUsize;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};

use super::session::RENEWAL;
use super::{Account, Session};
use crate::games::Kind;
use crate::service::keys::{self, Holding};
use crate::service::transaction::Tx;
use crate::service::{AccountId, Result, Service, decode, hosted};
use crate::store::Range;

/// How long the request itself spends on clearing up. Upkeep does what is left.
const CLEARING_TIME: Duration = Duration::from_secs(10);
const BATCH: NonZeroUsize = NonZeroUsize::new(25).unwrap();

/// The note that an account is gone and its belongings are not.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::service) struct Removal {
    account: AccountId,
    /// Whether to remove every game that has no account left in it, and not just solo games.
    thorough: bool,
}

pub async fn delete(service: &Service, session: &Session) -> Result<()> {
    let removal = service
        .transact(|tx| async move {
            session.end(&tx);
            remove(&tx, &session.confirm(&tx).await?, false).await
        })
        .await?;
    if let Ok(Err(error)) = tokio::time::timeout(CLEARING_TIME, clear(service, removal)).await {
        tracing::warn!(%error, "a deleted account's games are left to upkeep");
    }
    Ok(())
}

/// Deletes the account if it is a guest that has made no request for this long.
pub(in crate::service) async fn remove_if_idle(
    service: &Service,
    found: &Account,
    idle: Duration,
) -> Result<()> {
    let is_idle = |account: &Account| {
        account.password.is_none() && service.clock.now().since(account.seen_at) >= idle + RENEWAL
    };
    if !is_idle(found) {
        return Ok(());
    }
    let removal = service.transact(|tx| async move {
        match tx.read(&keys::account(found.id)).await?.filter(is_idle) {
            Some(account) => remove(&tx, &account, true).await.map(Some),
            None => Ok(None),
        }
    });
    match removal.await? {
        Some(removal) => clear(service, removal).await,
        None => Ok(()),
    }
}

/// Goes on with every removal that was cut short.
pub(in crate::service) async fn finish_removals(service: &Service) -> Result<()> {
    for item in service.fetch_range(keys::removals()).await? {
        clear(service, decode(&item.value)?).await?;
    }
    Ok(())
}

async fn remove(tx: &Tx<'_>, account: &Account, thorough: bool) -> Result<Removal> {
    tx.delete(&keys::account(account.id));
    if account.password.is_some() {
        tx.delete(&keys::name(&account.name.folded()));
    }
    for board in Kind::rankings() {
        tx.remove_score(board, &account.id.to_string()).await?;
    }
    let removal = Removal { account: account.id, thorough };
    tx.put(&keys::removal(account.id), &removal)?;
    Ok(removal)
}

async fn clear(service: &Service, removal: Removal) -> Result<()> {
    // Running games come first, since opponents are waiting on them.
    for range in [keys::open_games(removal.account), keys::holdings(removal.account)] {
        loop {
            let items = service.fetch_range(Range { limit: BATCH, ..range.clone() }).await?;
            if items.is_empty() {
                break;
            }
            try_join_all(
                items.iter().map(|item| release(service, keys::holding(&item.key), removal)),
            )
            .await?;
            service.delete_all(items.into_iter().map(|item| item.key).collect::<Vec<_>>()).await?;
        }
    }
    service.delete_all([keys::removal(removal.account).key().clone()]).await
}

async fn release(service: &Service, holding: Option<Holding>, removal: Removal) -> Result<()> {
    match holding {
        Some(Holding::Game(id)) => hosted::release(service, id, removal.thorough).await,
        Some(Holding::ClassicMinesweeper(id)) => {
            service.delete_all([keys::minesweeper_game(id).key().clone()]).await
        }
        None => Ok(()),
    }
}
