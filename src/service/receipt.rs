//! Safe retries. A receipt is committed with the change that it stands for, so a repeated request
//! either finds it or loses the race to write it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::json::Invalid;
use crate::service::accounts::Session;
use crate::service::core::{Address, Error, GameId, Result, Tx, digest, keys};
use crate::time::DAY;

const MAX_KEY_BYTES: usize = 255;

/// A client's name for one request, the same each time that it is sent.
pub struct IdempotencyKey(Vec<u8>);

impl IdempotencyKey {
    pub fn new(key: &[u8]) -> std::result::Result<Self, Invalid> {
        if (1..=MAX_KEY_BYTES).contains(&key.len()) {
            return Ok(Self(key.into()));
        }
        Err(Invalid(format!("Idempotency-Key must be 1 to {MAX_KEY_BYTES} bytes long")))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Receipt<Id> {
    /// The digest of the request, to tell a retry from a reused key.
    request: String,
    /// The game or tournament that it made or changed.
    #[serde(rename = "game")]
    pub(super) subject: Id,
    /// In a batch that is not finished, how many of its moves are made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) stopped_at: Option<usize>,
}

/// Where one request's receipt is, and what it says of the request. A request with no key has none.
pub(super) struct Idempotency<Id = GameId>(Option<(Address<Receipt<Id>>, String)>);

impl<Id: Serialize + DeserializeOwned> Idempotency<Id> {
    pub(super) fn new(
        session: &Session,
        key: Option<IdempotencyKey>,
        request: impl FnOnce() -> String,
    ) -> Self {
        Self(key.map(|key| (keys::receipt(session.id(), &key.0).into(), digest(request()))))
    }

    /// What this request has done already. A retry is rare, so it is found out by its conflict.
    pub(super) async fn receipt(&self, tx: &Tx<'_>) -> Result<Option<Receipt<Id>>> {
        let Some((address, request)) = &self.0 else { return Ok(None) };
        match tx.read_unlikely(address).await? {
            Some(receipt) if receipt.request != *request => Err(Error::KeyReused),
            receipt => Ok(receipt),
        }
    }

    /// Reads the receipt now, so that the request is not even tried with a key that has been used. A
    /// retry should not have to wait for a script, for instance.
    pub(super) async fn look_up(&self, tx: &Tx<'_>) -> Result<()> {
        let Some((address, _)) = &self.0 else { return Ok(()) };
        tx.read(address).await.map(drop)
    }

    pub(super) fn record(&self, tx: &Tx<'_>, subject: Id, stopped_at: Option<usize>) -> Result<()> {
        let Some((address, request)) = &self.0 else { return Ok(()) };
        let receipt = Receipt { request: request.clone(), subject, stopped_at };
        tx.put_until(address, &receipt, Some(tx.now + DAY))
    }
}
