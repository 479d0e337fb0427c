//! Limiting guesses at a password. The counts are in the store, so they hold across instances, and
//! each is kept for one name and one guesser, so a stranger cannot lock anyone out.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Account, Name, Password, Session};
use crate::service::core::{Address, Error, Growth, Permit, Result, Service, Source, keys};
use crate::time::Time;

const MAX_GUESSES: u32 = 10;
/// For all of the clients that one address says it is forwarding. A forged header buys no more.
const MAX_FORWARDED_GUESSES: u32 = 50;
const WINDOW: Duration = Duration::from_secs(10 * 60);

/// Who is signing in.
#[derive(Clone, Copy, Default)]
pub struct Guesser {
    pub source: Source,
    /// Whom that address says it is forwarding, though it was not named as a proxy.
    pub claimed: Option<Source>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Attempts {
    count: u32,
    until: Time,
    /// The account's. A new password raises it, and so starts the count again.
    #[serde(default)]
    epoch: u32,
}

/// The counts that a guess adds to, with the most that each may reach. The first is the guesser's own.
pub(super) struct Counts(Vec<(Address<Attempts>, u32)>);

impl Counts {
    pub(super) fn of_sign_in(name: &Name, Guesser { source, claimed }: Guesser) -> Self {
        let count = |who: String, most| (keys::attempts(&name.folded(), who).into(), most);
        Self(match claimed {
            None => vec![count(source.to_string(), MAX_GUESSES)],
            Some(client) => vec![
                count(format!("{source}>{client}"), MAX_GUESSES),
                count(format!("{source}>"), MAX_FORWARDED_GUESSES),
            ],
        })
    }

    /// Only its holder can add to a session's count.
    pub(super) fn of_session(session: &Session) -> Self {
        Self(vec![(keys::attempts("", session.digest()).into(), MAX_GUESSES)])
    }
}

/// Whether the password is that of the account, if there is one.
pub(super) async fn verify(
    service: &Service,
    permit: &Permit<'_>,
    Counts(counts): &Counts,
    account: Option<&Account>,
    password: Password,
) -> Result<bool> {
    let epoch = account.map_or(0, |account| account.epoch);
    // A guess is counted before it is tried, or many at once would all be let through.
    let counting = service.transact(|tx| async move {
        // A player may have to sign in to finish a game.
        tx.admit(Growth::More(keys::attempts("", ""))).await?;
        for (address, most) in counts {
            let fresh = Attempts { count: 0, until: tx.now + WINDOW, epoch };
            let earlier = tx.read(address).await?.filter(|earlier| earlier.epoch >= epoch);
            let attempts @ Attempts { count, until, .. } = earlier.unwrap_or(fresh);
            if count >= *most {
                return Err(Error::TooManyAttempts { wait: until.since(tx.now) });
            }
            tx.put_until(address, &Attempts { count: count + 1, ..attempts }, Some(until))?;
        }
        Ok(())
    });
    counting.await?;
    let Some(hash) = account.and_then(|account| account.password.clone()) else { return Ok(false) };
    if !password.matches(hash, permit).await? {
        return Ok(false);
    }
    // Others' wrong guesses stay counted.
    let forgiving = service.transact(|tx| async move {
        let Some(((own, _), shared)) = counts.split_first() else { return Ok(()) };
        tx.delete(own.key());
        for (address, _) in shared {
            if let Some(attempts) = tx.read(address).await? {
                let count = attempts.count.saturating_sub(1);
                tx.put_until(address, &Attempts { count, ..attempts }, Some(attempts.until))?;
            }
        }
        Ok(())
    });
    forgiving.await.map(|()| true)
}
