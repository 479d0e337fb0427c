//! Getting into a game: creating, seeking, joining, and rematches.

use super::record::Seating;
use super::retry::Retry;
use super::{Player, RetryKey, Snapshot, Table};
use crate::games::{AnyGame, First, Opponent, Outcome, Seat, Status};
use crate::service::accounts::Session;
use crate::service::transaction::Tx;
use crate::service::{Error, GameId, Result, Service, keys};

/// Creates a game or, against `anyone`, takes the seat in one that is waiting.
pub async fn create(
    service: &Service,
    session: &Session,
    game: &AnyGame,
    key: Option<RetryKey>,
) -> Result<Snapshot> {
    let retry = &Retry::new(session, key, || format!("create {}", game.description()));
    service
        .transact(|tx| async move {
            if let Some(id) = retry.earlier(&tx).await? {
                let mut table = Table::open(&tx, id, Some(session)).await?;
                table.keep_seeking(session);
                return table.save().await;
            }
            let terms = game.terms();
            let seeking = terms.opponent == Some(Opponent::Anyone);
            let found = if seeking { seek(&tx, session, game).await? } else { None };
            let table = match found {
                Some(table) => table,
                None => {
                    let seating = if seeking {
                        Seating::Seeking { owner_seen_at: tx.now }
                    } else {
                        Seating::Open
                    };
                    let table = Table::new(&tx, game.clone(), terms.ranked, seating);
                    set_up(table, session, creators_seat(terms.first)).await?
                }
            };
            retry.record(&tx, table.id)?;
            table.save().await
        })
        .await
}

fn creators_seat(first: First) -> Seat {
    match first {
        First::Me => Seat::First,
        First::Random if rand::random() => Seat::First,
        First::Opponent | First::Random => Seat::Second,
    }
}

/// Seats a new game's creator, and the engine if it plays.
async fn set_up<'s>(mut table: Table<'s>, session: &Session, seat: Seat) -> Result<Table<'s>> {
    if table.record.contest.game().terms().opponent == Some(Opponent::Engine) {
        table.seat_engine(seat.other())?;
    }
    table.seat_account(Some(seat), session).await?;
    table.let_engine_move(session).await?;
    Ok(table)
}

/// The game that is waiting with these options, now with the seeker in it. There is one slot and
/// no queue, so that two seekers who both find it empty must conflict.
async fn seek<'s>(tx: &Tx<'s>, session: &Session, game: &AnyGame) -> Result<Option<Table<'s>>> {
    let Some(id) = tx.read(&keys::seek(&game.description())).await? else { return Ok(None) };
    let mut table = Table::open(tx, id, Some(session)).await?;
    if table.record.contest.status() != Status::Waiting {
        table.save().await?;
        return Ok(None);
    }
    if table.seat_of(session).is_ok() {
        table.keep_seeking(session);
    } else {
        table.seat_account(None, session).await?;
    }
    Ok(Some(table))
}

pub async fn join(
    service: &Service,
    session: &Session,
    id: GameId,
    key: Option<RetryKey>,
) -> Result<Snapshot> {
    let retry = Retry::new(session, key, || format!("join {id}"));
    retry
        .change(service, session, id, |mut table| async move {
            let waiting = table.record.contest.status() == Status::Waiting;
            match table.record.seating {
                _ if table.seat_of(session).is_ok() => return Err(Error::AlreadySeated),
                // Choosing one's opponent would make ranked wins free.
                Seating::Seeking { .. } if waiting => return Err(Error::SeatReserved),
                Seating::Reserved(rival) if waiting && rival != session.id() => {
                    return Err(Error::SeatReserved);
                }
                _ => table.seat_account(None, session).await?,
            }
            Ok(table)
        })
        .await
}

pub struct Rematch {
    pub game: Snapshot,
    /// False if an earlier call, by either player, made it.
    pub is_new: bool,
}

/// Offers a rematch, or accepts the opponent's offer.
pub async fn rematch(service: &Service, session: &Session, id: GameId) -> Result<Rematch> {
    service
        .transact(|tx| async move {
            let mut old = Table::open(&tx, id, Some(session)).await?;
            let seat = old.seat_of(session)?;
            old.record.contest.outcome().ok_or(Error::GameNotOver)?;
            if let Some(offered) = old.record.rematch_id {
                let mut new = Table::open(&tx, offered, Some(session)).await?;
                let status = new.record.contest.status();
                if status == Status::Waiting && new.seat_of(session).is_err() {
                    new.seat_account(None, session).await?;
                }
                // An offer that was withdrawn makes way for another.
                if !matches!(status, Status::Finished(Outcome::Aborted { .. })) {
                    return Ok(Rematch { game: new.save().await?, is_new: false });
                }
            }
            let game = old.record.contest.game().restarted();
            let terms = game.terms();
            let (seat, seating) = match old.players.iter().find(|(other, _)| *other != seat) {
                None if terms.opponent.is_none() => (seat, Seating::Open),
                None | Some((_, Player::Deleted(_))) => return Err(Error::NoOpponent),
                Some((_, Player::Engine)) => (seat.other(), Seating::Open),
                Some((_, Player::Account(rival))) => (seat.other(), Seating::Reserved(rival.id)),
            };
            // Two players who choose each other are not strangers, and so are not ranked.
            let ranked = terms.ranked && terms.opponent.is_none();
            let new = set_up(Table::new(&tx, game, ranked, seating), session, seat).await?;
            old.record.rematch_id = Some(new.id);
            old.record.version += 1;
            old.save().await?;
            Ok(Rematch { game: new.save().await?, is_new: true })
        })
        .await
}
