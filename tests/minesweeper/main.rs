//! Minesweeper's rules, solver and generator.
#![cfg(test)]

mod chances;
mod classic;
mod field;
mod given;
mod hints;
mod laying;
mod moves;
mod no_guess;
mod options;
mod secrecy;
mod statistics;
mod stored;
