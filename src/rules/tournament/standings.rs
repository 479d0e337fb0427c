//! Points, tie-breaks and ranks.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::format::System;
use super::pairing::Pairing;

/// `directEncounter`: points against those with the same points. `buchholz`: the opponents' points.
/// `sonnebornBerger`: the points of the opponents beaten, and half of those drawn with. `wins`: games
/// won, without byes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum TieBreak {
    DirectEncounter,
    Buchholz,
    SonnebornBerger,
    Wins,
}

impl System {
    pub const fn tie_breaks(self) -> [TieBreak; 3] {
        let first = match self {
            Self::RoundRobin => TieBreak::DirectEncounter,
            Self::Swiss => TieBreak::Buchholz,
        };
        [first, TieBreak::SonnebornBerger, TieBreak::Wins]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub entrant: usize,
    /// From 1. Those who are equal in every tie-break share one.
    pub rank: usize,
    /// With byes.
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub byes: u32,
    /// In quarters, which keep them whole.
    tie_breaks: [u32; 3],
}

impl Standing {
    /// Of an entrant in a tournament that has not started.
    pub fn unplayed(entrant: usize) -> Self {
        Self { entrant, rank: 1, ..Self::default() }
    }

    pub fn points(&self) -> f64 {
        f64::from(self.half_points()) / 2.0
    }

    pub fn tie_breaks(&self) -> [f64; 3] {
        self.tie_breaks.map(|quarters| f64::from(quarters) / 4.0)
    }

    pub(super) const fn half_points(&self) -> u32 {
        2 * self.won + self.drawn
    }
}

/// A decided pairing, from one side.
struct Encounter {
    entrant: usize,
    opponent: Option<usize>,
    half_points: u32,
}

fn encounters(pairings: &[Pairing]) -> impl Iterator<Item = Encounter> {
    let sides = |&Pairing { first, second, progress, .. }: &Pairing| {
        let [own, other] = progress.decision()?.half_points();
        let reverse = |entrant| Encounter { entrant, opponent: Some(first), half_points: other };
        let forward = Encounter { entrant: first, opponent: second, half_points: own };
        Some([forward].into_iter().chain(second.map(reverse)))
    };
    pairings.iter().filter_map(sides).flatten()
}

pub(super) fn rank(system: System, entrants: usize, pairings: &[Pairing]) -> Vec<Standing> {
    let mut table: Vec<_> = (0..entrants).map(Standing::unplayed).collect();
    for Encounter { entrant, opponent, half_points } in encounters(pairings) {
        let Some(own) = table.get_mut(entrant) else { continue };
        own.byes += u32::from(opponent.is_none());
        match half_points {
            0 => own.lost += 1,
            1 => own.drawn += 1,
            _ => own.won += 1,
        }
    }
    for Encounter { entrant, opponent, half_points } in encounters(pairings) {
        let theirs = table.get(opponent.unwrap_or(entrant)).map_or(0, Standing::half_points);
        let Some(own) = table.get_mut(entrant) else { continue };
        let is_tied = own.half_points() == theirs;
        for (sum, tie_break) in own.tie_breaks.iter_mut().zip(system.tie_breaks()) {
            *sum += match tie_break {
                TieBreak::DirectEncounter if is_tied => 2 * half_points,
                TieBreak::Buchholz => 2 * theirs,
                TieBreak::SonnebornBerger => half_points * theirs,
                TieBreak::Wins if half_points == 2 && opponent.is_some() => 4,
                TieBreak::DirectEncounter | TieBreak::Wins => 0,
            };
        }
    }
    let sort_key = |standing: &Standing| Reverse((standing.half_points(), standing.tie_breaks));
    table.sort_by_key(sort_key);
    let mut ahead = 0;
    for equals in table.chunk_by_mut(|a, b| sort_key(a) == sort_key(b)) {
        equals.iter_mut().for_each(|standing| standing.rank = ahead + 1);
        ahead += equals.len();
    }
    table
}
