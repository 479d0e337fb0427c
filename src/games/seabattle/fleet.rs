//! Ships, and where they may lie.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::cells::{Cells, SIDE};
use crate::rules::Refusal;

/// The lengths of a fleet's ships.
pub const LENGTHS: [usize; 5] = [5, 4, 3, 3, 2];

const WRONG_FLEET: Refusal =
    Refusal::rule("wrong_fleet", "a fleet is five ships, of lengths 5, 4, 3, 3 and 2");
const SHIPS_OVERLAP: Refusal =
    Refusal::rule("ships_overlap", "ships may touch, but two cannot share a cell");

/// The way that a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Toward {
    Right,
    Down,
}

/// A ship, from its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    pub x: usize,
    pub y: usize,
    pub length: usize,
    pub toward: Toward,
}

impl Ship {
    /// Its cells, if all of them are on the board.
    pub fn cells(self) -> Option<Cells> {
        let cell = |step| match self.toward {
            Toward::Right => Cells::at(self.x.checked_add(step)?, self.y),
            Toward::Down => Cells::at(self.x, self.y.checked_add(step)?),
        };
        (0..self.length).map(cell).collect()
    }

    /// Every way in which a ship of this length can lie on an empty sea.
    pub fn placements(length: usize) -> impl Iterator<Item = (Self, Cells)> {
        let ships = (!Cells::NONE).iter().flat_map(move |(x, y)| {
            [Toward::Right, Toward::Down].map(|toward| Self { x, y, length, toward })
        });
        ships.filter_map(|ship| Some((ship, ship.cells()?)))
    }
}

/// Five ships of the right lengths, on the board and clear of each other.
///
/// They are sorted by length and position. In the order of deploying, two sunk ships would hint at
/// how their owner laid out the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Ship>", try_from = "Vec<Ship>")]
pub(super) struct Fleet([(Ship, Cells); LENGTHS.len()]);

impl Fleet {
    pub(super) fn new(ships: &[Ship]) -> Result<Self, Refusal> {
        let mut ships: [Ship; LENGTHS.len()] = ships.try_into().map_err(|_| WRONG_FLEET)?;
        ships.sort_by_key(|ship| (Reverse(ship.length), ship.y, ship.x));
        if ships.map(|ship| ship.length) != LENGTHS {
            return Err(WRONG_FLEET);
        }
        let (mut fleet, mut taken) = (ships.map(|ship| (ship, Cells::NONE)), Cells::NONE);
        for (ship, cells) in &mut fleet {
            *cells = ship.cells().ok_or_else(|| off_board(*ship))?;
            if taken.overlaps(*cells) {
                return Err(SHIPS_OVERLAP);
            }
            taken = taken | *cells;
        }
        Ok(Self(fleet))
    }

    pub(super) fn ships(&self) -> &[(Ship, Cells)] {
        &self.0
    }
}

fn off_board(Ship { x, y, length, .. }: Ship) -> Refusal {
    let ship = format!("the ship of {length} from ({x}, {y})");
    Refusal::new("off_board", format!("{ship} is off the board: x and y must stay below {SIDE}"))
}

impl From<Fleet> for Vec<Ship> {
    fn from(fleet: Fleet) -> Self {
        fleet.0.map(|(ship, _)| ship).into()
    }
}

impl TryFrom<Vec<Ship>> for Fleet {
    type Error = Refusal;

    fn try_from(ships: Vec<Ship>) -> Result<Self, Refusal> {
        Self::new(&ships)
    }
}
