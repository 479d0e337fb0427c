//! A game's past. None of it is shown during a pause, when the board is covered.

use std::num::NonZeroUsize;

use super::record::{Entry, Record, Seating, new_contest};
use super::{Snapshot, Table};
use crate::games::{Action, AnyMove, Refusal, Seat, Status};
use crate::json::Invalid;
use crate::service::workers::{Caller, Source};
use crate::service::{GameId, Listing, Result, Service, decode, keys};
use crate::store::Range;
use crate::time::Time;

/// How many moves a replay applies before it lets other requests run.
const STRIDE: u32 = 1000;

/// A move that was made.
pub struct PastMove {
    /// From 1.
    pub number: u32,
    pub seat: Seat,
    pub at: Time,
    pub action: Action<AnyMove>,
}

/// The game as it is, and as it was before anyone sat down.
async fn open_unpaused(service: &Service, id: GameId) -> Result<(Snapshot, Record)> {
    let (game, blank) = service
        .transact(|tx| async move {
            let table = Table::open(&tx, id, None).await?;
            let Record { contest, seating, created_at, .. } = &table.record;
            let mut blank =
                new_contest(contest.game().restarted(), contest.is_ranked(), *created_at);
            let (begun_at, version) = match seating {
                Seating::Begun { at, version } => (*at, *version),
                Seating::Open | Seating::Seeking { .. } | Seating::Reserved(_) => (*created_at, 1),
            };
            for (seat, occupant) in contest.players() {
                blank.sit(seat, *occupant, begun_at)?;
            }
            let blank =
                Record { version, move_count: 0, rematch_id: None, contest: blank, ..table.record };
            Ok((table.save().await?, blank))
        })
        .await?;
    if game.status == Status::Paused {
        return Err(Refusal::Paused.into());
    }
    Ok((game, blank))
}

/// The entries after the first `skip`, up to the one numbered `last`.
async fn entries(service: &Service, id: GameId, skip: u32, last: u32) -> Result<Vec<Entry>> {
    let Some(limit) = NonZeroUsize::new(last.saturating_sub(skip) as usize) else {
        return Ok(Vec::new());
    };
    let after = Some(keys::game_move(id, skip).key().sk.clone());
    let items = service.fetch_range(Range { after, limit, ..keys::moves(id) }).await?;
    items.iter().map(|item| decode(&item.value)).collect()
}

/// The moves after the first `skip`, oldest first.
pub async fn moves(
    service: &Service,
    id: GameId,
    skip: u32,
    limit: u32,
) -> Result<Listing<PastMove, u32>> {
    let (game, _) = open_unpaused(service, id).await?;
    let last = game.move_count.min(skip.saturating_add(limit));
    let shown = |Entry { number, seat, at, deed, .. }| PastMove {
        number,
        seat,
        at,
        action: deed.map(|event| event.to_move()),
    };
    let items = entries(service, id, skip, last).await?.into_iter().map(shown).collect();
    Ok(Listing { items, next: (last < game.move_count).then_some(last) })
}

/// The game as it stood after `count` moves. After all of them it is the game as it is, so that a
/// replay also ends with a missed deadline.
pub async fn replay(service: &Service, id: GameId, count: u32, source: Source) -> Result<Snapshot> {
    let (game, mut past) = open_unpaused(service, id).await?;
    if count > game.move_count {
        return Err(
            Invalid(format!("at must be 0 to the game's moveCount, {}", game.move_count)).into()
        );
    }
    if count == game.move_count {
        return Ok(game);
    }
    let _turn = match count {
        ..=STRIDE => None,
        _ => Some(service.workers.turn(Caller { account: None, source }).await?),
    };
    for skip in (0..count).step_by(STRIDE as usize) {
        for entry in entries(service, id, skip, count.min(skip + STRIDE)).await? {
            past.contest.apply(entry.seat, &entry.deed, entry.at);
            (past.version, past.move_count) = (entry.version, entry.number);
        }
    }
    Ok(Snapshot { now: game.now, ..past.snapshot(id, game.players, past.contest.changed_at()) })
}
