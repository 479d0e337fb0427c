//! Limiting guesses at a password. The count is in the store, so it holds across instances, and is
//! kept by name and address together, so a stranger cannot lock anyone out.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Account, Name, Password};
use crate::service::core::{Address, Error, Permit, Result, Service, Source, keys};
use crate::time::Time;

const MAX_GUESSES: u32 = 10;
const WINDOW: Duration = Duration::from_secs(10 * 60);

#[derive(Serialize, Deserialize)]
struct Attempts {
    count: u32,
    until: Time,
}

/// Whether the password is that of the account with this name, if there is one.
pub(super) async fn verify(
    service: &Service,
    permit: &Permit<'_>,
    (name, source): (&Name, Source),
    account: Option<&Account>,
    password: Password,
) -> Result<bool> {
    let address: &Address<Attempts> = &keys::attempts(&name.folded(), source).into();
    // A guess is counted before it is tried, or many at once would all be let through.
    service
        .transact(|tx| async move {
            let fresh = Attempts { count: 0, until: tx.now + WINDOW };
            let Attempts { count, until } = tx.read(address).await?.unwrap_or(fresh);
            if count >= MAX_GUESSES {
                return Err(Error::TooManyAttempts { wait: until.since(tx.now) });
            }
            tx.put_until(address, &Attempts { count: count + 1, until }, Some(until))
        })
        .await?;
    let Some(hash) = account.and_then(|account| account.password.clone()) else { return Ok(false) };
    let right = password.matches(hash, permit).await?;
    if right {
        service.delete_all(&[address.key().clone()]).await?;
    }
    Ok(right)
}
