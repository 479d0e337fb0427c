//! Sessions. A token is stored only as its digest.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Account, Identity};
use crate::service::core::{
    AccountId, Address, Caller, Error, Result, Service, Source, Tx, digest, keys,
};
use crate::time::{DAY, Time};

const IDLE_LIMIT: Duration = DAY.saturating_mul(90);
/// Renewing more often would turn every read into a write.
pub(super) const RENEWAL: Duration = DAY;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SessionRecord {
    account: AccountId,
    epoch: u32,
    renewed_at: Time,
}

/// Proof that a request came with a live token. Only [`authenticate`] makes one.
pub struct Session {
    account: Account,
    /// Of its token.
    digest: String,
    pub(in crate::service) source: Source,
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

    pub(in crate::service) fn digest(&self) -> &str {
        &self.digest
    }

    pub(in crate::service) fn caller(&self) -> Caller {
        Caller { account: Some(self.id()), source: self.source }
    }

    /// The account as it is now. Nothing is committed if it is deleted or its sessions ended meanwhile.
    pub(in crate::service) async fn confirm(&self, tx: &Tx<'_>) -> Result<Account> {
        let account = tx.read(&Account::address(self.id())).await?;
        account.filter(|account| account.epoch == self.account.epoch).ok_or(Error::Unauthenticated)
    }

    /// Stores the account, and this session in its epoch, unless it has been signed out.
    pub(super) async fn renew(&self, tx: &Tx<'_>, account: Account) -> Result<()> {
        tx.read(&address(&self.digest)).await?.ok_or(Error::Unauthenticated)?;
        store(tx, &address(&self.digest), account)
    }

    pub(in crate::service) fn end(&self, tx: &Tx<'_>) {
        tx.delete(address(&self.digest).key());
        self.account.announce_end(tx);
    }

    /// Fails if the session has ended since its token was shown.
    pub(in crate::service) async fn check(&self, service: &Service) -> Result<()> {
        resume(service, self.digest.clone(), self.source).await.map(drop)
    }
}

fn address(digest: &str) -> Address<SessionRecord> {
    keys::session(digest).into()
}

/// Stores the account, and a new session for it.
pub(super) fn begin(tx: &Tx<'_>, account: Account) -> Result<SignedIn> {
    if account.banned {
        return Err(Error::Banned);
    }
    let signed_in =
        SignedIn { token: hex::encode(rand::random::<[u8; 32]>()), account: account.identity() };
    store(tx, &address(&digest(&signed_in.token)), account)?;
    Ok(signed_in)
}

fn store(tx: &Tx<'_>, address: &Address<SessionRecord>, account: Account) -> Result<()> {
    let record = SessionRecord { account: account.id, epoch: account.epoch, renewed_at: tx.now };
    tx.put_until(address, &record, Some(tx.now + IDLE_LIMIT))?;
    tx.put(&Account::address(account.id), &Account { seen_at: tx.now, ..account })
}

pub async fn authenticate(service: &Service, token: &str, source: Source) -> Result<Session> {
    resume(service, digest(token), source).await
}

/// The session of a token that was shown earlier.
pub(in crate::service) async fn resume(
    service: &Service,
    digest: String,
    source: Source,
) -> Result<Session> {
    let address = address(&digest);
    let mut record = service.fetch(&address).await?.ok_or(Error::Unauthenticated)?;
    let owner = Account::address(record.account);
    let mut account = service.fetch(&owner).await?.ok_or(Error::Unauthenticated)?;
    if record.epoch != account.epoch {
        // This very session may be changing the password, and only one item show it yet.
        let (address, owner) = (&address, &owner);
        let together = service.transact(|tx| async move {
            let both = tx.read(address).await?.zip(tx.read(owner).await?);
            both.filter(|(record, account)| record.epoch == account.epoch)
                .ok_or(Error::Unauthenticated)
        });
        (record, account) = Box::pin(together).await?;
    }
    let session = Session { account, digest, source };
    if service.clock.now().since(record.renewed_at) >= RENEWAL {
        let session = &session;
        let renewal = service
            .transact(|tx| async move { session.renew(&tx, session.confirm(&tx).await?).await });
        Box::pin(renewal).await?;
    }
    Ok(session)
}

pub async fn sign_out(service: &Service, session: &Session) -> Result<()> {
    let ending = service.transact(|tx| async move {
        session.end(&tx);
        Ok(())
    });
    ending.await
}
