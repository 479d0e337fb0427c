//! The application over a store that misbehaves, and under a caller who does.
#![cfg(test)]

mod crowd;
mod floods;
mod live;
mod simulation;
#[path = "../support/mod.rs"]
mod support;
mod tournaments;
mod unreliable;
