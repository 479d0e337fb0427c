//! Tournaments.

mod clocks;
mod entering;
mod export;
mod forfeits;
mod playing;
