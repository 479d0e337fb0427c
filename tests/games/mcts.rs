//! The generic engine, on games that are small enough to know the answer.

use gridhall::internal::rules::mcts;
use gridhall::{Level, Outcome, Refusal, Seat, Seats};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::players::seeded;
use crate::toy::{Rules, Toy, best};

/// Each takes one to three counters in turn, and whoever takes the last wins.
#[derive(Clone, Serialize, Deserialize)]
struct Nim {
    heap: u32,
    playing: Seats,
    last: Seat,
}

impl Nim {
    fn new(heap: u32, playing: Seats) -> Self {
        Self { heap, playing, last: playing.iter().last().unwrap() }
    }
}

impl Rules for Nim {
    const MOVES: u32 = 4;

    fn to_move(&self) -> Seats {
        self.playing.after(self.last).into_iter().collect()
    }

    fn moves(&self) -> Option<Vec<u32>> {
        Some((1..Self::MOVES).filter(|take| *take <= self.heap).collect())
    }

    fn make(&mut self, seat: Seat, take: u32, _: u32) {
        (self.heap, self.last) = (self.heap - take, seat);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heap == 0).then(|| Outcome::win(self.last, "last"))
    }
}

#[test]
fn it_finds_the_one_winning_move_with_seats_that_have_left() {
    let eighth = Seat::new(7).unwrap();
    assert_eq!(
        best(Nim::new(14, Seats::from(Seat::SECOND).with(eighth)), Seat::SECOND, 8),
        Some(2)
    );
}

#[test]
fn the_levels_find_a_deep_win_ever_more_often() {
    let finds = |level, tries: u64| {
        let game = Toy(Nim::new(13, Seats::all(2)));
        let choose = |seed| mcts::choose(&game, Seat::FIRST, 2, level, &mut seeded(seed));
        (0..tries).filter(|seed| choose(*seed) == Some(1)).count() as f64 / tries as f64
    };
    let [easy, medium, best] =
        [finds(Level::Easy, 30), finds(Level::Medium, 20), finds(Level::Best, 2)];
    assert!(easy < medium && medium < best, "{easy} {medium} {best}");
}

#[test]
fn a_forced_move_needs_no_search() {
    let mut rng = seeded(0);
    let play =
        mcts::choose(&Toy(Nim::new(1, Seats::all(2))), Seat::FIRST, 2, Level::Best, &mut rng);
    assert_eq!((play, rng.next_u64()), (Some(1), seeded(0).next_u64()));
}

/// A solo bet, which wins on as many faces of the die as `FACES` gives it.
#[derive(Clone, Serialize, Deserialize)]
struct Bet(Option<bool>);

impl Rules for Bet {
    const MOVES: u32 = 5;
    const ROLLS: bool = true;

    fn to_move(&self) -> Seats {
        Seat::FIRST.into()
    }

    fn make(&mut self, _: Seat, bet: u32, die: u32) {
        const FACES: [u32; 5] = [3, 3, 4, 3, 1];
        self.0 = Some(die < FACES[bet as usize]);
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(if self.0? { Outcome::win(Seat::FIRST, "luck") } else { Outcome::loss("luck") })
    }
}

#[test]
fn it_takes_the_best_odds_and_trusts_no_lucky_roll() {
    assert_eq!(best(Bet(None), Seat::FIRST, 1), Some(2));
}

/// Three seats each name a number at once. The highest wins, but a seat that names 3 is last.
#[derive(Clone, Serialize, Deserialize)]
struct Auction([Option<u32>; 3]);

impl Rules for Auction {
    const MOVES: u32 = 4;

    fn to_move(&self) -> Seats {
        Seats::all(3).iter().filter(|seat| self.0[seat.index()].is_none()).collect()
    }

    fn make(&mut self, seat: Seat, bid: u32, _: u32) {
        self.0[seat.index()] = Some(bid);
    }

    fn outcome(&self) -> Option<Outcome> {
        let scores = self.0.map(|bid| bid.filter(|bid| *bid < 3));
        self.to_move().is_empty().then(|| Outcome::by_score(scores, "highest"))
    }
}

#[test]
fn it_moves_for_its_own_seat_when_several_may_move() {
    assert_eq!(best(Auction([None; 3]), Seat::SECOND, 3), Some(2));
}

/// Seat 0 cannot win, but chooses between second place and third.
#[derive(Clone, Serialize, Deserialize)]
struct Podium(Option<u32>);

impl Rules for Podium {
    const MOVES: u32 = 6;

    fn to_move(&self) -> Seats {
        Seat::FIRST.into()
    }

    fn make(&mut self, _: Seat, play: u32, _: u32) {
        self.0 = Some(play);
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::by_score([if self.0? == 4 { 2 } else { 0 }, 1, 3], "score"))
    }
}

#[test]
fn it_plays_for_second_place_among_three() {
    assert_eq!(best(Podium(None), Seat::FIRST, 3), Some(4));
}

/// Only move 1 keeps the game going, and it goes on for ever: 0 is refused, 2 has no effect, and 3
/// loses at the first turn and has no effect later.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Endless {
    turns: u32,
    is_lost: bool,
}

impl Rules for Endless {
    const MOVES: u32 = 4;

    fn to_move(&self) -> Seats {
        Seat::new(self.turns as usize % 2).into_iter().collect()
    }

    fn judge(&self, play: u32) -> Result<bool, Refusal> {
        match play {
            0 => Err(Refusal::rule("never", "that is never allowed")),
            _ => Ok(play == 1 || (play, self.turns) == (3, 0)),
        }
    }

    fn make(&mut self, _: Seat, play: u32, _: u32) {
        (self.turns, self.is_lost) = (self.turns + 1, play == 3);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_lost.then(|| Outcome::win(Seat::SECOND, "gave_up"))
    }
}

#[test]
fn it_prefers_an_endless_game_to_a_loss_and_never_wastes_a_move() {
    assert_eq!(best(Endless::default(), Seat::FIRST, 2), Some(1));
}

/// After the first move, it breaks a different promise for each move that could have been made.
#[derive(Clone, Serialize, Deserialize)]
struct Broken(Option<u32>);

impl Rules for Broken {
    const MOVES: u32 = 7;

    fn to_move(&self) -> Seats {
        match self.0 {
            Some(0) => Seats::NONE,
            Some(1) => Seat::new(7).into_iter().collect(),
            _ => Seats::all(2),
        }
    }

    fn moves(&self) -> Option<Vec<u32>> {
        match self.0 {
            Some(2) => None,
            Some(3) => Some(Vec::new()),
            _ => Some((0..Self::MOVES).collect()),
        }
    }

    fn judge(&self, _: u32) -> Result<bool, Refusal> {
        Ok(self.0 != Some(4))
    }

    fn make(&mut self, _: Seat, play: u32, _: u32) {
        self.0 = Some(play);
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.0? {
            5 => Some(Outcome::win(Seat::new(7)?, "stranger")),
            6 => Some(Outcome::by_score([0; 0], "nobody")),
            _ => None,
        }
    }
}

#[test]
fn a_broken_game_gets_a_move_or_none_and_no_panic() {
    let choose = |game, players| {
        mcts::choose(&Toy(Broken(game)), Seat::FIRST, players, Level::Medium, &mut seeded(1))
    };
    for players in [0, 1, 2, 9] {
        assert!(choose(None, players).is_some());
    }
    assert_eq!([2, 3, 4].map(|fault| choose(Some(fault), 2)), [None; 3]);
}
