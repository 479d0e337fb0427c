//! Safe retries. A receipt is committed with the change that it stands for, so a repeated request
//! either finds it or loses the race to write it.

use serde::{Deserialize, Serialize};

use super::{Snapshot, Table};
use crate::json::Invalid;
use crate::service::accounts::Session;
use crate::service::ids::digest;
use crate::service::keys::{self, Address};
use crate::service::transaction::Tx;
use crate::service::{Error, GameId, Result, Service};
use crate::time::DAY;

const MAX_KEY_BYTES: usize = 255;

/// A client's name for one request, the same each time that it is sent.
pub struct RetryKey(Vec<u8>);

impl RetryKey {
    pub fn new(key: &[u8]) -> std::result::Result<Self, Invalid> {
        if (1..=MAX_KEY_BYTES).contains(&key.len()) {
            return Ok(Self(key.into()));
        }
        Err(Invalid(format!("Idempotency-Key must be 1 to {MAX_KEY_BYTES} bytes long")))
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::service) struct Receipt {
    /// The digest of the request, to tell a retry from a reused key.
    request: String,
    game: GameId,
}

/// One request's receipt, if it came with a key.
#[derive(Default)]
pub(super) struct Retry(Option<(Address<Receipt>, String)>);

impl Retry {
    pub(super) fn new(
        session: &Session,
        key: Option<RetryKey>,
        request: impl FnOnce() -> String,
    ) -> Self {
        Self(key.map(|key| (keys::receipt(session.id(), &key.0), digest(request()))))
    }

    /// The game that this request has already made or changed.
    pub(super) async fn earlier(&self, tx: &Tx<'_>) -> Result<Option<GameId>> {
        let Some((address, request)) = &self.0 else { return Ok(None) };
        match tx.read(address).await? {
            Some(receipt) if receipt.request != *request => Err(Error::KeyReused),
            receipt => Ok(receipt.map(|receipt| receipt.game)),
        }
    }

    pub(super) fn record(&self, tx: &Tx<'_>, game: GameId) -> Result<()> {
        let Some((address, request)) = &self.0 else { return Ok(()) };
        tx.put_until(address, &Receipt { request: request.clone(), game }, Some(tx.now + DAY))
    }

    /// Changes a game, unless this request already has.
    pub(super) async fn change<'s, Changed>(
        &'s self,
        service: &'s Service,
        session: &'s Session,
        id: GameId,
        change: impl Fn(Table<'s>) -> Changed,
    ) -> Result<Snapshot>
    where
        Changed: Future<Output = Result<Table<'s>>>,
    {
        let change = &change;
        let attempt = |tx: Tx<'s>| async move {
            let repeated = self.earlier(&tx).await?.is_some();
            let mut table = Table::open(&tx, id, Some(session)).await?;
            // A missed deadline is committed by itself, since the change may be refused because of it.
            let done = repeated || !table.is_changed();
            if done && !repeated {
                table = change(table).await?;
                self.record(&tx, id)?;
            }
            Ok((table.save().await?, done))
        };
        loop {
            if let (game, true) = service.transact(attempt).await? {
                return Ok(game);
            }
        }
    }
}
