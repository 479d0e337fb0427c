//! The match: seats, clocks, pausing and resigning, written once for every game.

use std::time::Duration;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::stopwatch::Stopwatch;
use super::{Game, Outcome, Phase, Reason, Refusal, Seat};
use crate::time::Time;

/// What a seat can do. With a move inside it is a request; with an event, a piece of history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action<T> {
    Play(T),
    Resign,
    Pause,
    Resume,
}

impl<T> Action<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Action<U> {
        match self {
            Self::Play(inner) => Action::Play(convert(inner)),
            Self::Resign => Action::Resign,
            Self::Pause => Action::Pause,
            Self::Resume => Action::Resume,
        }
    }
}

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Waiting,
    Playing {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        deadline: Option<Time>,
    },
    Paused,
    Finished(Outcome),
}

/// A game `G` and its players, whom each protocol names in its own way, `P`.
///
/// It keeps no history, so its size does not grow with the length of the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Match<G, P> {
    players: [Option<P>; 2],
    status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    move_seconds: Option<u32>,
    /// Whether the result still counts for a leaderboard.
    ranked: bool,
    stopwatch: Stopwatch,
    changed_at: Time,
    game: G,
}

impl<G: Game, P: PartialEq> Match<G, P> {
    /// An unranked match with no time limit, waiting for its players.
    pub fn new(game: G, now: Time) -> Self {
        Self {
            players: [None, None],
            status: Status::Waiting,
            move_seconds: None,
            ranked: false,
            stopwatch: Stopwatch::default(),
            changed_at: now,
            game,
        }
    }

    /// Gives each move a time limit. Whoever misses it loses.
    pub fn with_move_seconds(self, move_seconds: Option<u32>) -> Self {
        Self { move_seconds, ..self }
    }

    pub fn with_ranked(self, ranked: bool) -> Self {
        Self { ranked, ..self }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn status(&self) -> Status {
        self.status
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

    pub fn outcome(&self) -> Option<Outcome> {
        match self.status {
            Status::Finished(outcome) => Some(outcome),
            Status::Waiting | Status::Playing { .. } | Status::Paused => None,
        }
    }

    pub fn winner(&self) -> Option<&P> {
        self.player(self.outcome()?.winner()?)
    }

    /// The seat to move, while the match is being played.
    pub fn turn(&self) -> Option<Seat> {
        matches!(self.status, Status::Playing { .. }).then(|| self.game.turn())
    }

    pub fn deadline(&self) -> Option<Time> {
        match self.status {
            Status::Playing { deadline } => deadline,
            Status::Waiting | Status::Paused | Status::Finished(_) => None,
        }
    }

    pub fn elapsed_ms(&self, now: Time) -> u64 {
        self.stopwatch.elapsed_ms(now)
    }

    pub fn player(&self, seat: Seat) -> Option<&P> {
        self.players[seat.index()].as_ref()
    }

    /// The filled seats, in order.
    pub fn players(&self) -> impl Iterator<Item = (Seat, &P)> {
        Seat::BOTH.into_iter().filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    pub fn seat_of(&self, player: &P) -> Result<Seat, Refusal> {
        let found = self.players().find(|(_, seated)| *seated == player);
        found.map(|(seat, _)| seat).ok_or(Refusal::NotAPlayer)
    }

    /// The only way for a game's state to reach a player.
    pub fn view(&self, now: Time) -> G::View {
        self.game.view(match self.status {
            Status::Waiting => Phase::Waiting,
            Status::Playing { .. } => Phase::Playing,
            Status::Paused => Phase::Paused,
            Status::Finished(_) => Phase::Finished { elapsed_ms: self.elapsed_ms(now) },
        })
    }

    /// Puts a player in the first free seat.
    pub fn join(&mut self, player: P, now: Time) -> Result<(), Refusal> {
        let seat = self.free_seats().next().ok_or(Refusal::GameFull)?;
        self.sit(seat, player, now)
    }

    /// Puts a player in one seat. Filling the last seat starts the match.
    pub fn sit(&mut self, seat: Seat, player: P, now: Time) -> Result<(), Refusal> {
        if !self.free_seats().any(|free| free == seat) {
            return Err(Refusal::GameFull);
        }
        if self.status != Status::Waiting {
            return Err(Refusal::GameOver);
        }
        self.players[seat.index()] = Some(player);
        self.changed_at = now;
        if self.free_seats().next().is_none() {
            self.await_move(now);
        }
        Ok(())
    }

    /// Judges an action and carries it out. Gives what happened, or `None` if nothing did.
    pub fn act(
        &mut self,
        seat: Seat,
        action: &Action<G::Move>,
        now: Time,
        rng: &mut dyn Rng,
    ) -> Result<Option<Action<G::Event>>, Refusal> {
        let deed = self.decide(seat, action, rng)?;
        if let Some(deed) = &deed {
            self.apply(seat, deed, now);
        }
        Ok(deed)
    }

    /// Carries out what [`decide`](Self::decide) gave, now or, in a replay, long ago.
    pub fn apply(&mut self, seat: Seat, deed: &Action<G::Event>, now: Time) {
        self.changed_at = now;
        match deed {
            Action::Play(event) => {
                self.game.apply(event);
                match self.game.outcome() {
                    Some(outcome) => self.finish(outcome, now),
                    None => self.await_move(now),
                }
            }
            Action::Resign => self.forfeit(seat, Reason::Resigned, now),
            Action::Pause => {
                self.stopwatch.stop(now);
                self.status = Status::Paused;
                self.ranked = false;
            }
            Action::Resume => self.await_move(now),
        }
    }

    /// Ends the match if its deadline has passed, and says whether it did.
    pub fn enforce_deadline(&mut self, now: Time) -> bool {
        let missed = self.deadline().filter(|deadline| *deadline <= now);
        if let Some(deadline) = missed {
            self.forfeit(self.game.turn(), Reason::Timeout, deadline);
        }
        missed.is_some()
    }

    /// Ends a match that nobody joined.
    pub fn abandon(&mut self) {
        if self.status == Status::Waiting {
            self.status = Status::Finished(Outcome::Aborted { reason: Reason::Abandoned });
        }
    }

    /// Judges an action, and changes nothing.
    pub fn decide(
        &self,
        seat: Seat,
        action: &Action<G::Move>,
        rng: &mut dyn Rng,
    ) -> Result<Option<Action<G::Event>>, Refusal> {
        match (self.status, action) {
            (Status::Finished(_), _) => Err(Refusal::GameOver),
            (_, Action::Resign) => Ok(Some(Action::Resign)),
            (Status::Waiting, _) => Err(Refusal::NotStarted),
            (_, Action::Pause | Action::Resume) if !self.game.is_solo() => {
                Err(Refusal::CannotPause)
            }
            (Status::Paused, Action::Pause) | (Status::Playing { .. }, Action::Resume) => Ok(None),
            (_, Action::Pause) => Ok(Some(Action::Pause)),
            (_, Action::Resume) => Ok(Some(Action::Resume)),
            (Status::Paused, Action::Play(_)) => Err(Refusal::Paused),
            (_, Action::Play(_)) if seat != self.game.turn() => Err(Refusal::NotYourTurn),
            (_, Action::Play(play)) => Ok(self.game.decide(play, rng)?.map(Action::Play)),
        }
    }

    fn free_seats(&self) -> impl Iterator<Item = Seat> {
        let seats = if self.game.is_solo() { 1 } else { 2 };
        Seat::BOTH.into_iter().take(seats).filter(|seat| self.player(*seat).is_none())
    }

    fn await_move(&mut self, now: Time) {
        let deadline = self.move_seconds.map(|limit| now + Duration::from_secs(limit.into()));
        self.status = Status::Playing { deadline };
        if self.game.is_timed() {
            self.stopwatch.start(now);
        }
    }

    fn forfeit(&mut self, seat: Seat, reason: Reason, now: Time) {
        let outcome = match self.status {
            Status::Waiting => Outcome::Aborted { reason },
            _ if self.game.is_solo() => Outcome::Loss { reason },
            _ => Outcome::Win { winner: seat.other(), reason },
        };
        self.finish(outcome, now);
    }

    fn finish(&mut self, outcome: Outcome, now: Time) {
        self.stopwatch.stop(now);
        self.status = Status::Finished(outcome);
    }
}
