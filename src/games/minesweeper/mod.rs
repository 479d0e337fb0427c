//! Minesweeper: the rules, a solver that sees only what the player sees, and no-guess boards.

mod board;
mod game;
mod given;
mod grid;
mod hint;
mod layout;
mod moves;
mod no_guess;
mod options;
mod rows;
mod size;
mod solver;
mod state;
mod statistics;
mod stored;
mod view;

pub use game::Minesweeper;
pub use hint::{Hint, HintReason};
pub use moves::{Event, Move};
pub use options::{Options, Preset};
pub use state::State;
pub use statistics::Statistics;
pub use view::{Face, Tile, View};
