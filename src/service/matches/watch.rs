//! Looking at a match, now or once it has changed.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::change::Access;
use super::engine;
use super::snapshot::{Loaded, Snapshot};
use crate::service::accounts::Session;
use crate::service::core::{Error, GameId, Result, Service, Source};

const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(1);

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
async fn catch_up(access: Access<'_>, source: Source) -> Result<Loaded> {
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
    let give_up = Instant::now() + longest;
    let mut subscription = service.topics.subscribe(id);
    let mut poll = service.store.is_shared().then_some(FIRST_POLL);
    // Only the first look is the reader's own, or each would cost a seeker a write.
    let mut asker = reader;
    loop {
        let game = Box::pin(catch_up(Access::new(service, id, asker.take()), source)).await?;
        let now = Instant::now();
        if game.record.version > after || now >= give_up || subscription.is_closed() {
            return game.snapshot(reader);
        }
        let deadline = game.r#match().deadline().map(|deadline| deadline.since(game.now));
        // A seek ends without a commit when a seeker leaves, or is matched elsewhere.
        let seek = game.record.seek().map(|_| SLOWEST_POLL);
        drop(game);
        let nap = [deadline, seek, poll].into_iter().flatten().min();
        let wake_at = nap.map_or(give_up, |nap| give_up.min(now + nap));
        let _ = timeout_at(wake_at, subscription.woken()).await;
        poll = poll.map(|poll| SLOWEST_POLL.min(poll.mul_f32(1.5)));
        Box::pin(service.pacer.turn(format!("watch {id}"))).await;
    }
}
