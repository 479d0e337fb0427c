//! The storage trait's contract, and what is particular to SQLite.
#![cfg(test)]

mod contract;
mod copy;
mod formats;
mod housekeeping;
mod sqlite;
#[path = "../support/mod.rs"]
mod support;
