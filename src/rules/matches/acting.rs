//! What moves a match on: players sitting down and acting. This needs the rules of its game.

use rand::Rng;

use super::{Action, Match, MatchResult, Occupant, Playable, Status};
use crate::rules::outcome::Outcome;
use crate::rules::refusal::Refusal;
use crate::rules::seat::{Seat, Seats};
use crate::time::Time;

/// Two players could otherwise offer and decline until a third had run out of time.
const MAX_RECENT_OFFERS: u32 = 16;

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
            self.go_on(now);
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
            (_, Action::OfferDraw | Action::DeclineDraw) if self.seat_count() == 1 => {
                Err(Refusal::CANNOT_DRAW)
            }
            // An offer stands, or a player could keep the game changing until the others ran out of time.
            (_, Action::OfferDraw | Action::DeclineDraw) if self.draw_offers.contains(seat) => {
                Ok(None)
            }
            (_, Action::OfferDraw)
                if self.draw_offers.is_empty() && self.recent_offers >= MAX_RECENT_OFFERS =>
            {
                Err(Refusal::TOO_MANY_OFFERS)
            }
            (_, Action::OfferDraw) => Ok(Some(Action::OfferDraw)),
            (_, Action::DeclineDraw) => {
                Ok((!self.draw_offers.is_empty()).then_some(Action::DeclineDraw))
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
                if !self.draw_offers.contains(seat) {
                    self.draw_offers = Seats::NONE;
                }
                self.recent_offers = 0;
                self.clocks.press(seat, now);
                self.go_on(now);
            }
            Action::OfferDraw => {
                self.draw_offers = self.draw_offers.with(seat);
                self.recent_offers += 1;
                self.draw_if_agreed(now);
            }
            Action::DeclineDraw => self.draw_offers = Seats::NONE,
            Action::Resign => self.forfeit(seat.into(), "resigned", now),
            // A person who has never moved was not there at the start, and so loses nothing.
            Action::Timeout(seats)
                if !self.binding && !self.absent_people().intersection(*seats).is_empty() =>
            {
                self.abort("timeout", now);
            }
            Action::Timeout(seats) => self.forfeit(*seats, "timeout", now),
            Action::Pause => {
                self.clocks.stop(now);
                self.status = Status::Paused;
                self.ranked = false;
            }
            Action::Resume => self.go_on(now),
        }
    }

    /// Ends the match if the game is over, and otherwise waits for the next move.
    fn go_on(&mut self, now: Time) {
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
        self.clocks.wait_for(seats, self.unmoved, now);
        if self.game.is_timed() {
            self.clocks.start_stopwatch(now);
        }
    }

    fn absent_people(&self) -> Seats {
        self.unmoved.intersection(self.clocks.people)
    }

    /// The engine agrees when nobody can win.
    fn draw_if_agreed(&mut self, now: Time) {
        let rest = self.active().without(self.draw_offers);
        if !self.draw_offers.is_empty()
            && (rest.is_empty() || rest.without(self.engines()).is_empty() && self.game.is_drawn())
        {
            let result = MatchResult::new(&Outcome::draw("agreed"), self.seat_count(), &self.left);
            self.finish(result, now);
        }
    }

    fn forfeit(&mut self, seats: Seats, reason: &'static str, now: Time) {
        let plays_on =
            self.could_go_on_without(seats) && seats.iter().all(|seat| self.game.leave(seat));
        if !plays_on && !self.binding && !self.unmoved.intersection(self.active()).is_empty() {
            return self.abort(reason, now);
        }
        self.left.push(seats);
        // Nobody may earn a draw by staying away together.
        if self.binding && self.active().is_empty() {
            return self.abort(reason, now);
        }
        if plays_on {
            self.draw_offers = self.draw_offers.without(seats);
            self.go_on(now);
            return self.draw_if_agreed(now);
        }
        let is_solo = self.seat_count() == 1;
        let outcome = if is_solo { Outcome::loss(reason) } else { Outcome::draw(reason) };
        self.finish(MatchResult::new(&outcome, self.seat_count(), &self.left), now);
    }
}
