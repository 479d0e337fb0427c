//! Looking at a match, now or once it has changed.

use std::time::Duration;

use super::change::Access;
use super::engine;
use super::snapshot::{Loaded, Snapshot};
use crate::service::accounts::Session;
use crate::service::core::{Error, GameId, Result, Service, Source, Topic, Waiter};

/// A seek ends without a commit when its seeker is matched elsewhere.
const SEEK_POLL: Duration = Duration::from_secs(1);

/// The game as it is, once whatever was due has been done. A seeker's look keeps their place.
pub async fn current(
    service: &Service,
    id: GameId,
    reader: Option<&Session>,
    source: Source,
) -> Result<Snapshot> {
    catch_up(Access::new(service, id, reader), source).await?.snapshot(reader)
}

/// Also moves for an engine whose own request was cut short.
pub(super) async fn catch_up(access: Access<'_>, source: Source) -> Result<Loaded> {
    let game = access.refresh().await?;
    if engine::is_running(access) {
        return Ok(game);
    }
    match engine::let_engine_move(access, game, source).await {
        Err(Error::Busy | Error::Internal(_)) => access.refresh().await,
        caught_up => caught_up,
    }
}

/// The game once its version exceeds `after`, or as it is when `longest` has gone by.
pub async fn wait(
    service: &Service,
    id: GameId,
    (reader, source): (Option<&Session>, Source),
    after: u64,
    longest: Duration,
) -> Result<Snapshot> {
    let mut waiter = Waiter::new(service, Topic::Game(id), longest);
    // Only the first look is the reader's own, or each would cost a seeker a write.
    let (mut asker, mut has_slept) = (reader, false);
    let snapshot = loop {
        let game = Box::pin(catch_up(Access::new(service, id, asker.take()), source)).await?;
        if game.record.version > after || waiter.is_over() {
            break game.snapshot(reader).map(Box::new);
        }
        let deadline = game.r#match().deadline().map(|deadline| deadline.since(game.now));
        let nap = deadline.or(game.record.seek().map(|_| SEEK_POLL));
        drop(game);
        waiter.sleep(nap).await?;
        has_slept = true;
        Box::pin(service.pacer.turn(format!("watch {id}"))).await;
    };
    waiter.end().await;
    let snapshot = snapshot?;
    // A session that has ended meanwhile must not see what its seat can see now.
    if let Some(player) = reader.filter(|_| has_slept && snapshot.is_own) {
        Box::pin(player.check(service)).await?;
    }
    Ok(*snapshot)
}
