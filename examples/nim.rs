//! A whole server with one more game: `cargo run --example nim`, then open http://127.0.0.1:3000/.
//!
//! Players take one to three matches from a heap of random size. Whoever takes the last one wins.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use gridhall::rand::{Rng, RngExt};
use gridhall::utoipa::{self, ToSchema};
use gridhall::{Game, Games, NoOptions, Outcome, Refusal, Seat, Seats, Viewer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize, ToSchema)]
struct Nim {
    /// The matches in the heap.
    left: u32,
    /// The seats that are still in the game.
    playing: Seats,
    /// The seat to move or, once the heap is empty, the one that emptied it.
    turn: Seat,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
enum Move {
    Take { count: u32 },
}

impl Nim {
    fn counts(&self) -> RangeInclusive<u32> {
        1..=self.left.min(3)
    }

    fn pass_turn(&mut self) {
        self.turn = self.playing.after(self.turn).unwrap_or(self.turn);
    }
}

impl Game for Nim {
    const KIND: &'static str = "nim";
    const NAME: &'static str = "Nim";
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const SECRETS: bool = false;

    type Options = NoOptions;
    type Move = Move;
    type Event = Move;
    type ShownMove = Move;
    type View = Self;

    fn setup(_: &NoOptions, players: usize, rng: &mut dyn Rng) -> Self {
        Self { left: rng.random_range(15..=25), playing: Seats::all(players), turn: Seat::FIRST }
    }

    fn to_move(&self) -> Seats {
        self.turn.into()
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<Move>> {
        Some(self.counts().map(|count| Move::Take { count }).collect())
    }

    fn decide(&self, _: Seat, play: &Move, _: &mut dyn Rng) -> Result<Option<Move>, Refusal> {
        let Move::Take { count } = play;
        if !self.counts().contains(count) {
            return Err(Refusal::rule("bad_count", "take 1 to 3 of those that are left"));
        }
        Ok(Some(play.clone()))
    }

    fn apply(&mut self, _: Seat, Move::Take { count }: &Move) {
        self.left -= count;
        if self.left > 0 {
            self.pass_turn();
        }
    }

    fn leave(&mut self, seat: Seat) -> bool {
        self.playing = self.playing.without(seat);
        if self.turn == seat {
            self.pass_turn();
        }
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::win(self.turn, "last_taken"))
    }

    fn view(&self, _: Viewer) -> Self {
        self.clone()
    }

    fn show_move(play: &Move, _: Seat, _: Viewer) -> Option<Move> {
        Some(play.clone())
    }
}

fn main() -> ExitCode {
    gridhall::run(Games::builtin().with::<Nim>())
}

#[test]
fn nim_keeps_the_promises_of_a_game() -> Result<(), gridhall::Violation> {
    gridhall::check_game::<Nim>(&NoOptions {}, 100)
}
