//! Minesweeper: the rules, a solver that sees only what the player sees, and no-guess boards.

mod board;
mod game;
mod grid;
mod hint;
mod hosted;
mod layout;
mod moves;
mod no_guess;
mod options;
mod size;
mod solver;
mod statistics;
mod stored;
mod view;

pub use game::Minesweeper;
pub use hint::{Hint, HintReason};
pub use hosted::State;
pub use moves::{Event, Move};
pub use options::{Options, Preset, Request};
pub use statistics::Statistics;
pub use view::{Face, Tile, View};
