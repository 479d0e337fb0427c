use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gridhall::internal::time::{Clock, SystemClock, Time, millis};

/// A clock that moves only when told to.
pub struct TestClock(AtomicU64);

impl TestClock {
    /// It starts an hour or more ahead, so that a store which removes expired items by
    /// the real time leaves a test's alone.
    pub fn new() -> Arc<Self> {
        let hour = 3_600_000;
        Arc::new(Self(AtomicU64::new((SystemClock.now().unix_millis() / hour + 2) * hour)))
    }

    pub fn at(time: Time) -> Arc<Self> {
        Arc::new(Self(time.unix_millis().into()))
    }

    pub fn advance(&self, by: Duration) {
        self.0.fetch_add(millis(by), Ordering::SeqCst);
    }
}

impl Clock for TestClock {
    fn now(&self) -> Time {
        Time::from_unix_millis(self.0.load(Ordering::SeqCst))
    }
}
