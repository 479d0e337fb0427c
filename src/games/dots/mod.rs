//! Dots and boxes, for two to four. It has no engine of its own, so the generic one plays it.

mod game;
mod grid;
mod moves;

pub use game::{Dots, Options, View};
pub use moves::{Move, Toward};
