//! The match: seats, clocks, pausing, resigning, draws and places, written once for every game.

mod acting;
mod action;
mod clocks;
mod playable;
mod result;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::action::{Action, MATCH_MOVES};
use self::clocks::Clocks;
pub use self::playable::Playable;
pub use self::result::{MatchResult, Verdict};
use super::game::{Phase, Viewer};
use super::match_options::MatchOptions;
use super::refusal::Refusal;
use super::seat::{Seat, Seats};
use crate::time::{Outage, Time};

/// Where a match stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Waiting,
    Playing,
    Paused,
    Finished(MatchResult),
}

/// Whoever is in a seat. Each protocol names its players in its own way.
pub trait Occupant: PartialEq {
    fn is_engine(&self) -> bool {
        false
    }
}

/// A game `G` and its players `P`. It keeps no history, so it does not grow as the game goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Match<G, P> {
    seats: Vec<Option<P>>,
    status: Status,
    /// Whether the result still counts for a leaderboard.
    ranked: bool,
    /// Whether a player who gives it up loses even before each has moved, as in a tournament.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    binding: bool,
    /// The seats that have not made a move yet.
    #[serde(default, skip_serializing_if = "Seats::is_empty")]
    unmoved: Seats,
    /// The seats that have resigned or run out of time, in the order in which they did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left: Vec<Seats>,
    #[serde(default, skip_serializing_if = "Seats::is_empty")]
    draw_offers: Seats,
    /// How many offers have been made since the last move.
    #[serde(default, skip_serializing_if = "is_zero")]
    recent_offers: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    wasted_moves: u32,
    clocks: Clocks,
    changed_at: Time,
    game: G,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// What can be known of a match without the rules of its game.
impl<G, P: Occupant> Match<G, P> {
    /// An unranked match with no time limit, waiting for its players.
    pub fn new(game: G, players: usize, now: Time) -> Self {
        let unmoved = Seats::all(players);
        Self {
            seats: unmoved.iter().map(|_| None).collect(),
            status: Status::Waiting,
            ranked: false,
            binding: false,
            unmoved,
            left: Vec::new(),
            draw_offers: Seats::NONE,
            recent_offers: 0,
            wasted_moves: 0,
            clocks: Clocks::default(),
            changed_at: now,
            game,
        }
    }

    /// Gives it the time limit of these options.
    pub fn with_clocks(self, options: &MatchOptions) -> Self {
        Self { clocks: Clocks::new(options), ..self }
    }

    /// Gives these seats an allowance for their first move. Call it before the match begins.
    pub fn allow_first_move(&mut self, seats: Seats) {
        if self.clocks.have_limit() {
            self.clocks.people = self.clocks.people.with(seats);
        }
    }

    pub fn first_move_allowances(&self) -> Seats {
        self.clocks.people
    }

    pub fn with_ranked(self, ranked: bool) -> Self {
        Self { ranked, ..self }
    }

    pub fn set_binding(&mut self, binding: bool) {
        self.binding = binding;
    }

    /// The same match around another form of its game.
    pub fn with_game<H>(self, game: H) -> Match<H, P> {
        let Self { seats, status, ranked, binding, unmoved, left, draw_offers, .. } = self;
        let Self { recent_offers, wasted_moves, clocks, changed_at, .. } = self;
        Match {
            seats,
            status,
            ranked,
            binding,
            unmoved,
            left,
            draw_offers,
            recent_offers,
            wasted_moves,
            clocks,
            changed_at,
            game,
        }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, for a recorded change that the next [`apply`](Self::apply) accounts for.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn is_waiting(&self) -> bool {
        self.status == Status::Waiting
    }

    /// When a player last sat down or acted.
    pub fn changed_at(&self) -> Time {
        self.changed_at
    }

    pub fn is_ranked(&self) -> bool {
        self.ranked
    }

    pub fn unrank(&mut self) {
        self.ranked = false;
    }

    pub fn result(&self) -> Option<&MatchResult> {
        match &self.status {
            Status::Finished(result) => Some(result),
            Status::Waiting | Status::Playing | Status::Paused => None,
        }
    }

    pub fn winner(&self) -> Option<&P> {
        self.player(self.result()?.winner?)
    }

    /// When a seat will next lose on time.
    pub fn deadline(&self) -> Option<Time> {
        self.clocks.deadline()
    }

    pub fn elapsed_ms(&self, now: Time) -> u64 {
        self.clocks.elapsed_ms(now)
    }

    /// What is left in each seat's bank, if the seats have banks.
    pub fn banks_ms(&self, now: Time) -> Option<Vec<u64>> {
        self.clocks.banks_ms(now)
    }

    pub fn running_banks(&self) -> Seats {
        self.clocks.running_banks()
    }

    pub fn draw_offers(&self) -> Seats {
        self.draw_offers
    }

    pub fn has_running_clock(&self) -> bool {
        self.clocks.are_running()
    }

    pub fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub fn player(&self, seat: Seat) -> Option<&P> {
        self.seats.get(seat.index())?.as_ref()
    }

    /// The filled seats, in order.
    pub fn players(&self) -> impl Iterator<Item = (Seat, &P)> {
        Seats::all(self.seat_count()).iter().filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    pub fn seat_of(&self, player: &P) -> Result<Seat, Refusal> {
        let found = self.players().find(|(_, seated)| *seated == player);
        found.map(|(seat, _)| seat).ok_or(Refusal::NOT_A_PLAYER)
    }

    pub fn free_seats(&self) -> Seats {
        Seats::all(self.seat_count()).iter().filter(|seat| self.player(*seat).is_none()).collect()
    }

    /// Gives a filled seat to someone else, who goes on from there.
    pub fn replace(&mut self, seat: Seat, player: P) {
        if let Some(Some(seated)) = self.seats.get_mut(seat.index()) {
            *seated = player;
        }
    }

    /// Frees a seat in a match that has not begun.
    pub fn stand_up(&mut self, seat: Seat, now: Time) {
        if let (Status::Waiting, Some(taken)) = (&self.status, self.seats.get_mut(seat.index())) {
            *taken = None;
            self.clocks.people = self.clocks.people.without(seat);
            self.changed_at = now;
        }
    }

    /// The seats that have resigned or run out of time.
    pub fn out(&self) -> Seats {
        self.left.iter().copied().fold(Seats::NONE, Seats::with)
    }

    /// The seats that have not made a move.
    pub fn unmoved(&self) -> Seats {
        self.unmoved
    }

    /// The seats that the engine plays.
    pub fn engines(&self) -> Seats {
        self.players().filter(|(_, player)| player.is_engine()).map(|(seat, _)| seat).collect()
    }

    /// How the game is to be shown to a seat, or to a spectator. A deal stays hidden from its own
    /// seat while others may still join, or its owner would wait only with a good one.
    pub fn viewer(&self, seat: Option<Seat>) -> Viewer {
        let phase = match self.status {
            Status::Waiting => return Viewer { seat: None, phase: Phase::Waiting },
            Status::Playing => Phase::Playing,
            Status::Paused => Phase::Paused,
            Status::Finished(_) => Phase::Finished {
                elapsed_ms: self.elapsed_ms(self.changed_at),
                wasted_moves: self.wasted_moves,
            },
        };
        Viewer { seat, phase }
    }

    /// Notes a move that was allowed but had no effect.
    pub fn count_wasted_move(&mut self) {
        self.wasted_moves = self.wasted_moves.saturating_add(1);
    }

    /// Gives back the time in which the server could not take a move.
    pub fn give_back(&mut self, outages: &[Outage]) {
        self.clocks.give_back(outages, self.changed_at);
    }

    /// Gives a seat back the time for which the move that it is about to make has waited for the server.
    pub fn excuse(&mut self, seat: Seat, delay: Duration) {
        self.clocks.extend(seat, delay);
    }

    /// The seats that had missed their deadline by this time, and when they missed it.
    pub fn overdue(&self, time: Time) -> Option<(Seats, Time)> {
        let deadline = self.deadline().filter(|deadline| *deadline <= time)?;
        Some((self.clocks.seats_due_at(deadline), deadline))
    }

    /// Ends a match in a way that counts for nobody.
    pub fn abort(&mut self, reason: &str, now: Time) {
        self.ranked = false;
        self.finish(MatchResult::aborted(reason), now);
    }

    /// Whether enough players would be left without these seats, should the game know how to go on.
    pub fn could_go_on_without(&self, seats: Seats) -> bool {
        let rest = self.active().without(seats);
        !self.is_waiting() && rest.len() > 1 && !rest.without(self.engines()).is_empty()
    }

    fn finish(&mut self, result: MatchResult, now: Time) {
        self.clocks.stop(now);
        self.draw_offers = Seats::NONE;
        self.status = Status::Finished(result);
    }

    fn active(&self) -> Seats {
        Seats::all(self.seat_count()).without(self.out())
    }
}
