//! Tic-tac-toe on any square board, and its slide variant, Achi.

mod board;
pub mod engine;
mod game;
mod position;
mod rules;

pub use board::{Board, Cell, Mark};
pub use position::{CELL_TAKEN, Mode, Move, NOT_ADJACENT, NOT_YOUR_PIECE, Position};
pub use rules::{Rules, SLIDES_TO_DRAW, Variant};
