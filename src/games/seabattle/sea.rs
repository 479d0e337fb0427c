//! One seat's fleet, and the shots that it has taken.

use serde::{Deserialize, Serialize};

use super::cells::{Cells, SIDE};
use super::fleet::{Fleet, Ship};
use super::view::{HIT, MISS, SUNK, SeaView, ShipView, UNSHOT};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sea {
    pub(super) fleet: Option<Fleet>,
    pub(super) shots: Cells,
}

impl Sea {
    fn ships(&self) -> impl Iterator<Item = (Ship, Cells)> {
        self.fleet.iter().flat_map(Fleet::ships).copied()
    }

    fn is_sunk(&self, ship: Cells) -> bool {
        !ship.overlaps(!self.shots)
    }

    pub(super) fn is_lost(&self) -> bool {
        self.fleet.is_some() && self.ships().all(|(_, cells)| self.is_sunk(cells))
    }

    pub(super) fn view(&self, shows_afloat: bool) -> SeaView {
        let ships = || self.ships().map(|(_, cells)| cells);
        let occupied: Cells = ships().collect();
        let sunk: Cells = ships().filter(|cells| self.is_sunk(*cells)).collect();
        let letter = |x, y| match [self.shots, occupied, sunk].map(|cells| cells.contains(x, y)) {
            [false, _, _] => UNSHOT,
            [true, false, _] => MISS,
            [true, true, false] => HIT,
            [true, true, true] => SUNK,
        };
        let shown = self.ships().map(|(Ship { x, y, length, toward }, cells)| ShipView {
            x,
            y,
            length,
            toward,
            sunk: self.is_sunk(cells),
        });
        SeaView {
            deployed: self.fleet.is_some(),
            rows: (0..SIDE).map(|y| (0..SIDE).map(|x| letter(x, y)).collect()).collect(),
            ships: shown.filter(|ship| ship.sunk || shows_afloat).collect(),
        }
    }
}
