//! The match: seats, clocks, pausing, resigning and places, written once for every game.

mod clocks;
mod playable;
mod result;

use rand::Rng;
use serde::{Deserialize, Serialize};

use self::clocks::Clocks;
pub use self::playable::Playable;
pub use self::result::{MatchResult, Verdict};
use super::game::{Phase, Viewer};
use super::outcome::Outcome;
use super::refusal::Refusal;
use super::seat::{Seat, Seats};
use crate::time::{Outage, Time};

/// What a seat can do. With a move inside it is a request, and with an event a piece of history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action<T> {
    Play(T),
    Resign,
    Pause,
    Resume,
    /// These seats missed their deadline. Only the match itself does this.
    Timeout(Seats),
}

impl<T> Action<T> {
    /// Converts the move or the event inside, if there is one.
    pub fn try_map<U, E>(&self, convert: impl FnOnce(&T) -> Result<U, E>) -> Result<Action<U>, E> {
        Ok(match self {
            Self::Play(inner) => Action::Play(convert(inner)?),
            Self::Resign => Action::Resign,
            Self::Pause => Action::Pause,
            Self::Resume => Action::Resume,
            Self::Timeout(seats) => Action::Timeout(*seats),
        })
    }
}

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
    /// The seats that have not made a move yet.
    #[serde(default, skip_serializing_if = "Seats::is_empty")]
    unmoved: Seats,
    /// The seats that have resigned or run out of time, in the order in which they did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left: Vec<Seats>,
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
            unmoved,
            left: Vec::new(),
            wasted_moves: 0,
            clocks: Clocks::default(),
            changed_at: now,
            game,
        }
    }

    /// Gives each move a time limit.
    pub fn with_move_seconds(mut self, move_seconds: Option<u32>) -> Self {
        self.clocks.move_seconds = move_seconds;
        self
    }

    pub fn with_ranked(self, ranked: bool) -> Self {
        Self { ranked, ..self }
    }

    /// The same match around another form of its game.
    pub fn with_game<H>(self, game: H) -> Match<H, P> {
        let Self { seats, status, ranked, unmoved, left, wasted_moves, clocks, changed_at, .. } =
            self;
        Match { seats, status, ranked, unmoved, left, wasted_moves, clocks, changed_at, game }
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

    /// The seats that have resigned or run out of time.
    pub fn out(&self) -> Seats {
        self.left.iter().copied().fold(Seats::NONE, Seats::with)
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
        self.status = Status::Finished(result);
    }

    fn active(&self) -> Seats {
        Seats::all(self.seat_count()).without(self.out())
    }
}

impl<G: Playable, P: Occupant> Match<G, P> {
    /// The seats that may move now.
    pub fn to_move(&self) -> Seats {
        match self.status {
            Status::Playing => self.game.to_move().intersection(self.active()),
            Status::Waiting | Status::Paused | Status::Finished(_) => Seats::NONE,
        }
    }

    /// A seat for which the engine has to move now.
    pub fn engine_to_move(&self) -> Option<Seat> {
        self.to_move().intersection(self.engines()).first()
    }

    /// Puts a player in the first free seat, and gives it.
    pub fn join(&mut self, player: P, now: Time) -> Result<Seat, Refusal> {
        let seat = self.free_seats().first().ok_or(Refusal::GAME_FULL)?;
        self.sit(seat, player, now).map(|()| seat)
    }

    /// Puts a player in one seat. Filling the last seat starts the match.
    pub fn sit(&mut self, seat: Seat, player: P, now: Time) -> Result<(), Refusal> {
        let is_waiting = self.is_waiting();
        match self.seats.get_mut(seat.index()) {
            Some(free @ None) if is_waiting => *free = Some(player),
            Some(None) => return Err(Refusal::GAME_OVER),
            Some(Some(_)) | None => return Err(Refusal::GAME_FULL),
        }
        self.changed_at = now;
        if self.free_seats().is_empty() {
            self.go_on(Seats::NONE, now);
        }
        Ok(())
    }

    /// Judges an action and carries it out. Says whether it had an effect.
    pub fn act(
        &mut self,
        seat: Seat,
        action: &Action<G::Move>,
        now: Time,
        rng: &mut dyn Rng,
    ) -> Result<bool, Refusal> {
        let event = self.decide(seat, action, rng)?;
        Ok(event.map(|event| self.apply(seat, &event, now)).is_some())
    }

    /// Judges an action, and changes nothing. Gives what happens, or `None` if nothing does.
    pub fn decide(
        &self,
        seat: Seat,
        action: &Action<G::Move>,
        rng: &mut dyn Rng,
    ) -> Result<Option<Action<G::Event>>, Refusal> {
        match (&self.status, action) {
            (Status::Finished(_), _) => Err(Refusal::GAME_OVER),
            _ if self.out().contains(seat) => Err(Refusal::OUT_OF_GAME),
            (_, Action::Resign) => Ok(Some(Action::Resign)),
            (Status::Waiting, _) => Err(Refusal::NOT_STARTED),
            (_, Action::Pause | Action::Resume) if self.seat_count() > 1 => {
                Err(Refusal::CANNOT_PAUSE)
            }
            (Status::Paused, Action::Pause)
            | (Status::Playing, Action::Resume)
            | (_, Action::Timeout(_)) => Ok(None),
            (_, Action::Pause) => Ok(Some(Action::Pause)),
            (_, Action::Resume) => Ok(Some(Action::Resume)),
            (Status::Paused, Action::Play(_)) => Err(Refusal::PAUSED),
            (_, Action::Play(_)) if !self.to_move().contains(seat) => Err(Refusal::NOT_YOUR_TURN),
            (_, Action::Play(play)) => Ok(self.game.decide(seat, play, rng)?.map(Action::Play)),
        }
    }

    /// Carries out what [`decide`](Self::decide) gave, now or, in a replay, long ago.
    pub fn apply(&mut self, seat: Seat, event: &Action<G::Event>, now: Time) {
        self.changed_at = now;
        match event {
            Action::Play(event) => {
                self.game.apply(seat, event);
                self.unmoved = self.unmoved.without(seat);
                self.go_on(seat.into(), now);
            }
            Action::Resign => self.forfeit(seat.into(), "resigned", now),
            Action::Timeout(seats) => self.forfeit(*seats, "timeout", now),
            Action::Pause => {
                self.clocks.stop(now);
                self.status = Status::Paused;
                self.ranked = false;
            }
            Action::Resume => self.go_on(Seats::NONE, now),
        }
    }

    /// Ends the match if the game is over, and otherwise waits for the next move.
    fn go_on(&mut self, moved: Seats, now: Time) {
        if let Some(outcome) = self.game.outcome() {
            return self.finish(MatchResult::new(&outcome, self.seat_count(), &self.left), now);
        }
        self.status = Status::Playing;
        // Faulty rules that wait for nobody, or for a seat that has left, would hold the rest for ever.
        if self.to_move().is_empty() {
            return self.abort("stalled", now);
        }
        // The engine's time is the server's, so nobody's deadline runs while it has to move.
        let seats = if self.engine_to_move().is_some() { Seats::NONE } else { self.to_move() };
        self.clocks.wait_for(seats, moved, now);
        if self.game.is_timed() {
            self.clocks.start_stopwatch(now);
        }
    }

    fn forfeit(&mut self, seats: Seats, reason: &'static str, now: Time) {
        let plays_on =
            self.could_go_on_without(seats) && seats.iter().all(|seat| self.game.leave(seat));
        if !plays_on && !self.unmoved.intersection(self.active()).is_empty() {
            return self.abort(reason, now);
        }
        self.left.push(seats);
        if plays_on {
            return self.go_on(Seats::NONE, now);
        }
        let is_solo = self.seat_count() == 1;
        let outcome = if is_solo { Outcome::loss(reason) } else { Outcome::draw(reason) };
        self.finish(MatchResult::new(&outcome, self.seat_count(), &self.left), now);
    }
}
