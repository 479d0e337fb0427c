//! The built-in games. Each is one folder, and uses only what any other crate's game can.

pub mod dots;
pub mod fourinarow;
pub mod minesweeper;
pub mod seabattle;
pub mod tictactoe;

use crate::rules::Games;

impl Games {
    /// The games that come with gridhall.
    pub fn builtin() -> Self {
        Self::default()
            .with::<tictactoe::Position>()
            .with::<minesweeper::Minesweeper>()
            .with::<fourinarow::Position>()
            .with::<dots::Dots>()
            .with::<seabattle::SeaBattle>()
    }
}
