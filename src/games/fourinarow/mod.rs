//! Four in a row, on seven columns of six.

mod bitboard;
pub mod engine;
mod game;
mod position;

pub use game::{Cell, Move, View};
pub use position::Position;
