//! Sea battle: two hidden fleets, and one shot a turn.

mod cells;
mod engine;
mod fleet;
mod game;
mod sea;
mod view;

pub use cells::{Cells, SIDE};
pub use fleet::{LENGTHS, Ship, Toward};
pub use game::SeaBattle;
pub use view::{Move, SeaView, ShipView, View};
