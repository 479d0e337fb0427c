//! Getting an account, signing in to it, and changing its name or password.

use std::collections::BTreeMap;

use super::password::PasswordHash;
use super::{Account, Identity, Name, Password, Session, SignedIn, session, throttle};
use crate::json::Invalid;
use crate::service::transaction::Tx;
use crate::service::workers::{Caller, Source};
use crate::service::{AccountId, Error, Result, Service, keys};

/// A guest needs a name and a password. Anyone else needs the current password, and either or both.
pub struct CredentialChange {
    pub name: Option<Name>,
    pub password: Option<Password>,
    pub current_password: Option<Password>,
}

fn new_account(tx: &Tx<'_>, name: Name, password: Option<PasswordHash>) -> Account {
    Account {
        id: AccountId::fresh(tx.now),
        name,
        password,
        epoch: 0,
        seen_at: tx.now,
        totals: BTreeMap::new(),
    }
}

async fn claim_name(tx: &Tx<'_>, account: &Account) -> Result<()> {
    let name = account.name.folded();
    if name.is_reserved() {
        return Err(Error::NameTaken);
    }
    let guard = keys::name(&name);
    match tx.read(&guard).await? {
        Some(holder) if holder != account.id => Err(Error::NameTaken),
        _ => tx.put(&guard, &account.id),
    }
}

pub async fn sign_up_guest(service: &Service) -> Result<SignedIn> {
    service
        .transact(
            |tx| async move { session::begin(&tx, new_account(&tx, Name::for_guest(), None)) },
        )
        .await
}

pub async fn sign_up(
    service: &Service,
    name: &Name,
    password: Password,
    source: Source,
) -> Result<SignedIn> {
    password.check()?;
    let hash =
        &password.hash(&service.workers.turn(Caller { account: None, source }).await?).await?;
    service
        .transact(|tx| async move {
            let account = new_account(&tx, name.clone(), Some(hash.clone()));
            claim_name(&tx, &account).await?;
            session::begin(&tx, account)
        })
        .await
}

pub async fn sign_in(
    service: &Service,
    name: &Name,
    password: Password,
    source: Source,
) -> Result<SignedIn> {
    let turn = service.workers.turn(Caller { account: None, source }).await?;
    let found = match service.fetch(&keys::name(&name.folded())).await? {
        Some(id) => service.fetch(&keys::account(id)).await?,
        None => None,
    };
    let right = throttle::verify(service, &turn, (name, source), found.as_ref(), password).await?;
    let verified = &found.filter(|_| right).ok_or(Error::BadCredentials)?;
    drop(turn);
    service
        .transact(|tx| async move {
            // The password may have changed while it was being checked.
            let account = tx.read(&keys::account(verified.id)).await?;
            let account = account.filter(|account| account.password == verified.password);
            session::begin(&tx, account.ok_or(Error::BadCredentials)?)
        })
        .await
}

/// A new password ends all other sessions.
pub async fn change_credentials(
    service: &Service,
    session: &Session,
    change: CredentialChange,
) -> Result<Identity> {
    let CredentialChange { name, password, current_password } = change;
    let before = session.account();
    let missing = |what: &str| Err(Invalid(what.into()).into());
    let current_password = match (&before.password, current_password) {
        (None, _) if name.is_none() || password.is_none() => {
            return missing("a guest needs both name and password");
        }
        (None, _) => None,
        (Some(_), _) if name.is_none() && password.is_none() => {
            return missing("give a new name or password");
        }
        (Some(_), None) => {
            return missing("currentPassword is needed to change a name or password");
        }
        (Some(_), current) => current,
    };
    password.as_ref().map(Password::check).transpose()?;

    let turn = service.workers.turn(session.caller()).await?;
    if let Some(current) = current_password
        && !throttle::verify(service, &turn, (&before.name, session.source), Some(before), current)
            .await?
    {
        return Err(Error::WrongPassword);
    }
    let hash = match password {
        Some(password) => Some(password.hash(&turn).await?),
        None => None,
    };
    drop(turn);

    let (name, hash) = (&name, &hash);
    service
        .transact(|tx| async move {
            let mut account = session.confirm(&tx).await?;
            if account.password != before.password {
                return Err(Error::WrongPassword);
            }
            if let Some(name) = name {
                if account.password.is_some() {
                    tx.delete(&keys::name(&account.name.folded()));
                }
                account.name = name.clone();
                claim_name(&tx, &account).await?;
            }
            if let Some(hash) = hash {
                // A guest has no other session, and its requests in flight should not fail.
                account.epoch += u32::from(account.password.replace(hash.clone()).is_some());
            }
            let identity = account.identity();
            session.renew(&tx, account).await?;
            Ok(identity)
        })
        .await
}
