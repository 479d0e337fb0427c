//! Tic-tac-toe on any square board, and its slide variant, Achi.

mod board;
pub mod engine;
mod hosted;
mod position;
mod rules;

pub use board::{Board, Cell, Mark};
pub use engine::Hint;
pub use hosted::{Options, Request, State};
pub use position::{Mode, Move, Position, View};
pub use rules::{Rules, SLIDES_TO_DRAW, Variant};
