//! Who plays whom in a tournament, and who is ahead. Entrants are only numbers here, from 0.

mod format;
mod pairing;
mod round_robin;
mod standings;
mod swiss;

use std::collections::BTreeSet;

use rand::Rng;
use serde::{Deserialize, Serialize};

pub use self::format::{Format, System};
pub use self::pairing::{Decision, Pairing, Progress};
pub use self::standings::{Standing, TieBreak};
use super::seat::Seat;

/// A tournament that has started. Its pairings are in the order of their rounds, and keep their places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tournament {
    system: System,
    entrants: usize,
    rounds: usize,
    is_cut_short: bool,
    withdrawn: BTreeSet<usize>,
    pairings: Vec<Pairing>,
}

impl Tournament {
    /// Nothing is paired in a Swiss until [`advance`](Self::advance) is called.
    pub fn new(format: Format, entrants: usize) -> Self {
        let pairings = match format {
            Format::RoundRobin { games_per_pair } => round_robin::pair(entrants, games_per_pair),
            Format::Swiss { .. } => Vec::new(),
        };
        let (system, rounds) = (format.system(), format.rounds_for(entrants));
        Self { system, entrants, rounds, is_cut_short: false, withdrawn: BTreeSet::new(), pairings }
    }

    pub fn pairings(&self) -> &[Pairing] {
        &self.pairings
    }

    pub fn rounds(&self) -> usize {
        self.rounds
    }

    /// The earliest round that is not over.
    pub fn round(&self) -> Option<usize> {
        self.pairings.iter().find(|pairing| pairing.is_open()).map(|pairing| pairing.round)
    }

    pub fn is_over(&self) -> bool {
        self.round().is_none() && self.paired_rounds() >= self.rounds
    }

    /// How many games are decided, and how many there will be if nobody else leaves.
    pub fn game_counts(&self) -> (usize, usize) {
        let games = || self.pairings.iter().filter(|pairing| pairing.second.is_some());
        let to_pair = self.rounds.saturating_sub(self.paired_rounds());
        let decided = games().filter(|game| !game.is_open()).count();
        (decided, games().count() + to_pair * (self.active().count() / 2))
    }

    /// The pairings whose games are still to be made, in order, with their players.
    pub fn pending(&self) -> Vec<(usize, [usize; 2])> {
        self.with_progress(Progress::Pending).collect()
    }

    /// Those of them that are in this round or the next. Playing no further ahead keeps the standings
    /// comparable, without making everyone wait for each round's slowest game.
    pub fn pending_soon(&self) -> Vec<(usize, [usize; 2])> {
        let next = self.round().map_or(0, |round| round + 1);
        let end = self.pairings.partition_point(|own| own.round <= next);
        self.with_progress(Progress::Pending).take_while(|(index, _)| *index < end).collect()
    }

    /// The entrants who are in a game.
    pub fn playing(&self) -> BTreeSet<usize> {
        self.with_progress(Progress::Playing).flat_map(|(_, players)| players).collect()
    }

    /// The pairings that are being played by one who has withdrawn, with their seat and what a
    /// forfeit would come to.
    pub fn abandoned(&self) -> impl Iterator<Item = (usize, Seat, Decision)> {
        self.with_progress(Progress::Playing).filter_map(|(index, players)| {
            let stays = players.map(|entrant| !self.is_withdrawn(entrant));
            Some((index, if stays[0] { Seat::SECOND } else { Seat::FIRST }, forfeit(stays)?))
        })
    }

    pub fn is_withdrawn(&self, entrant: usize) -> bool {
        self.withdrawn.contains(&entrant)
    }

    pub fn withdraw(&mut self, entrant: usize) {
        self.withdrawn.insert(entrant);
        // Of two who leave, the later does not keep the wins that the earlier's leaving gave them.
        let round = self.round().unwrap_or(usize::MAX);
        for pairing in self.pairings.iter_mut().filter(|own| own.round >= round && !own.has_game())
        {
            if pairing
                .players()
                .is_some_and(|both| both.iter().all(|own| self.withdrawn.contains(own)))
            {
                pairing.progress = Progress::Unplayed(Decision::BothLost);
            }
        }
    }

    /// Moves a pairing on. One that is decided stays so, and is therefore never counted twice.
    pub fn record(&mut self, index: usize, progress: Progress) {
        if let Some(pairing) = self.pairings.get_mut(index).filter(|pairing| pairing.is_open()) {
            pairing.progress = progress;
        }
    }

    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Drops the rounds in which no game has begun. The others go on, so that all have as many games.
    pub fn cut_short(&mut self) {
        if !self.is_over() {
            let last_begun = self.pairings.iter().rfind(|pairing| pairing.has_game());
            let rounds = last_begun.map_or(0, |pairing| pairing.round);
            self.pairings.retain(|pairing| pairing.round <= rounds);
            (self.rounds, self.is_cut_short) = (rounds, true);
        }
    }

    /// Decides what needs no game, and pairs the next round of a Swiss once the last is over.
    pub fn advance(&mut self, rng: &mut dyn Rng) {
        for pairing in self.pairings.iter_mut().filter(|pairing| pairing.is_pending()) {
            let stays = |entrant| !self.withdrawn.contains(&entrant);
            if let Some(decision) = pairing.players().and_then(|both| forfeit(both.map(stays))) {
                pairing.progress = Progress::Unplayed(decision);
            }
        }
        if self.round().is_none() && !self.is_over() {
            match swiss::pair(self, rng) {
                Some(round) => self.pairings.extend(round),
                None => self.rounds = self.paired_rounds(),
            }
        }
    }

    /// Every entrant, best first.
    pub fn standings(&self) -> Vec<Standing> {
        standings::rank(self.system, self.entrants, &self.pairings)
    }

    fn with_progress(&self, progress: Progress) -> impl Iterator<Item = (usize, [usize; 2])> {
        let found =
            self.pairings.iter().enumerate().filter(move |(_, own)| own.progress == progress);
        found.filter_map(|(index, pairing)| Some((index, pairing.players()?)))
    }

    fn paired_rounds(&self) -> usize {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    fn active(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants).filter(|entrant| !self.is_withdrawn(*entrant))
    }
}

/// What a pairing comes to, given which of its seats are still in the tournament.
fn forfeit(stays: [bool; 2]) -> Option<Decision> {
    match stays {
        [true, true] => None,
        [true, false] => Some(Decision::FirstWon),
        [false, true] => Some(Decision::SecondWon),
        [false, false] => Some(Decision::BothLost),
    }
}
