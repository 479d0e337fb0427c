//! The use cases: those of the native API, and in `classic` those of the five published protocols.
//! Each reads, applies the rules and commits through `core`.

pub mod accounts;
pub mod classic;
mod core;
pub mod kinds;
pub mod leaderboards;
pub mod matches;
pub mod merging;
pub mod moderation;
mod receipt;
pub mod removal;
pub mod sockets;
pub mod tournaments;
pub mod upkeep;
pub mod webhooks;

pub use self::core::{
    AccountId, Allowance, Error, Feed, GameId, Gateway, HostConfig, Listing, News, Result, Service,
    Source, TournamentId, uptime,
};
pub use self::receipt::IdempotencyKey;
