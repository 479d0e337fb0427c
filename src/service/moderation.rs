//! What an operator does to an account.
//!
//! A ban takes effect in one commit, since every reader of a game resigns it for a banned player. Its
//! scores and tournaments follow in batches that can stop anywhere and be run again.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;

use super::accounts::{self, Account, Name, Password};
use super::core::keys::{self, Subject};
use super::core::{AccountId, Address, Caller, Error, Result, Service, Source, Tx};
use super::removal::{self, SCORES_A_COMMIT};
use super::{matches, tournaments};
use crate::store::Key;

pub struct AccountChange {
    pub name: Option<Name>,
    pub password: Option<Password>,
    pub banned: Option<bool>,
}

/// Notes that an account has been banned or let back, and that not all of that has been carried out.
fn note_address(account: AccountId) -> Address<bool> {
    keys::ban(account).into()
}

async fn read(tx: &Tx<'_>, id: AccountId) -> Result<Account> {
    let account = tx.read(&Account::address(id)).await?;
    account.ok_or_else(|| Error::UnknownPlayer(format!("id `{id}`")))
}

/// A new password or a ban ends the account's sessions.
pub async fn change_account(
    service: &Service,
    id: AccountId,
    AccountChange { name, password, banned }: AccountChange,
    source: Source,
) -> Result<Account> {
    let hash = match password {
        Some(password) => {
            let permit = service.workers.permit(Caller { account: None, source }).await?;
            Some(password.hash(&permit).await?)
        }
        None => None,
    };
    let (name, hash) = (name.as_ref(), hash.as_ref());
    let changing = service.transact(|tx| async move {
        let mut account = read(&tx, id).await?;
        accounts::set_credentials(&tx, &mut account, name, hash).await?;
        if hash.is_some() || banned == Some(true) {
            account.end_sessions(&tx);
        }
        if let Some(banned) = banned {
            account.banned = banned;
            tx.put(&note_address(id), &banned)?;
        }
        tx.put(&Account::address(id), &account).map(|()| account)
    });
    let account = changing.await?;
    if banned.is_some() {
        removal::try_now(enforce(service, id)).await;
    }
    Ok(account)
}

pub(super) async fn enforce(service: &Service, id: AccountId) -> Result<()> {
    let account = service.fetch(&Account::address(id)).await?;
    let is_banned = account.as_ref().map(|account| account.banned);
    let boards = Vec::from_iter(account.into_iter().flat_map(|account| account.leaderboards));
    for boards in boards.chunks(SCORES_A_COMMIT) {
        let showing = service.transact(|tx| async move {
            let Some(account) = tx.read(&Account::address(id)).await? else { return Ok(()) };
            for board in boards {
                tx.show_score(board, &id.to_string(), !account.banned).await?;
            }
            Ok(())
        });
        showing.await?;
    }
    if is_banned == Some(true) {
        for list in [keys::tournaments_of(id), keys::open_games(id)] {
            service.visit(list, |key| expel(service, id, key)).await?;
        }
    }
    let finishing = service.transact(|tx| async move {
        // Another change may have come meanwhile.
        let noted = tx.read(&note_address(id)).await?;
        if is_banned.is_none() || noted == is_banned {
            tx.delete(note_address(id).key());
        }
        Ok(())
    });
    finishing.await
}

async fn expel(service: &Service, account: AccountId, key: Key) -> Result<()> {
    match keys::subject(&key) {
        Some(Subject::GamePointer(id)) => matches::release(service, id).await,
        Some(Subject::TournamentPointer(id)) => tournaments::expel(service, id, account).await,
        _ => Ok(()),
    }
}

pub async fn end_sessions(service: &Service, id: AccountId) -> Result<()> {
    let ending = service.transact(|tx| async move {
        let mut account = read(&tx, id).await?;
        account.end_sessions(&tx);
        tx.put(&Account::address(id), &account)
    });
    ending.await
}

pub async fn delete_account(service: &Service, id: AccountId) -> Result<()> {
    let removing =
        service.transact(|tx| async move { removal::remove(&tx, &read(&tx, id).await?).await });
    removal::try_now(removal::clear(service, id, removing.await?)).await;
    Ok(())
}

/// Says whether it had a score there.
pub async fn remove_score(service: &Service, id: AccountId, board: &str) -> Result<bool> {
    let removing = service.transact(|tx| async move {
        let mut account = read(&tx, id).await?;
        if !account.leaderboards.remove(board) {
            return Ok(false);
        }
        tx.remove_score(board, &id.to_string()).await?;
        tx.put(&Account::address(id), &account).map(|()| true)
    });
    removing.await
}

/// By leaderboard, hidden or not.
pub async fn scores_of(service: &Service, account: &Account) -> Result<BTreeMap<String, u64>> {
    let read = async |board: &String| {
        let score = service.score(board, &account.id.to_string()).await?;
        Result::Ok(score.map(|score| (board.clone(), score)))
    };
    Ok(try_join_all(account.leaderboards.iter().map(read)).await?.into_iter().flatten().collect())
}
