//! Playing time.

use serde::{Deserialize, Serialize};

use crate::time::{Time, millis};

/// Adds up the stretches for which it ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stopwatch {
    banked_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    running_since: Option<Time>,
}

impl Stopwatch {
    pub(super) fn elapsed_ms(self, now: Time) -> u64 {
        let running = self.running_since.map_or(0, |since| millis(now.since(since)));
        self.banked_ms.saturating_add(running)
    }

    pub(super) fn start(&mut self, now: Time) {
        self.running_since.get_or_insert(now);
    }

    pub(super) fn stop(&mut self, now: Time) {
        *self = Self { banked_ms: self.elapsed_ms(now), running_since: None };
    }
}
