//! The generic engine.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::game::{Game, Level};
use super::seat::Seat;

pub fn choose<G: Game>(
    game: &G,
    seat: Seat,
    _players: usize,
    _level: Level,
    rng: &mut dyn Rng,
) -> Option<G::Move> {
    game.legal_moves(seat)?.choose(rng).cloned()
}
