//! Sharing the request threads, so that a heap of work in one place delays nobody else.
//!
//! Work on these threads cannot be interrupted. So whatever comes in heaps, such as a thousand
//! spectators or the games of a list, does one piece for each round of the scheduler, and every
//! ordinary request gets a step in between.

use tokio::sync::Semaphore;
use tokio::task::yield_now;

use super::queues::Queues;

/// A record up to this size costs no more than the request that asks for it.
const ORDINARY_BYTES: usize = 2 * 1024;
/// How much of larger records is taken on in one round, from all flows together. It is about a
/// millisecond's work.
const BYTES_A_ROUND: usize = 48 * 1024;

/// A flow is any text that names a heap of work. Flows take turns, and each keeps its own order.
pub(in crate::service) struct Pacer {
    flows: Queues<String>,
    round: Semaphore,
}

impl Pacer {
    pub(super) fn new() -> Self {
        Self { flows: Queues::default(), round: Semaphore::new(BYTES_A_ROUND) }
    }

    pub(in crate::service) fn is_large(&self, bytes: usize) -> bool {
        bytes > ORDINARY_BYTES
    }

    pub(in crate::service) fn is_crowded(&self, flow: &str) -> bool {
        self.flows.length(flow) > 0
    }

    /// Waits for the flow's next turn, which lasts until the caller next waits for anything.
    pub(in crate::service) async fn turn(&self, flow: String) {
        let _place = self.flows.enter(flow).await;
        yield_now().await;
    }

    /// Waits for a turn to work through so many bytes, unless they are few.
    pub(in crate::service) async fn turn_if_large(&self, flow: &str, bytes: usize) {
        if self.is_large(bytes) {
            // Boxed, so that ordinary requests do not each hold room for it.
            Box::pin(async {
                let _place = self.flows.enter(flow.to_owned()).await;
                let _share = self.round.acquire_many(bytes.min(BYTES_A_ROUND) as u32).await;
                yield_now().await;
            })
            .await;
        }
    }
}
