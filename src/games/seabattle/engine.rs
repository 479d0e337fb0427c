//! The sea battle engine, which works from its seat's view.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::cells::{Cells, SIDE};
use super::fleet::{Fleet, LENGTHS, Ship};
use super::view::{HIT, Move, SeaView, UNSHOT, View};
use crate::rules::{Level, Seat};

/// About two random fleets in five have no overlap, so this many never all fail.
const DEPLOY_ATTEMPTS: usize = 1000;
/// How much likelier a placement is for each hit that it would explain.
const HIT_WEIGHT: u64 = 50;

pub(super) fn choose(view: &View, seat: Seat, level: Level, rng: &mut dyn Rng) -> Option<Move> {
    if !view.seas.get(seat.index())?.deployed {
        return random_fleet(rng).map(|ships| Move::Deploy { ships });
    }
    let target = view.seas.get(seat.other().index())?;
    let (unshot, hits) = (marked(target, UNSHOT), marked(target, HIT));
    let targets = match level {
        Level::Easy if hits != Cells::NONE && rng.random_ratio(1, 3) => beside(hits, unshot),
        Level::Medium if hits != Cells::NONE => likeliest(target, unshot, hits),
        Level::Easy | Level::Medium => unshot.iter().collect(),
        Level::Best => likeliest(target, unshot, hits),
    };
    targets.choose(rng).map(|&(x, y)| Move::Fire { x, y })
}

/// Every fleet is equally likely, which is why an overlap starts the whole fleet again.
fn random_fleet(rng: &mut dyn Rng) -> Option<Vec<Ship>> {
    let placements = LENGTHS.map(|length| Ship::placements(length).collect::<Vec<_>>());
    (0..DEPLOY_ATTEMPTS).find_map(|_| {
        let ships = placements.iter().filter_map(|ways| Some(ways.choose(rng)?.0));
        Fleet::new(&ships.collect::<Vec<_>>()).ok().map(Vec::from)
    })
}

fn marked(sea: &SeaView, letter: char) -> Cells {
    let rows = sea.rows.iter().enumerate();
    rows.flat_map(|(y, row)| row.match_indices(letter).filter_map(move |(x, _)| Cells::at(x, y)))
        .collect()
}

fn beside(hits: Cells, unshot: Cells) -> Vec<(usize, usize)> {
    let touches = |&(x, y): &_| hits.iter().any(|(a, b)| a.abs_diff(x) + b.abs_diff(y) == 1);
    unshot.iter().filter(touches).collect()
}

/// The cells that most placements of the ships still afloat would cover.
fn likeliest(sea: &SeaView, unshot: Cells, hits: Cells) -> Vec<(usize, usize)> {
    let mut afloat = Vec::from(LENGTHS);
    for sunk in sea.ships.iter().filter(|ship| ship.sunk) {
        if let Some(index) = afloat.iter().position(|length| *length == sunk.length) {
            afloat.swap_remove(index);
        }
    }
    let (mut density, blocked) = ([[0; SIDE]; SIDE], !(unshot | hits));
    let placements = afloat.into_iter().flat_map(Ship::placements).map(|(_, cells)| cells);
    for cells in placements.filter(|cells| !cells.overlaps(blocked)) {
        let weight = HIT_WEIGHT.pow((cells & hits).count());
        (cells & unshot).iter().for_each(|(x, y)| density[y][x] += weight);
    }
    let most = unshot.iter().map(|(x, y)| density[y][x]).max();
    unshot.iter().filter(|&(x, y)| Some(density[y][x]) == most).collect()
}
