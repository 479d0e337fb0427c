//! Pausing between attempts at a transaction, which the SDK does not retry once it is cancelled.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::config::PATIENCE;
use crate::store::StoreError;

const FIRST_PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Backoff {
    pause: Duration,
    give_up: Instant,
}

impl Backoff {
    pub(super) fn start() -> Self {
        Self { pause: FIRST_PAUSE, give_up: Instant::now() + PATIENCE }
    }

    /// Waits with jitter, or fails with the last attempt's `cause` once the time is up.
    pub(super) async fn wait(&mut self, cause: String) -> Result<(), StoreError> {
        if Instant::now() >= self.give_up {
            return Err(StoreError::Unavailable(cause));
        }
        sleep(self.pause.mul_f64(rand::random())).await;
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
        Ok(())
    }
}
