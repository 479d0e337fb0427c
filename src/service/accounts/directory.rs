//! Every account in the order of its name, for an operator to search.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;

use super::{Account, Name};
use crate::service::core::{AccountId, Listing, Result, Service, SkipUnreadable, Tx, decode, keys};
use crate::store::{Key, Range};

fn key(account: &Account) -> Key {
    keys::directory_entry(&account.name.folded(), account.id)
}

pub(super) async fn is_listed(tx: &Tx<'_>, account: &Account) -> Result<bool> {
    Ok(tx.read::<AccountId>(&key(account).into()).await.skip_unreadable()?.flatten().is_some())
}

pub(super) fn list(tx: &Tx<'_>, account: &Account) -> Result<()> {
    tx.put(&key(account).into(), &account.id)
}

pub(super) fn unlist(tx: &Tx<'_>, account: &Account) {
    tx.delete(&key(account));
}

/// The accounts whose names begin so, or the one with this id. `after` is the `next` of a page.
pub async fn search(
    service: &Service,
    typed: &str,
    after: Option<String>,
    limit: NonZeroUsize,
) -> Result<Listing<Account, String>> {
    let read = async |id| service.fetch(&Account::address(id)).await.skip_unreadable();
    if let Ok(id) = typed.trim().parse::<AccountId>() {
        return Ok(Listing { items: Vec::from_iter(read(id).await?.flatten()), next: None });
    }
    let start = if typed.trim().is_empty() { String::new() } else { Name::new(typed)?.folded() };
    let fetch = |shard: Range| {
        let after = after.clone().filter(|after| after.starts_with(&shard.prefix));
        service.fetch_range(Range { after, limit: limit.saturating_add(1), ..shard })
    };
    let mut items = try_join_all(keys::directory(&start).map(fetch)).await?.concat();
    items.sort_unstable_by(|a, b| a.key.sk.cmp(&b.key.sk));
    let (page, rest) = items.split_at(items.len().min(limit.get()));
    let ids = page.iter().filter_map(|item| decode(&item.key, &item.value).ok());
    Ok(Listing {
        items: try_join_all(ids.map(read)).await?.into_iter().flatten().flatten().collect(),
        next: page.last().filter(|_| !rest.is_empty()).map(|last| last.key.sk.clone()),
    })
}
