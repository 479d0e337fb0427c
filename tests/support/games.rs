//! Games written as another crate would write them, for what the built-in ones do not cover.

use std::ops::RangeInclusive;

use gridhall::{Game, Games, Invalid, NoOptions, Outcome, Refusal, Seat, Seats, Viewer};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub fn with_test_games() -> Games {
    Games::builtin().with::<Auction>().with::<Dice>()
}

/// Each seat is dealt a secret number. In each round all bid at once, and the highest total wins.
#[derive(Clone, Serialize, Deserialize)]
pub struct Auction {
    dealt: Vec<u32>,
    totals: Vec<u32>,
    rounds_left: u32,
    playing: Seats,
    have_bid: Seats,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct AuctionOptions {
    rounds: u32,
}

impl Default for AuctionOptions {
    fn default() -> Self {
        Self { rounds: 2 }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Bid {
    Bid { amount: u32 },
}

#[derive(Serialize, ToSchema)]
pub struct AuctionView {
    dealt: Option<u32>,
    total: Option<u32>,
}

impl Auction {
    fn close_round(&mut self) {
        if self.to_move().is_empty() {
            (self.rounds_left, self.have_bid) = (self.rounds_left - 1, Seats::NONE);
        }
    }
}

impl Game for Auction {
    const KIND: &'static str = "auction";
    const NAME: &'static str = "Auction";
    const PLAYERS: RangeInclusive<usize> = 2..=8;
    const SECRETS: bool = true;

    type Options = AuctionOptions;
    type Move = Bid;
    type Event = Bid;
    type ShownMove = Bid;
    type View = AuctionView;

    fn check_options(options: &AuctionOptions, _: usize) -> Result<(), Invalid> {
        Invalid::unless_within("rounds", options.rounds, 1..=9)
    }

    fn setup(options: &AuctionOptions, players: usize, rng: &mut dyn Rng) -> Self {
        Self {
            dealt: (0..players).map(|_| rng.random_range(1_000_000_000..2_000_000_000)).collect(),
            totals: vec![0; players],
            rounds_left: options.rounds,
            playing: Seats::all(players),
            have_bid: Seats::NONE,
        }
    }

    fn to_move(&self) -> Seats {
        self.playing.without(self.have_bid)
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<Bid>> {
        Some((0..4).map(|amount| Bid::Bid { amount }).collect())
    }

    fn decide(&self, _: Seat, bid: &Bid, _: &mut dyn Rng) -> Result<Option<Bid>, Refusal> {
        match bid {
            Bid::Bid { amount: 0..4 } => Ok(Some(bid.clone())),
            Bid::Bid { .. } => Err(Refusal::rule("too_high", "bid at most 3")),
        }
    }

    fn apply(&mut self, seat: Seat, Bid::Bid { amount }: &Bid) {
        self.totals[seat.index()] += amount;
        self.have_bid = self.have_bid.with(seat);
        self.close_round();
    }

    fn leave(&mut self, seat: Seat) -> bool {
        self.playing = self.playing.without(seat);
        self.close_round();
        true
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.rounds_left == 0).then(|| Outcome::by_score(&self.totals, "highest_total"))
    }

    fn view(&self, Viewer { seat, .. }: Viewer) -> AuctionView {
        let own = |by_seat: &[u32]| seat.map(|seat| by_seat[seat.index()]);
        AuctionView { dealt: own(&self.dealt), total: own(&self.totals) }
    }

    fn show_move(bid: &Bid, by: Seat, viewer: Viewer) -> Option<Bid> {
        (viewer.seat == Some(by)).then(|| bid.clone())
    }
}

/// Each seat in turn throws a die three times running. It has chance but no secrets, and cannot go on
/// without a seat.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Dice {
    players: usize,
    throws: Vec<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Throw {
    Throw,
    /// It is never allowed.
    Cheat,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Thrown {
    Throw { pips: u32 },
}

impl Game for Dice {
    const KIND: &'static str = "dice";
    const NAME: &'static str = "Dice";
    const PLAYERS: RangeInclusive<usize> = 2..=3;
    const SECRETS: bool = false;

    type Options = NoOptions;
    type Move = Throw;
    type Event = u32;
    type ShownMove = Thrown;
    type View = Self;

    fn setup(_: &NoOptions, players: usize, _: &mut dyn Rng) -> Self {
        Self { players, throws: Vec::new() }
    }

    fn to_move(&self) -> Seats {
        Seat::new(self.throws.len() / 3).into_iter().collect()
    }

    fn legal_moves(&self, _: Seat) -> Option<Vec<Throw>> {
        Some(vec![Throw::Throw])
    }

    fn decide(&self, _: Seat, play: &Throw, rng: &mut dyn Rng) -> Result<Option<u32>, Refusal> {
        match play {
            Throw::Throw => Ok(Some(rng.random_range(1..=6))),
            Throw::Cheat => Err(Refusal::rule("no_cheating", "throw the die")),
        }
    }

    fn apply(&mut self, _: Seat, throw: &u32) {
        self.throws.push(*throw);
    }

    fn outcome(&self) -> Option<Outcome> {
        let totals = self.throws.chunks(3).map(|throws| throws.iter().sum::<u32>());
        (self.throws.len() == 3 * self.players).then(|| Outcome::by_score(totals, "highest_total"))
    }

    fn view(&self, _: Viewer) -> Self {
        self.clone()
    }

    fn show_move(&pips: &u32, _: Seat, _: Viewer) -> Option<Thrown> {
        Some(Thrown::Throw { pips })
    }
}
