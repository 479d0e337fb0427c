//! Games in JavaScript, run by QuickJS behind the same interface as games in Rust.
//!
//! A script runs only to set a game up, to judge a move, and for the engine. What it gives then is
//! stored: the state, and every viewer's view of it. So reading and replaying run no script, and cannot
//! fail or differ because of one.

mod check;
mod delta;
mod exports;
mod factory;
mod fault;
mod frame;
mod options;
mod pool;
mod script;
mod search;
mod state;
mod vm;

pub use self::check::{Effort, Finding, Survey, check};
pub use self::fault::{Fault, SCRIPT_FAILED, TIME_LIMIT};
pub use self::script::{Header, MAX_SOURCE_BYTES, Script};
