//! The five published protocols, each exactly as its clients expect it.

pub mod deathmatch;
pub mod minesweeper;
pub mod noughts;
pub(super) mod oracle;
pub mod referee;
