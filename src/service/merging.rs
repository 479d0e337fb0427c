//! Passing what a guest has to the account that its player has signed in to.
//!
//! One commit ends the guest's session and names its heir. Its games are then handed over in batches
//! that can stop anywhere and be run again, and at last the guest is deleted like any account.

use super::accounts::{self, Account, Guesser, Name, Password, Session, SignedIn};
use super::classic::minesweeper;
use super::core::keys::{self, Subject};
use super::core::{AccountId, Address, Error, Result, Service, SkipUnreadable};
use super::{kinds, matches, removal, tournaments};
use crate::json::Invalid;
use crate::store::Key;

fn heir_address(guest: AccountId) -> Address<AccountId> {
    keys::heir(guest).into()
}

/// Signs in, and brings a guest's games along. A dead token brings nothing, so this is safe to repeat.
pub async fn sign_in_with_guest(
    service: &Service,
    (name, password): (&Name, Password),
    guest_token: &str,
    guesser: Guesser,
) -> Result<SignedIn> {
    let guest = match accounts::authenticate(service, guest_token, guesser.source).await {
        Err(Error::Unauthenticated) => None,
        Ok(session) if !session.account().is_guest() => {
            return Err(Invalid("guestToken must be the token of a guest".into()).into());
        }
        session => Some(session?),
    };
    let signed_in = accounts::sign_in(service, name, password, guesser).await?;
    if let Some(guest) = guest {
        bequeath(service, &guest, signed_in.account.id).await?;
    }
    Ok(signed_in)
}

async fn bequeath(service: &Service, guest: &Session, heir: AccountId) -> Result<()> {
    let naming = service.transact(|tx| async move {
        // It may have taken a name meanwhile.
        let account = Some(guest.confirm(&tx).await?).filter(Account::is_guest);
        let mut account = account.ok_or(Error::Unauthenticated)?;
        guest.end(&tx);
        account.end_sessions(&tx);
        tx.put(&Account::address(account.id), &account)?;
        tx.put(&heir_address(guest.id()), &heir)
    });
    match naming.await {
        Err(Error::Unauthenticated) => return Ok(()),
        named => named?,
    }
    removal::try_now(merge(service, guest.id(), heir)).await;
    Ok(())
}

pub(super) async fn merge(service: &Service, guest: AccountId, heir: AccountId) -> Result<()> {
    // Tournaments come first, so that they make no more games for it, and then the games with clocks.
    for list in [keys::tournaments_of, keys::open_games, keys::all_games, keys::minesweeper_games] {
        service.visit(list(guest), |key| hand_over(service, key, guest, heir)).await?;
    }
    hand_over_scores(service, guest, heir).await?;
    let ending = service.transact(|tx| async move {
        tx.delete(heir_address(guest).key());
        let Some(guest) = tx.read(&Account::address(guest)).await? else { return Ok(None) };
        if let Some(mut account) = tx.read(&Account::address(heir)).await? {
            account.inherit(&guest);
            tx.put(&Account::address(heir), &account)?;
        }
        removal::remove(&tx, &guest).await.map(Some)
    });
    match ending.await? {
        Some(rest) => removal::clear(service, guest, rest).await,
        None => Ok(()),
    }
}

/// What cannot be handed over stays the guest's, and goes with it.
async fn hand_over(service: &Service, key: Key, guest: AccountId, heir: AccountId) -> Result<()> {
    let handed = match keys::subject(&key) {
        Some(Subject::GamePointer(id)) => matches::hand_over(service, id, guest, heir).await,
        Some(Subject::TournamentPointer(id)) => {
            tournaments::hand_over(service, id, guest, heir).await
        }
        Some(Subject::MinesweeperPointer(id)) => {
            minesweeper::hand_over(service, id, guest, heir).await
        }
        _ => Ok(()),
    };
    handed.skip_unreadable().map(drop)
}

/// Wins and best times are handed over, and ratings are not.
async fn hand_over_scores(service: &Service, guest: AccountId, heir: AccountId) -> Result<()> {
    let held = service.fetch(&Account::address(guest)).await?.map(|own| own.leaderboards);
    let (held, offered) = (held.unwrap_or_default(), kinds::offered(service).await?);
    let boards = offered.kinds().flat_map(|kind| &kind.stock).map(|stock| &stock.leaderboard);
    for board in boards.filter(|board| held.contains(&board.name)).collect::<Vec<_>>() {
        let moving = service.transact(|tx| async move {
            let account = tx.read(&Account::address(heir)).await?;
            let Some(mut account) = account.filter(|own| !own.is_bot()) else { return Ok(()) };
            tx.pass_score(board, &guest.to_string(), &heir.to_string()).await?;
            account.leaderboards.insert(board.name.clone());
            tx.put(&Account::address(heir), &account)
        });
        moving.await.skip_unreadable()?;
    }
    Ok(())
}
