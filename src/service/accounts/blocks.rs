//! The accounts from which an account takes no invitations.

use futures_util::future::try_join_all;

use super::{Identity, Session};
use crate::json::Invalid;
use crate::service::core::{
    AccountId, Address, Error, Growth, Result, Service, SkipUnreadable, Tx, keys,
};

const MAX_BLOCKS: usize = 100;

fn address(account: AccountId) -> Address<Vec<AccountId>> {
    keys::blocks(account).into()
}

async fn read(tx: &Tx<'_>, account: AccountId) -> Result<Vec<AccountId>> {
    Ok(tx.read(&address(account)).await.skip_unreadable()?.flatten().unwrap_or_default())
}

/// The commit depends on this, so an invitation cannot slip past a block that is being made.
pub(in crate::service) async fn has_blocked(
    tx: &Tx<'_>,
    account: AccountId,
    other: AccountId,
) -> Result<bool> {
    Ok(read(tx, account).await?.contains(&other))
}

pub(in crate::service) async fn add_block(
    service: &Service,
    session: &Session,
    other: AccountId,
) -> Result<()> {
    if other == session.id() {
        return Err(Invalid("you cannot block yourself".into()).into());
    }
    super::find_by_id(service, other).await?;
    let adding = service.transact(|tx| async move {
        tx.admit(Growth::More(keys::blocks(session.id()))).await?;
        session.confirm(&tx).await?;
        let mut blocked = read(&tx, session.id()).await?;
        if blocked.contains(&other) {
            return Ok(());
        }
        if blocked.len() >= MAX_BLOCKS {
            // Deleted accounts are not listed, so their places could not be freed by hand.
            blocked =
                identities(service, &blocked).await?.iter().map(|account| account.id).collect();
        }
        if blocked.len() >= MAX_BLOCKS {
            return Err(Error::TooManyBlocks(MAX_BLOCKS));
        }
        blocked.insert(0, other);
        tx.put(&address(session.id()), &blocked)
    });
    adding.await
}

pub async fn unblock(service: &Service, session: &Session, other: AccountId) -> Result<()> {
    let removing = service.transact(|tx| async move {
        let mut blocked = read(&tx, session.id()).await?;
        match blocked.iter().position(|id| *id == other) {
            Some(index) => blocked.remove(index),
            None => return Ok(()),
        };
        tx.put(&address(session.id()), &blocked)
    });
    removing.await
}

/// The latest first.
pub async fn blocked(service: &Service, session: &Session) -> Result<Vec<Identity>> {
    let ids = service.transact(|tx| async move { read(&tx, session.id()).await }).await?;
    identities(service, &ids).await
}

async fn identities(service: &Service, ids: &[AccountId]) -> Result<Vec<Identity>> {
    let fetch = async |id: &AccountId| Identity::fetch(service, *id).await.skip_unreadable();
    Ok(try_join_all(ids.iter().map(fetch)).await?.into_iter().flatten().flatten().collect())
}
