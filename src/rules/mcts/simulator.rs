//! Plays a game forward for the search, and counts the work. A game that breaks its promises gets an
//! unfinished playout, and nothing worse.

use rand::rngs::SmallRng;
use rand::{Rng, RngExt, SeedableRng};

use super::searchable::Searchable;
use crate::rules::{Outcome, Seat, Seats};

// Costs are about nanoseconds. A turn's is generous, since a game may scan its board several times.
const TURN_COST: u64 = 700;
const LISTED_MOVE_COST: u64 = 4;
/// Trying a move costs this, and one more for each byte of the stored state.
const PROBE_COST: u64 = 25;
/// A playout that looks for extra turns tries most moves at every turn, which the full price for the
/// bytes would not allow. A game with many extra turns should therefore be cheap to copy and judge.
const EXTRA_TURN_BYTES_PER_COST: u64 = 16;

const MAX_PLAYOUT_MOVES: i32 = 400;
/// A little under a draw, so that the engine would rather end a game than let it drift.
const UNFINISHED: f32 = 0.45;
/// Each move fades a result towards `UNFINISHED`, so that a win is hastened and a loss put off.
const DISCOUNT: f32 = 0.998;
/// Extra turns are common in a game if this many random moves earn `COMMON_EXTRA_TURNS` of them.
const SAMPLE_MOVES: usize = 250;
const COMMON_EXTRA_TURNS: usize = 12;

/// What a result is worth to each seat, from 0 to 1.
pub(super) type Rewards = [f32; Seat::MAX_COUNT];

/// What a move does at once. Only what needs no luck counts as a win or an extra turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Wins,
    ExtraTurn,
    Plain,
}

pub(super) struct Simulator {
    players: usize,
    rng: SmallRng,
    work_left: u64,
    probe_cost: u64,
    /// How much of the game's metered work is paid for.
    metered: u64,
    /// Whether playouts look for extra turns. Where those are common, as in dots and boxes, random
    /// play that passes them by says little about a position.
    takes_extra_turns: bool,
}

impl Simulator {
    /// It has no budget until the search begins.
    pub(super) fn new(players: usize, rng: &mut dyn Rng) -> Self {
        let rng = SmallRng::seed_from_u64(rng.next_u64());
        Self {
            players,
            rng,
            work_left: 0,
            probe_cost: PROBE_COST,
            metered: 0,
            takes_extra_turns: false,
        }
    }

    /// Fits the playouts and the costs to a game, and grants the budget.
    pub(super) fn begin<G: Searchable>(&mut self, game: &G, seat: Seat, budget: u64) {
        self.takes_extra_turns = self.count_extra_turns(game, seat, budget) >= COMMON_EXTRA_TURNS;
        let bytes = game.bytes();
        self.probe_cost +=
            if self.takes_extra_turns { bytes / EXTRA_TURN_BYTES_PER_COST } else { bytes };
        (self.work_left, self.metered) = (budget, 0);
        self.charge_metered(game);
    }

    pub(super) fn work_left(&self) -> u64 {
        self.work_left
    }

    pub(super) fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    pub(super) fn takes_extra_turns(&self) -> bool {
        self.takes_extra_turns
    }

    fn charge(&mut self, cost: u64) {
        self.work_left = self.work_left.saturating_sub(cost);
    }

    fn charge_metered(&mut self, game: &impl Searchable) {
        let paid = std::mem::replace(&mut self.metered, game.metered_work());
        self.charge(self.metered.saturating_sub(paid));
    }

    /// Pays for going through this many moves.
    pub(super) fn charge_moves(&mut self, count: usize) {
        self.charge(LISTED_MOVE_COST * count as u64);
    }

    /// The seat that moves after `last`, and its moves. Seats that may move at once are taken round
    /// the table, which gives nothing away in a game with no secrets.
    pub(super) fn turn<G: Searchable>(
        &mut self,
        game: &G,
        last: Seat,
    ) -> Option<(Seat, Vec<G::Move>)> {
        self.charge(TURN_COST + self.probe_cost);
        self.charge_metered(game);
        if game.outcome().is_some() {
            return None;
        }
        let seat = game.to_move().intersection(Seats::all(self.players)).after(last)?;
        let moves = game.legal_moves(seat)?;
        self.charge_moves(moves.len());
        Some((seat, moves))
    }

    /// Makes a move, and says whether it had an effect.
    pub(super) fn make<G: Searchable>(&mut self, game: &mut G, seat: Seat, play: &G::Move) -> bool {
        self.charge(self.probe_cost);
        self.charge_metered(game);
        game.make(seat, play, &mut self.rng)
    }

    /// Tries a move on a copy. `None` is a move that is refused or has no effect.
    pub(super) fn probe<G: Searchable>(
        &mut self,
        game: &G,
        seat: Seat,
        play: &G::Move,
    ) -> Option<Effect> {
        let (mut game, rng_before) = (game.clone(), self.rng.clone());
        self.make(&mut game, seat, play).then(|| match game.outcome() {
            _ if self.rng != rng_before => Effect::Plain,
            Some(outcome) if outcome.winner() == Some(seat) => Effect::Wins,
            None if self.players > 1 && game.to_move() == seat.into() => Effect::ExtraTurn,
            _ => Effect::Plain,
        })
    }

    /// Any move that wins or earns an extra turn, and where it is in the list.
    pub(super) fn find_gain<G: Searchable>(
        &mut self,
        game: &G,
        seat: Seat,
        moves: &[G::Move],
    ) -> Option<(usize, Effect)> {
        let start = self.random_index(moves)?;
        for index in (start..moves.len()).chain(0..start) {
            match self.probe(game, seat, &moves[index]) {
                Some(effect @ (Effect::Wins | Effect::ExtraTurn)) => return Some((index, effect)),
                _ if self.is_spent() => break,
                _ => {}
            }
        }
        None
    }

    fn count_extra_turns<G: Searchable>(
        &mut self,
        start: &G,
        mut last: Seat,
        budget: u64,
    ) -> usize {
        let (mut game, mut extra_turns) = (start.clone(), 0);
        for _ in (0..SAMPLE_MOVES).take_while(|_| start.metered_work() <= budget / 8) {
            let turn = self.turn(&game, last);
            match turn.and_then(|(seat, moves)| Some((seat, self.random_index(&moves)?, moves))) {
                Some((seat, index, moves)) => {
                    let effect = self.probe(&game, seat, &moves[index]);
                    extra_turns += usize::from(effect == Some(Effect::ExtraTurn));
                    self.make(&mut game, seat, &moves[index]);
                    last = seat;
                }
                None => game = start.clone(),
            }
        }
        extra_turns
    }

    /// Plays on from a game that is `depth` moves into the search.
    pub(super) fn play_out<G: Searchable>(
        &mut self,
        mut game: G,
        mut last: Seat,
        depth: i32,
    ) -> Rewards {
        let mut length = depth;
        while length < MAX_PLAYOUT_MOVES && !self.is_spent() {
            let Some((seat, moves)) = self.turn(&game, last) else { break };
            if self.make_any(&mut game, seat, moves).is_none() {
                break;
            }
            (last, length) = (seat, length + 1);
        }
        let Some(outcome) = game.outcome() else { return [UNFINISHED; Seat::MAX_COUNT] };
        let weight = DISCOUNT.powi(length);
        rewards(&outcome, self.players).map(|reward| UNFINISHED + (reward - UNFINISHED) * weight)
    }

    /// Makes one of the moves that have an effect, if any has.
    fn make_any<G: Searchable>(
        &mut self,
        game: &mut G,
        seat: Seat,
        mut moves: Vec<G::Move>,
    ) -> Option<()> {
        let mut gain = self.takes_extra_turns.then(|| self.find_gain(game, seat, &moves)).flatten();
        loop {
            let index =
                gain.take().map(|(index, _)| index).or_else(|| self.random_index(&moves))?;
            if self.make(game, seat, &moves.swap_remove(index)) {
                return Some(());
            }
        }
    }

    fn random_index<T>(&mut self, items: &[T]) -> Option<usize> {
        (!items.is_empty()).then(|| self.rng.random_range(0..items.len()))
    }
}

/// First place is worth 1 and last place 0. Seats that tie share the places that they cover.
fn rewards(outcome: &Outcome, players: usize) -> Rewards {
    let (places, mut rewards) = (outcome.places(players), [0.0; Seat::MAX_COUNT]);
    let rivals = places.len().saturating_sub(1).max(1) as f32;
    for (reward, place) in rewards.iter_mut().zip(&places) {
        let tied = places.iter().filter(|other| *other == place).count() as f32 - 1.0;
        *reward = (1.0 - (f32::from(*place) - 1.0 + tied / 2.0) / rivals).max(0.0);
    }
    rewards
}
