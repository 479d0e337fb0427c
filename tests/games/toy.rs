//! Tiny games for the generic engine, each of which needs only a few lines of rules.

use std::ops::RangeInclusive;

use gridhall::internal::rules::mcts;
use gridhall::{Game, Level, NoOptions, Outcome, Refusal, Seat, Seats, Viewer};
use rand::{Rng, RngExt};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::players::seeded;

/// A game whose moves are the numbers below `MOVES`.
pub trait Rules: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const MOVES: u32;
    /// Whether a die, from 0 to 5, is rolled for each move.
    const ROLLS: bool = false;

    fn to_move(&self) -> Seats;
    fn make(&mut self, seat: Seat, play: u32, die: u32);
    fn outcome(&self) -> Option<Outcome>;

    /// Whether a listed move has an effect.
    fn judge(&self, _play: u32) -> Result<bool, Refusal> {
        Ok(true)
    }

    fn moves(&self) -> Option<Vec<u32>> {
        Some((0..Self::MOVES).collect())
    }
}

#[derive(Clone, Serialize, serde::Deserialize)]
pub struct Toy<R>(pub R);

impl<R: Rules> Game for Toy<R> {
    const KIND: &'static str = "toy";
    const NAME: &'static str = "Toy";
    const PLAYERS: RangeInclusive<usize> = 1..=8;
    const SECRETS: bool = false;

    type Options = NoOptions;
    type Move = u32;
    type Event = (u32, u32);
    type ShownMove = u32;
    type View = NoOptions;

    fn setup(_: &NoOptions, _: usize, _: &mut dyn Rng) -> Self {
        unreachable!("each test sets up its own position")
    }

    fn to_move(&self) -> Seats {
        self.0.to_move()
    }

    fn decide(
        &self,
        _: Seat,
        play: &u32,
        rng: &mut dyn Rng,
    ) -> Result<Option<(u32, u32)>, Refusal> {
        Ok(self.0.judge(*play)?.then(|| (*play, if R::ROLLS { rng.random_range(0..6) } else { 0 })))
    }

    fn apply(&mut self, seat: Seat, &(play, die): &(u32, u32)) {
        self.0.make(seat, play, die);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn view(&self, _: Viewer) -> NoOptions {
        NoOptions {}
    }

    fn show_move(event: &(u32, u32), _: Seat, _: Viewer) -> Option<u32> {
        Some(event.0)
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<u32>> {
        self.0.moves()
    }
}

/// The move that `best` makes.
pub fn best(rules: impl Rules, seat: Seat, players: usize) -> Option<u32> {
    mcts::choose(&Toy(rules), seat, players, Level::Best, &mut seeded(0))
}
