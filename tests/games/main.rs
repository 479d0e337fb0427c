#![cfg(test)]
//! The games' rules and engines, and the conformance test itself. Every test is seeded.

mod conformance;
mod dots;
mod faults;
mod fourinarow;
mod mcts;
mod players;
mod seabattle;
mod solver;
mod toy;
