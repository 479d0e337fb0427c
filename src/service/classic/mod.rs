//! The use cases of the five published protocols.

pub mod deathmatch;
pub mod minesweeper;
pub mod noughts;
pub mod oracle;
pub mod referee;
