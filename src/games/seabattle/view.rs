//! What players send and see. The engine is given no more than this.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::fleet::{Ship, Toward};

pub(super) const UNSHOT: char = '.';
pub(super) const MISS: char = 'o';
pub(super) const HIT: char = 'x';
pub(super) const SUNK: char = '#';

/// A move in sea battle. `x` is the column and `y` the row, from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields)]
pub enum Move {
    /// Lays out one's whole fleet, in any order. Ships may touch.
    Deploy { ships: Vec<Ship> },
    /// Shoots at a cell of the other seat's sea.
    Fire { x: usize, y: usize },
}

/// What one viewer knows of a sea battle.
#[derive(Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct View {
    /// By seat.
    pub seas: Vec<SeaView>,
    /// The lengths of the ships that each seat deploys.
    pub fleet: Vec<usize>,
}

/// One seat's sea.
#[derive(Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct SeaView {
    /// Whether its fleet is in place.
    pub deployed: bool,
    /// The shots that it has taken: `.` for none, `o` for a miss, `x` for a hit on a ship that is
    /// still afloat, and `#` for a cell of a sunk ship.
    pub rows: Vec<String>,
    /// All of one's own ships, another's once they are sunk, and all once the match is finished.
    pub ships: Vec<ShipView>,
}

/// A ship that the viewer may see, from its top left cell.
#[derive(Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct ShipView {
    pub x: usize,
    pub y: usize,
    pub length: usize,
    pub toward: Toward,
    pub sunk: bool,
}
