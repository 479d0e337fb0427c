//! Matchmaking. One game waits for each set of options, and a seeker takes a seat in it or starts it.
//!
//! A close rating is preferred by making a seeker who is far from the waiting game hold back for a
//! moment, in which someone closer can take the seat. So nobody's game ever has to become another.

use std::sync::Arc;
use std::time::Duration;

use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

use super::match_tx::MatchTx;
use super::record::{Seating, Visibility, slot_address};
use super::{scoring, settling};
use crate::rules::{GameOptions, Kind, Refusal};
use crate::service::accounts::{Account, Session};
use crate::service::core::{AccountId, Address, Error, GameId, Result, SkipUnreadable, Tx, keys};
use crate::time::Time;

/// The gap between ratings that is accepted at once, and how it widens.
const CLOSE_GAP: f64 = 100.0;
const GAP_A_SECOND: f64 = 200.0;
/// After either side has waited this long, anyone will do.
pub(super) const LONGEST_HOLD: Duration = Duration::from_secs(3);
/// A pool in which others were matched this recently is likely to bring someone closer.
const BUSY_SPELL: Duration = Duration::from_secs(10);
const MATCHES_KEPT: usize = 4;

/// A match that was made in a rated slot.
#[derive(Serialize, Deserialize)]
struct Pairing {
    at: Time,
    accounts: Vec<AccountId>,
}

/// The slot's latest matches in which none of these accounts took part, latest first.
async fn others_matches(tx: &Tx<'_>, slot: &str, accounts: &[AccountId]) -> Result<Vec<Pairing>> {
    let stored = tx.service.fetch(&pairings_address(slot)).await.skip_unreadable()?;
    let mut recent = stored.flatten().unwrap_or_default();
    recent.retain(|pairing| {
        tx.now.since(pairing.at) < BUSY_SPELL
            && !pairing.accounts.iter().any(|id| accounts.contains(id))
    });
    Ok(recent)
}

fn pairings_address(slot: &str) -> Address<Vec<Pairing>> {
    keys::pairings(slot).into()
}

pub(super) enum Found<'s> {
    /// A game with the seeker in it.
    Seat(Box<MatchTx<'s>>),
    /// This game is waiting, but its rating is too far off for now.
    Distant(GameId),
}

/// `held` is how long the seeker has held back so far.
pub(super) async fn seek<'s>(
    tx: &Tx<'s>,
    session: &Session,
    (kind, options): (&Arc<Kind>, &GameOptions),
    held: Duration,
) -> Result<Found<'s>> {
    let mut slot = kind.description(options);
    if session.account().is_bot() {
        slot += " bots";
    }
    let Some(mut game) = waiting_in(tx, &slot, session).await? else {
        let seating = (Seating::Seeking { slot, seekers: Vec::new() }, Visibility::Matched);
        let mut game = MatchTx::new(tx, kind, options.clone(), seating, session.caller()).await?;
        take_any_seat(&mut game, session).await?;
        return Ok(Found::Seat(Box::new(game)));
    };
    if game.seat_of(session).is_ok() {
        settling::keep_seeking(&mut game, session.id());
        return Ok(Found::Seat(Box::new(game)));
    }
    let pool = kind.stock_for(options).map(|stock| stock.pool.as_str());
    if let Some(pool) = pool
        && should_hold_back(&game, session, (&slot, pool), held).await?
    {
        return Ok(Found::Distant(game.id));
    }
    take_any_seat(&mut game, session).await?;
    if !game.r#match().is_waiting() {
        withdraw_other_seeks(&game).await?;
        if pool.is_some() {
            let accounts = game.record.concerned();
            let mut recent = others_matches(tx, &slot, &accounts).await?;
            recent.truncate(MATCHES_KEPT - 1);
            recent.insert(0, Pairing { at: tx.now, accounts });
            tx.put_until(&pairings_address(&slot), &recent, Some(tx.now + 2 * BUSY_SPELL))?;
        }
        if pool.is_none() || !scoring::may_be_ranked(tx, &game).await? {
            game.edit_quietly().r#match.unrank();
        }
    }
    Ok(Found::Seat(Box::new(game)))
}

async fn take_any_seat(game: &mut MatchTx<'_>, session: &Session) -> Result<()> {
    let seat = game.r#match().free_seats().iter().choose(&mut rand::rng());
    game.seat_caller(seat.ok_or(Refusal::GAME_FULL)?, session).await
}

/// A slot whose game is gone or unreadable is as good as empty, or nobody could seek there again.
async fn waiting_in<'s>(tx: &Tx<'s>, slot: &str, seeker: &Session) -> Result<Option<MatchTx<'s>>> {
    let Some(id) = tx.read(&slot_address(slot)).await.skip_unreadable()?.flatten() else {
        return Ok(None);
    };
    match settling::open(tx, id, Some(seeker), tx.now).await {
        Ok(game) if game.r#match().is_waiting() => Ok(Some(game)),
        Ok(game) => game.save().await.map(|_| None),
        Err(Error::UnknownGame | Error::Unreadable) => Ok(None),
        Err(error) => Err(error),
    }
}

async fn should_hold_back(
    game: &MatchTx<'_>,
    session: &Session,
    (slot, pool): (&str, &str),
    held: Duration,
) -> Result<bool> {
    let (tx, waited) = (&game.tx, held.max(game.now.since(game.record.created_at)));
    let (own, waiting) = (session.account().rating(pool, tx.now), game.record.concerned());
    let mut gap: f64 = 0.0;
    for id in &waiting {
        let rating = tx.read(&Account::address(*id)).await?.map(|other| other.rating(pool, tx.now));
        gap = gap.max(rating.map_or(0.0, |other| (other.rating - own.rating).abs()));
    }
    if waited >= LONGEST_HOLD || gap <= CLOSE_GAP + GAP_A_SECOND * waited.as_secs_f64() {
        return Ok(false);
    }
    Ok(!others_matches(tx, slot, &[waiting, vec![session.id()]].concat()).await?.is_empty())
}

async fn withdraw_other_seeks(game: &MatchTx<'_>) -> Result<()> {
    for (_, id) in game.record.accounts() {
        let address = Account::address(id);
        if let Some(mut account) = game.tx.read(&address).await? {
            account.withdraw_seeks();
            game.tx.put(&address, &account)?;
        }
    }
    Ok(())
}
