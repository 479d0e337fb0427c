//! The test harness: a client that judges any server from outside.
//!
//! Each protocol is a table of [`Check`]s. A check talks to the server through a probe, which
//! records what it sends, so that a [`Fault`] comes with the shell lines that reproduce it.
//! Nothing here shares code with the server, so a mistake in the rules cannot agree with itself.

mod catalogue;
mod client;
mod deathmatch;
mod exchange;
mod fault;
mod lines;
mod minesweeper;
mod noughts;
mod oracle;
mod probe;
mod reply;
mod report;
mod request;
mod runner;
mod script;
mod suite;
mod target;
mod v1;

pub use self::catalogue::Protocol;
pub use self::fault::{BoardCount, Fault};
pub use self::report::{Finding, Format, Outcome, Report, Section, Tally};
pub use self::runner::{CannotRun, Limits, Plan, run};
pub use self::suite::{Check, Level};
pub use self::target::{BadUrl, Target};
