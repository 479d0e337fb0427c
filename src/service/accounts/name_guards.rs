//! Holding a name, and all that look like it, against other accounts.

use super::{Account, Name, directory};
use crate::service::core::{AccountId, Address, Error, Result, Service, SkipUnreadable, Tx, keys};

fn owner_address(name: &Name) -> Address<AccountId> {
    keys::name(&name.folded()).into()
}

/// Each holds a list, since stored format 1 let several accounts have names that look alike.
fn lookalike_addresses(name: &Name) -> Vec<Address<Vec<AccountId>>> {
    name.skeletons().iter().map(|skeleton| keys::lookalike(skeleton).into()).collect()
}

/// The account that signs in with this name.
pub(super) async fn owner_of(tx: &Tx<'_>, name: &Name) -> Result<Option<Account>> {
    match tx.read(&owner_address(name)).await? {
        Some(id) => tx.read(&Account::address(id)).await,
        None => Ok(None),
    }
}

/// The account that has this id, or that signs in with this name. An id is too long to be a name.
pub async fn find(service: &Service, name_or_id: &str) -> Result<Account> {
    let typed = name_or_id.trim();
    let found = match (&Name::new(typed), typed.parse()) {
        (Ok(name), _) => service.transact(|tx| async move { owner_of(&tx, name).await }).await?,
        (Err(_), Ok(id)) => service.fetch(&Account::address(id)).await?,
        (Err(_), Err(_)) => None,
    };
    found.ok_or_else(|| Error::UnknownPlayer(format!("name or id `{typed}`")))
}

pub async fn find_by_id(service: &Service, id: AccountId) -> Result<Account> {
    let found = service.fetch(&Account::address(id)).await?;
    found.ok_or_else(|| Error::UnknownPlayer(format!("id `{id}`")))
}

pub(super) async fn is_free(tx: &Tx<'_>, name: &Name) -> Result<bool> {
    if name.is_reserved() || tx.read(&owner_address(name)).await?.is_some() {
        return Ok(false);
    }
    for address in lookalike_addresses(name) {
        if tx.read(&address).await?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Lists an account under its name, and holds that unless it is a guest.
pub(super) async fn claim_name(tx: &Tx<'_>, account: &Account) -> Result<()> {
    directory::list(tx, account)?;
    if account.is_guest() {
        return Ok(());
    }
    if !is_free(tx, &account.name).await? {
        return Err(Error::NameTaken);
    }
    guard_lookalikes(tx, account).await?;
    tx.put(&owner_address(&account.name), &account.id)
}

/// Undoes [`claim_name`].
pub(super) async fn release_name(tx: &Tx<'_>, account: &Account) -> Result<()> {
    directory::unlist(tx, account);
    if account.is_guest() {
        return Ok(());
    }
    tx.delete(owner_address(&account.name).key());
    for address in lookalike_addresses(&account.name) {
        let mut holders = tx.read(&address).await.skip_unreadable()?.flatten().unwrap_or_default();
        holders.retain(|holder| *holder != account.id);
        if holders.is_empty() { tx.delete(address.key()) } else { tx.put(&address, &holders)? }
    }
    Ok(())
}

/// Makes an account hold the look-alikes of its name, whoever else does.
pub(super) async fn guard_lookalikes(tx: &Tx<'_>, account: &Account) -> Result<()> {
    for address in lookalike_addresses(&account.name).iter().filter(|_| !account.is_guest()) {
        let mut holders = tx.read(address).await?.unwrap_or_default();
        if !holders.contains(&account.id) {
            holders.push(account.id);
            tx.put(address, &holders)?;
        }
    }
    Ok(())
}
