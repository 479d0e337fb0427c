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

/// The server's own, with which a long run takes a good deal less time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
