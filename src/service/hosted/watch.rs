//! Reading a game, now or once it has changed.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::{Snapshot, Table};
use crate::service::accounts::Session;
use crate::service::{GameId, Result, Service};

const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(1);

/// The game as it is. A read by a seeker keeps their game waiting.
pub async fn read(service: &Service, id: GameId, reader: Option<&Session>) -> Result<Snapshot> {
    let reading = service.transact(|tx| async move {
        let mut table = Table::open(&tx, id, reader).await?;
        if let Some(reader) = reader {
            table.keep_seeking(reader);
        }
        table.save().await
    });
    // Boxed, so that thousands of waiting requests do not each hold room for a transaction.
    Box::pin(reading).await
}

/// The game once its version exceeds `after`, or as it is when `longest` has gone by.
pub async fn wait(
    service: &Service,
    id: GameId,
    reader: Option<&Session>,
    after: u64,
    longest: Duration,
) -> Result<Snapshot> {
    let give_up = Instant::now() + longest;
    let mut listener = service.signals.listen(id);
    let mut poll = service.store.is_shared().then_some(FIRST_POLL);
    let mut looker = reader;
    loop {
        let game = read(service, id, looker).await?;
        let now = Instant::now();
        if game.version > after || now >= give_up || listener.is_closed() {
            return Ok(game);
        }
        let due = game.due.map(|due| due.since(game.now));
        drop(game);
        let nap = [due, poll].into_iter().flatten().min();
        let _ =
            timeout_at(nap.map_or(give_up, |nap| give_up.min(now + nap)), listener.woken()).await;
        poll = poll.map(|poll| SLOWEST_POLL.min(poll.mul_f32(1.5)));
        // Only the first and last looks are the reader's own, or each poll would cost a seeker a write.
        looker = reader.filter(|_| Instant::now() >= give_up);
    }
}
