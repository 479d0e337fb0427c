//! The users of the operator's own app, who sign in with no password.

use super::name_guards::is_free;
use super::{Account, Name, SignedIn, session};
use crate::json::Invalid;
use crate::service::core::{AccountId, Address, Error, Result, Service, Tx, keys};

const MAX_SUBJECT_BYTES: usize = 255;

fn address(subject: &str) -> Address<AccountId> {
    keys::subject_guard(subject).into()
}

async fn owner_of(tx: &Tx<'_>, subject: &str) -> Result<Option<Account>> {
    match tx.read(&address(subject)).await? {
        Some(id) => tx.read(&Account::address(id)).await,
        None => Ok(None),
    }
}

pub async fn find_subject(service: &Service, subject: &str) -> Result<Option<Account>> {
    service.transact(|tx| async move { owner_of(&tx, subject).await }).await
}

/// A session for the subject's account. If it has none, one is made, with a name like `wish`.
pub async fn sign_in_subject(service: &Service, subject: &str, wish: &str) -> Result<SignedIn> {
    Invalid::unless_within("subject's length in bytes", subject.len(), 1..=MAX_SUBJECT_BYTES)?;
    let signing_in = service.transact(|tx| async move {
        if let Some(account) = owner_of(&tx, subject).await? {
            return session::begin(&tx, account);
        }
        for name in Name::like(wish) {
            if is_free(&tx, &name).await? {
                let account =
                    Account { subject: Some(subject.into()), ..Account::new(tx.now, name) };
                tx.put(&address(subject), &account.id)?;
                return account.open(&tx).await;
            }
        }
        Err(Error::Busy)
    });
    signing_in.await
}

pub(super) fn release(tx: &Tx<'_>, account: &Account) {
    account.subject.iter().for_each(|subject| tx.delete(address(subject).key()));
}
