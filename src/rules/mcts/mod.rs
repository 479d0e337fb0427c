//! The generic engine: Monte Carlo tree search, for any game that lists its moves and has no secrets.
//!
//! The budget counts work and never reads a clock, so a seed gives the same move on any machine.
//! Only a script, whose speed cannot be guessed, is charged for the time that it takes.

mod prior;
mod searchable;
mod simulator;
mod tree;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use serde::Serialize;
use serde_json::json;

pub use self::searchable::Searchable;
use self::simulator::{Effect, Simulator};
use self::tree::Tree;
use super::game::Level;
use super::seat::Seat;
use crate::json::{self, Object};

/// More moves than this could not each be tried even once.
const MAX_CANDIDATES: usize = 1000;

/// A level's budget, in the simulator's units, and how often it moves at random. A smaller budget
/// alone would still play a small game perfectly.
const fn strength(level: Level) -> (u64, f64) {
    match level {
        Level::Easy => (200_000, 0.3),
        Level::Medium => (4_000_000, 0.05),
        Level::Best => (50_000_000, 0.0),
    }
}

/// A move for a seat that is to move, or `None` if no listed move has any effect.
pub fn choose<G: Searchable>(
    game: &G,
    seat: Seat,
    players: usize,
    level: Level,
    rng: &mut dyn Rng,
) -> Option<G::Move> {
    let mut moves = game.legal_moves(seat)?;
    if moves.len() < 2 {
        return moves.pop();
    }
    // This breaks ties, and makes a fair sample of a very long list.
    moves.shuffle(rng);
    let (budget, slips) = strength(level);
    let mut simulator = Simulator::new(players, rng);
    let mut candidates = Vec::new();
    for play in moves {
        match simulator.probe(game, seat, &play) {
            Some(Effect::Wins) => return Some(play),
            Some(effect) => candidates.push((play, effect)),
            None => {}
        }
        if candidates.len() == MAX_CANDIDATES {
            break;
        }
    }
    if candidates.len() < 2 || rng.random_bool(slips) {
        return candidates.choose(rng).map(|(play, _)| play.clone());
    }

    simulator.begin(game, seat, budget);
    let mut tree = Tree::new(seat, prior::at_root(&mut simulator, game, seat, candidates));
    while !simulator.is_spent() {
        tree.simulate(&mut simulator, game.clone());
    }
    tree.into_best_move()
}

/// The hint that suggests an engine's move.
pub fn hint(play: &impl Serialize) -> Option<Object> {
    let play = serde_json::to_value(play).ok()?;
    let explanation = "This is the move that the engine would make.";
    let hint =
        json!({"move": play, "reason": "best_found", "explanation": explanation, "exact": false});
    json::to_object(&hint).ok()
}
