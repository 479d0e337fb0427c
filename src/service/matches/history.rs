//! A match's past. None of it is shown during a pause, when the board is covered.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::change::Access;
use super::record::{Entry, Record, Seating, opening_address};
use super::snapshot::{Loaded, PastMove, Snapshot};
use crate::json::Invalid;
use crate::rules::{AnyGame, Match, Refusal, Status, StoredGame};
use crate::service::accounts::Session;
use crate::service::core::{
    Error, GameId, GameLock, Listing, Result, Service, decode, keys, unreadable,
};
use crate::store::{Item, Range};

/// How many entries a replay holds at once, and how many it applies in one turn.
const ENTRIES_A_READ: u32 = 1000;
const ENTRIES_A_TURN: usize = 100;
/// Replays of more moves than this take turns, so that many at once do not fill the memory.
const BRIEF_REPLAY: u32 = 32;
/// How long to wait for the rest of a commit of which only the game's state shows yet.
const HALF_COMMIT_WAITS_MS: [u64; 5] = [0, 10, 40, 150, 600];

async fn unpaused(access: Access<'_>) -> Result<Loaded> {
    let game = access.refresh().await?;
    if *game.r#match().status() == Status::Paused { Err(Refusal::PAUSED.into()) } else { Ok(game) }
}

/// All of the entries after the first `skip`, up to the one numbered `last`.
async fn entries(service: &Service, id: GameId, skip: u32, last: u32) -> Result<Vec<Item>> {
    let Some(limit) = NonZeroUsize::new(last.saturating_sub(skip) as usize) else {
        return Ok(Vec::new());
    };
    let range = Range { after: Some(keys::game_move(id, skip).sk), limit, ..keys::moves(id) };
    for wait in HALF_COMMIT_WAITS_MS {
        if wait > 0 {
            tokio::time::sleep(Duration::from_millis(wait)).await;
        }
        let items = service.fetch_range(range.clone()).await?;
        if items.get(limit.get() - 1).is_some_and(|item| item.key == keys::game_move(id, last)) {
            return Ok(items);
        }
    }
    Err(Error::Busy)
}

/// Waits for a turn to work through these entries.
async fn pace(service: &Service, items: &[Item]) {
    if let Some(first) = items.first() {
        let bytes = items.iter().map(|item| item.value.len()).sum();
        service.pacer.turn_if_large(&first.key.pk, bytes).await;
    }
}

/// The moves after the first `skip`, oldest first. One that is unreadable is left out.
pub async fn moves(
    service: &Service,
    id: GameId,
    reader: Option<&Session>,
    skip: u32,
    limit: u32,
) -> Result<Listing<PastMove, u32>> {
    service.pacer.turn(format!("history {id}")).await;
    let game = unpaused(Access::new(service, id, reader)).await?;
    let (count, viewer) = (game.record.move_count, game.viewer(reader.map(Session::id)));
    let last = count.min(skip.saturating_add(limit));
    let items = entries(service, id, skip, last).await?;
    pace(service, &items).await;
    let show = |item: &Item| game.show_move(&decode(&item.key, &item.value).ok()?, viewer).ok();
    let items = items.iter().filter_map(show).collect();
    Ok(Listing { items, next: (last < count).then_some(last) })
}

/// The game as it stood after `count` moves. After all of them it is the game as it is, so that a
/// replay also ends with a missed deadline.
pub async fn replay(
    service: &Service,
    id: GameId,
    reader: Option<&Session>,
    count: u32,
) -> Result<Snapshot> {
    let mut _lock = None;
    if count > BRIEF_REPLAY {
        _lock = Some(service.game_locks.lock((id, GameLock::Replay)).await?);
    }
    service.pacer.turn(format!("history {id}")).await;
    let mut game = unpaused(Access::new(service, id, reader)).await?;
    let (now, total) = (game.now, game.record.move_count);
    if count > total {
        return Err(Invalid(format!("at must be 0 to the game's moveCount, {total}")).into());
    }
    if count == total {
        return game.snapshot(reader);
    }
    game.record = before_any_move(service, &game).await?;
    let outages = service.outages(now).await?;
    for skip in (0..count).step_by(ENTRIES_A_READ as usize) {
        let items = entries(service, id, skip, count.min(skip + ENTRIES_A_READ)).await?;
        for items in items.chunks(ENTRIES_A_TURN) {
            pace(service, items).await;
            for Item { key, value, .. } in items {
                let (mut entry, past) = (decode::<Entry>(key, value)?, &mut game.record);
                if let Some(change) = entry.change.take() {
                    past.r#match.game_mut().amend(&change).map_err(|e| unreadable(key, &e))?;
                }
                let state = past.r#match.game().state();
                let event = entry.action.try_map(|event| state.read_event(event.clone()));
                let event = event.map_err(|error| unreadable(key, &error))?;
                past.r#match
                    .give_back(&outages[..outages.partition_point(|o| o.until <= entry.at)]);
                past.r#match.excuse(entry.seat, Duration::from_millis(entry.delay_ms.into()));
                past.r#match.apply(entry.seat, &event, entry.at);
                (past.version, past.move_count) = (entry.version, entry.number);
                past.last_move = Some(entry);
            }
        }
    }
    game.now = game.r#match().changed_at();
    Ok(Snapshot { now, ..game.snapshot(reader)? })
}

async fn before_any_move(service: &Service, game: &Loaded) -> Result<Record<AnyGame>> {
    let (Loaded { kind, record, .. }, address) = (game, opening_address::<StoredGame>(game.id));
    let opening = match service.fetch(&address).await? {
        Some(dealt) => kind.load(&dealt).map_err(|error| unreadable(address.key(), &error))?,
        None if kind.script.is_none() => kind.setup(&record.options, &mut rand::rng())?,
        // A script's is always stored, so this is half of a commit.
        None => return Err(Error::Busy),
    };
    let (begun_at, version) = match record.seating {
        Seating::Begun { at, version } => (at, version),
        // It was called off while waiting, by its only move.
        _ => (record.created_at, record.version.saturating_sub(1)),
    };
    let mut r#match = Match::new(opening, record.r#match.seat_count(), record.created_at)
        .with_clocks(&record.options.of_match)
        .with_ranked(record.r#match.is_ranked());
    r#match.set_binding(record.origin.is_some());
    r#match.allow_first_move(record.r#match.first_move_allowances());
    for (seat, participant) in record.r#match.players() {
        r#match.sit(seat, *participant, begun_at)?;
    }
    let (rematch_id, last_move, ratings) = (None, None, Vec::new());
    Ok(Record { version, move_count: 0, rematch_id, last_move, ratings, r#match, ..record.clone() })
}
