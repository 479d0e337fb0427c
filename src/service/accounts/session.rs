//! Sessions. A token is stored only as its digest.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Account, Identity};
use crate::service::keys::{self, Address};
use crate::service::transaction::Tx;
use crate::service::workers::{Caller, Source};
use crate::service::{AccountId, Error, Result, Service};
use crate::time::{DAY, Time};

const IDLE_LIMIT: Duration = DAY.saturating_mul(90);
/// Renewing more often would turn every read into a write.
pub(super) const RENEWAL: Duration = DAY;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::service) struct SessionRecord {
    account: AccountId,
    epoch: u32,
    renewed_at: Time,
}

/// Proof that a request came with a live token. Only [`authenticate`] makes one.
pub struct Session {
    account: Account,
    address: Address<SessionRecord>,
    pub(super) source: Source,
}

/// A new session. This is the only time that its token is known.
pub struct SignedIn {
    pub token: String,
    pub account: Identity,
}

impl Session {
    pub fn account(&self) -> &Account {
        &self.account
    }

    pub(in crate::service) fn id(&self) -> AccountId {
        self.account.id
    }

    pub(in crate::service) fn caller(&self) -> Caller {
        Caller { account: Some(self.id()), source: self.source }
    }

    /// The account as it is now. Nothing is committed if it is deleted or its sessions ended meanwhile.
    pub(in crate::service) async fn confirm(&self, tx: &Tx<'_>) -> Result<Account> {
        let account = tx.read(&keys::account(self.id())).await?;
        account.filter(|account| account.epoch == self.account.epoch).ok_or(Error::Unauthenticated)
    }

    /// Stores the account, and this session in its epoch, unless it has been signed out.
    pub(super) async fn renew(&self, tx: &Tx<'_>, account: Account) -> Result<()> {
        tx.read(&self.address).await?.ok_or(Error::Unauthenticated)?;
        store(tx, &self.address, account)
    }

    pub(super) fn end(&self, tx: &Tx<'_>) {
        tx.delete(&self.address);
    }
}

/// Stores the account, and a new session for it.
pub(super) fn begin(tx: &Tx<'_>, account: Account) -> Result<SignedIn> {
    let signed_in =
        SignedIn { token: hex::encode(rand::random::<[u8; 32]>()), account: account.identity() };
    store(tx, &keys::session(&signed_in.token), account)?;
    Ok(signed_in)
}

fn store(tx: &Tx<'_>, address: &Address<SessionRecord>, account: Account) -> Result<()> {
    let record = SessionRecord { account: account.id, epoch: account.epoch, renewed_at: tx.now };
    tx.put_until(address, &record, Some(tx.now + IDLE_LIMIT))?;
    tx.put(&keys::account(account.id), &Account { seen_at: tx.now, ..account })
}

pub async fn authenticate(service: &Service, token: &str, source: Source) -> Result<Session> {
    let address = keys::session(token);
    let mut record = service.fetch(&address).await?.ok_or(Error::Unauthenticated)?;
    let account =
        service.fetch(&keys::account(record.account)).await?.ok_or(Error::Unauthenticated)?;
    if record.epoch < account.epoch {
        // This very session may have changed the password between the two reads.
        record = service.fetch(&address).await?.ok_or(Error::Unauthenticated)?;
    }
    if record.epoch != account.epoch {
        return Err(Error::Unauthenticated);
    }
    let session = Session { account, address, source };
    if service.clock.now().since(record.renewed_at) >= RENEWAL {
        let session = &session;
        let renewal = service
            .transact(|tx| async move { session.renew(&tx, session.confirm(&tx).await?).await });
        Box::pin(renewal).await?;
    }
    Ok(session)
}

pub async fn sign_out(service: &Service, session: &Session) -> Result<()> {
    service.delete_all([session.address.key().clone()]).await
}
