//! A match's clocks: a deadline for each seat that is to move, and the playing time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::rules::seat::{Seat, Seats};
use crate::time::{Outage, Time, millis};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Clocks {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) move_seconds: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    deadlines: Vec<(Seat, Time)>,
    /// The playing time before `running_since`.
    banked_ms: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    running_since: Option<Time>,
    /// Outages up to this time have been given back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credited_until: Option<Time>,
}

impl Clocks {
    pub(super) fn elapsed_ms(&self, now: Time) -> u64 {
        let running = self.running_since.map_or(0, |since| millis(now.since(since)));
        self.banked_ms.saturating_add(running)
    }

    pub(super) fn are_running(&self) -> bool {
        self.running_since.is_some() || !self.deadlines.is_empty()
    }

    /// The earliest deadline.
    pub(super) fn deadline(&self) -> Option<Time> {
        self.deadlines.iter().map(|(_, deadline)| *deadline).min()
    }

    pub(super) fn seats_due_at(&self, time: Time) -> Seats {
        self.deadlines.iter().filter(|(_, deadline)| *deadline == time).map(|(s, _)| *s).collect()
    }

    /// Gives each of `seats` a deadline. One that has a deadline keeps it, unless it has just moved.
    pub(super) fn wait_for(&mut self, seats: Seats, moved: Seats, now: Time) {
        let Some(limit) = self.move_seconds else { return };
        self.deadlines.retain(|(seat, _)| seats.without(moved).contains(*seat));
        let waiting: Seats = self.deadlines.iter().map(|(seat, _)| *seat).collect();
        let deadline = now + Duration::from_secs(limit.into());
        self.deadlines.extend(seats.without(waiting).iter().map(|seat| (seat, deadline)));
    }

    pub(super) fn start_stopwatch(&mut self, now: Time) {
        self.running_since.get_or_insert(now);
    }

    pub(super) fn stop(&mut self, now: Time) {
        self.banked_ms = self.elapsed_ms(now);
        self.running_since = None;
        self.deadlines.clear();
    }

    /// Takes the part of each outage that came after `since` off every clock, once. A deadline that
    /// was missed before an outage began stays missed.
    pub(super) fn give_back(&mut self, outages: &[Outage], since: Time) {
        for outage in outages {
            let from = outage.from.max(since).max(self.credited_until.unwrap_or(since));
            if !self.are_running() || self.deadline().is_some_and(|deadline| deadline <= from) {
                return;
            }
            let lost = outage.until.since(from);
            if !lost.is_zero() {
                let times = self.deadlines.iter_mut().map(|(_, deadline)| deadline);
                times.chain(&mut self.running_since).for_each(|time| *time = *time + lost);
                self.credited_until = Some(outage.until);
            }
        }
    }
}
