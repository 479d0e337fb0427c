//! Getting an account, signing in to it, and changing its name or password.

use std::collections::{BTreeMap, BTreeSet};

use super::name_guards::{claim_name, owner_of, release_name};
use super::password::PasswordHash;
use super::{Account, Identity, Name, Password, Session, SignedIn, session, throttle};
use crate::json::Invalid;
use crate::service::core::{AccountId, Caller, Error, Result, Service, Source, Tx};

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
        bot: false,
        epoch: 0,
        seen_at: tx.now,
        totals: BTreeMap::new(),
        ratings: BTreeMap::new(),
        leaderboards: BTreeSet::new(),
        matches: 0,
        fast_tournament_game: None,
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
    bot: bool,
    source: Source,
) -> Result<SignedIn> {
    name.check()?;
    password.check()?;
    let hash =
        &password.hash(&service.workers.permit(Caller { account: None, source }).await?).await?;
    service
        .transact(|tx| async move {
            let account = Account { bot, ..new_account(&tx, name.clone(), Some(hash.clone())) };
            claim_name(&tx, account.id, name).await?;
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
    let permit = service.workers.permit(Caller { account: None, source }).await?;
    let found = service.transact(|tx| async move { owner_of(&tx, name).await }).await?;
    let right =
        throttle::verify(service, &permit, (name, source), found.as_ref(), password).await?;
    let verified = &found.filter(|_| right).ok_or(Error::BadCredentials)?;
    drop(permit);
    service
        .transact(|tx| async move {
            // The password may have changed while it was being checked.
            let account = tx.read(&Account::address(verified.id)).await?;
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
    name.as_ref().filter(|name| **name != before.name).map(Name::check).transpose()?;
    password.as_ref().map(Password::check).transpose()?;

    let permit = service.workers.permit(session.caller()).await?;
    if let Some(current) = current_password
        && !throttle::verify(
            service,
            &permit,
            (&before.name, session.source),
            Some(before),
            current,
        )
        .await?
    {
        return Err(Error::WrongPassword);
    }
    let hash = match password {
        Some(password) => Some(password.hash(&permit).await?),
        None => None,
    };
    drop(permit);

    let (name, hash) = (&name, &hash);
    service
        .transact(|tx| async move {
            let mut account = session.confirm(&tx).await?;
            if account.password != before.password {
                return Err(Error::WrongPassword);
            }
            if let Some(name) = name {
                // An account keeps its name, in any case, even if an older one looks the same.
                let is_own = account.password.is_some() && account.name.folded() == name.folded();
                if !(is_own && account.name.skeletons() == name.skeletons()) {
                    release_name(&tx, &account).await?;
                    claim_name(&tx, account.id, name).await?;
                }
                account.name = name.clone();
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
