//! The cells that are worth judging as a guess.

use std::cmp::Reverse;

use super::position::Position;

/// A candidate is at least this safe, as a share of the safety of the first.
const LEAST_SAFETY: f64 = 0.85;
/// How much each unknown neighbour counts against a cell's safety. With few, as in a corner, its
/// number is the likeliest to settle something.
const CROWDING: f64 = 0.002;

/// How many cells to judge that a clue names, and how many that none does.
#[derive(Clone, Copy)]
pub struct Breadth {
    pub frontier: usize,
    pub interior: usize,
}

/// The most promising first, where `relief` scales each cell's safety. A dead cell tells nothing,
/// so it is given only if there is no other.
pub fn candidates(position: &Position, relief: &[f64], mut breadth: Breadth) -> Vec<usize> {
    let mut is_named = vec![false; relief.len()];
    position.census.frontier().for_each(|cell| is_named[cell] = true);
    let safety = |cell: usize| (1.0 - position.chances[cell]) * relief[cell];

    let (mut ranked, mut has_remote) = (Vec::new(), [false; 9]);
    for cell in position.doubts() {
        let around = position.doubts_around(cell);
        let unnamed = around.iter().filter(|next| !is_named[**next]).count();
        // Far from every clue, one cell of an edge or of the middle stands for the rest.
        let is_remote = unnamed > 3 && unnamed == usize::from(position.grid.neighbour_count(cell));
        if !(is_remote && std::mem::replace(&mut has_remote[unnamed], true)) {
            let crowd = (around.len() + 2 * unnamed) as f64;
            ranked.push((rank(safety(cell) * (1.0 - CROWDING * crowd)), cell));
        }
    }
    ranked.sort_unstable();

    let mut chosen: Vec<usize> = Vec::new();
    for &(_, cell) in &ranked {
        let places = if is_named[cell] { &mut breadth.frontier } else { &mut breadth.interior };
        let least = chosen.first().map_or(0.0, |first| safety(*first) * LEAST_SAFETY);
        if *places > 0 && safety(cell) >= least && !position.is_dead(cell) {
            *places -= 1;
            chosen.push(cell);
        }
    }
    if chosen.is_empty() {
        chosen.extend(ranked.first().map(|(_, cell)| *cell));
    }
    chosen
}

/// Sorts the highest score first. It is coarse, so that rounding does not decide a tie.
pub fn rank(score: f64) -> Reverse<u64> {
    Reverse((score * 1e9).round() as u64)
}
