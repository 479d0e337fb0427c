//! Getting an account, signing in to it, and changing its name or password.

use super::name_guards::{claim_name, owner_of, release_name};
use super::password::PasswordHash;
use super::throttle::{self, Counts, Guesser};
use super::{Account, Identity, Name, Password, Session, SignedIn, session};
use crate::json::Invalid;
use crate::service::core::{Caller, Error, Result, Service, Source, Tx};

const GUEST_NEEDS_BOTH: &str = "a guest needs both name and password";

/// A guest needs a name and a password. Anyone else needs the current password, and either or both.
pub struct CredentialChange {
    pub name: Option<Name>,
    pub password: Option<Password>,
    pub current_password: Option<Password>,
}

pub async fn sign_up_guest(service: &Service) -> Result<SignedIn> {
    service
        .transact(|tx| async move { Account::new(tx.now, Name::for_guest()).open(&tx).await })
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
            let password = Some(hash.clone());
            Account { bot, password, ..Account::new(tx.now, name.clone()) }.open(&tx).await
        })
        .await
}

pub async fn sign_in(
    service: &Service,
    name: &Name,
    password: Password,
    guesser: Guesser,
) -> Result<SignedIn> {
    let permit = service.workers.permit(Caller { account: None, source: guesser.source }).await?;
    let counts = Counts::of_sign_in(name, guesser);
    let found = service.transact(|tx| async move { owner_of(&tx, name).await }).await?;
    let right = throttle::verify(service, &permit, &counts, found.as_ref(), password).await?;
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
        (None, _) if !before.is_guest() => return Err(Error::ManagedAccount),
        (None, _) if name.is_none() || password.is_none() => {
            return missing(GUEST_NEEDS_BOTH);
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

    let permit = service.workers.permit(session.caller()).await?;
    if let Some(current) = current_password
        && !throttle::verify(service, &permit, &Counts::of_session(session), Some(before), current)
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
            set_credentials(&tx, &mut account, name.as_ref(), hash.as_ref()).await?;
            // A guest has no other session, and its requests in flight should not fail.
            if hash.is_some() && !before.is_guest() {
                account.end_sessions(&tx);
            }
            let identity = account.identity();
            session.renew(&tx, account).await?;
            Ok(identity)
        })
        .await
}

/// Changes an account that is about to be stored, and the items that go with its name.
pub(in crate::service) async fn set_credentials(
    tx: &Tx<'_>,
    account: &mut Account,
    name: Option<&Name>,
    password: Option<&PasswordHash>,
) -> Result<()> {
    if account.is_guest() && name.is_some() != password.is_some() {
        return Err(Invalid(GUEST_NEEDS_BOTH.into()).into());
    }
    let before = account.clone();
    account.password = password.cloned().or(before.password.clone());
    let Some(name) = name else { return Ok(()) };
    Some(name).filter(|name| **name != before.name).map(Name::check).transpose()?;
    account.name = name.clone();
    // An account keeps its name, in any case, even if an older one looks the same.
    let is_own = !before.is_guest() && before.name.folded() == name.folded();
    if is_own && before.name.skeletons() == name.skeletons() {
        return Ok(());
    }
    release_name(tx, &before).await?;
    claim_name(tx, account).await
}
