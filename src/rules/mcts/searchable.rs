//! What the search needs of a game.

use rand::Rng;

use crate::rules::{Game, Outcome, Seat, Seats};

/// A position that can be copied and played on: a Rust [`Game`], or a script's.
pub trait Searchable: Clone {
    type Move: Clone + PartialEq;

    fn to_move(&self) -> Seats;
    fn outcome(&self) -> Option<Outcome>;
    fn legal_moves(&self, seat: Seat) -> Option<Vec<Self::Move>>;
    /// Says whether the move had an effect. It draws from `rng` exactly if chance had a part.
    fn make(&mut self, seat: Seat, play: &Self::Move, rng: &mut dyn Rng) -> bool;
    /// How much a copy has to copy.
    fn bytes(&self) -> u64;

    /// The work that the whole search has cost so far, beyond what the simulator estimates.
    fn metered_work(&self) -> u64 {
        0
    }
}

impl<G: Game> Searchable for G {
    type Move = G::Move;

    fn to_move(&self) -> Seats {
        Game::to_move(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }

    fn legal_moves(&self, seat: Seat) -> Option<Vec<G::Move>> {
        Game::legal_moves(self, seat)
    }

    fn make(&mut self, seat: Seat, play: &G::Move, rng: &mut dyn Rng) -> bool {
        let Ok(Some(event)) = self.decide(seat, play, rng) else { return false };
        self.apply(seat, &event);
        true
    }

    fn bytes(&self) -> u64 {
        serde_json::to_vec(self).map_or(0, |json| json.len() as u64)
    }
}
