//! Counting a result in totals, in ratings and on leaderboards.

use super::snapshot::Loaded;
use crate::rules::{Rating, RatingChange, Seat, Seats, rating_board};
use crate::service::accounts::{Account, Removal};
use crate::service::core::scores::TieBreak;
use crate::service::core::{AccountId, Address, Result, SkipUnreadable, Tx, keys};
use crate::time::{DAY, Time};

/// How many games between the same two accounts are ranked in any 24 hours.
const RANKED_GAMES_A_DAY: usize = 3;

/// When the ranked games of two accounts ended.
struct Rivalry {
    address: Address<Vec<Time>>,
    recent: Vec<Time>,
}

/// The last day of each pair of the game's accounts, or `None` if a pair has had its share.
async fn rivalries(tx: &Tx<'_>, game: &Loaded) -> Result<Option<Vec<Rivalry>>> {
    let (accounts, mut rivalries) = (game.record.accounts(), Vec::new());
    for (index, (_, one)) in accounts.iter().enumerate() {
        for (_, other) in &accounts[..index] {
            let address = keys::rivals(*one, *other).into();
            let mut recent: Vec<Time> =
                tx.read(&address).await.skip_unreadable()?.flatten().unwrap_or_default();
            recent.retain(|ended| tx.now.since(*ended) < DAY);
            if recent.len() >= RANKED_GAMES_A_DAY {
                return Ok(None);
            }
            rivalries.push(Rivalry { address, recent });
        }
    }
    Ok(Some(rivalries))
}

/// Whether a game between these players could still count, as far as is known at its start.
pub(super) async fn may_be_ranked(tx: &Tx<'_>, game: &Loaded) -> Result<bool> {
    Ok(rivalries(tx, game).await?.is_some())
}

/// Counts a finished game for each player. One that turns out not to count is marked as unranked.
pub(super) async fn count(tx: &Tx<'_>, game: &mut Loaded) -> Result<()> {
    let kind = game.kind.clone();
    let mut stock = kind.stock_for(&game.record.options);
    stock = stock.filter(|_| game.r#match().is_ranked() && game.r#match().game().state().counts());
    if stock.is_some() {
        match rivalries(tx, game).await? {
            Some(rivalries) => rivalries.into_iter().try_for_each(|mut rivalry| {
                rivalry.recent.push(tx.now);
                tx.put_until(&rivalry.address, &rivalry.recent, Some(tx.now + DAY))
            })?,
            None => stock = None,
        }
    }
    if stock.is_none() {
        game.record.r#match.unrank();
    }
    let Some(result) = game.r#match().result().cloned() else { return Ok(()) };
    let Some(places) = &result.places else { return Ok(()) };
    let (mut players, mut deleted, mut heirs) = (Vec::new(), Vec::new(), Vec::new());
    for (seat, id) in game.record.accounts() {
        match tx.read(&Account::address(id)).await? {
            Some(account) if game.record.inherited.contains(seat) => heirs.push((seat, account)),
            Some(account) => players.push((seat, account)),
            None => deleted.push((seat, id)),
        }
    }
    // To the others, such a seat counts as a deleted account that had no rating.
    deleted.extend(heirs.iter().map(|(seat, account)| (*seat, account.id)));
    if let Some(stock) = stock.filter(|_| !game.record.options.of_match.is_solo()) {
        game.record.ratings = rate(tx, &stock.pool, places, &mut players, &deleted).await?;
    }
    for (seat, mut account) in players.into_iter().chain(heirs) {
        account.count_result(&kind.id, result.verdict_for(seat));
        let is_ranked =
            !account.is_bot() && !account.banned && !game.record.inherited.contains(seat);
        if let Some(stock) = stock.filter(|_| result.winner == Some(seat) && is_ranked) {
            let (board, r#match) = (&stock.leaderboard, game.r#match());
            let reached_at = TieBreak::Earliest(r#match.changed_at());
            let player = account.id.to_string();
            tx.score_win(board, &player, r#match.elapsed_ms(tx.now), reached_at).await?;
            account.leaderboards.insert(board.name.clone());
        }
        tx.put(&Account::address(account.id), &account)?;
    }
    Ok(())
}

/// Changes the players' ratings, and their entries on the pool's leaderboard. Gives the changes by seat.
async fn rate(
    tx: &Tx<'_>,
    pool: &str,
    places: &[u8],
    players: &mut [(Seat, Account)],
    deleted: &[(Seat, AccountId)],
) -> Result<Vec<Option<RatingChange>>> {
    let place = |seat: Seat| places.get(seat.index()).copied().unwrap_or(u8::MAX);
    let mut before: Vec<_> =
        players.iter().map(|(seat, account)| (*seat, account.rating(pool, tx.now))).collect();
    for (seat, id) in deleted {
        let removal = tx.read(&Removal::address(*id)).await.skip_unreadable()?.flatten();
        let rating = removal.and_then(|mut removal| removal.ratings.remove(pool));
        before.push((*seat, rating.unwrap_or(Rating::new(tx.now))));
    }
    let mut changes = Vec::new();
    for ((seat, account), (_, old)) in players.iter_mut().zip(&before) {
        let others = before.iter().filter(|(other, _)| other != seat);
        let new = old.after(place(*seat), others.map(|(at, rating)| (*rating, place(*at))), tx.now);
        changes.push((*seat, RatingChange::new(old, &new)));
        if new.games == old.games {
            continue;
        }
        account.ratings.insert(pool.into(), new);
        let (board, player) = (rating_board(pool, account.is_bot()), account.id.to_string());
        match new.settled_until() {
            // Its scores stay hidden.
            Some(_) if account.banned => {}
            Some(until) => {
                tx.set_score(&board, &player, new.rating.round() as u64, until).await?;
                account.leaderboards.insert(board);
            }
            None if account.leaderboards.remove(&board) => tx.remove_score(&board, &player).await?,
            None => {}
        }
    }
    let change = |seat| changes.iter().find(|(own, _)| *own == seat).map(|(_, change)| *change);
    Ok(Seats::all(places.len()).iter().map(change).collect())
}
