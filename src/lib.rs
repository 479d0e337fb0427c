//! A server for turn-based games, as a library: you write the rules, and it supplies storage, safe
//! retries, accounts, seats, clocks, secrets, an opponent, leaderboards and a web page.
//!
//! Implement [`Game`], add it to the [`Games`] that the server offers, and hand those to `run`, which
//! is the whole `gridhall` command. [`check_game`] tests the rules by playing them at random. This is
//! a whole server:
//!
//! ```no_run
#![doc = include_str!("../examples/nim.rs")]
//! ```
//!
//! `docs/own-game.md` in the repository goes from an empty folder to a game that can be played.

// Each layer knows only those after it: cli, api, service, then games, scripts and referee,
// rules, and store.
mod api;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod games;
mod json;
mod referee;
mod rules;
mod scripts;
mod service;
mod store;
mod time;

/// The versions of these crates that [`Game`] is written against.
pub use {rand, utoipa};

#[cfg(feature = "cli")]
pub use self::cli::run;
pub use self::json::Invalid;
pub use self::rules::{
    Engine, Game, Games, Hints, Leaderboard, Level, Measure, NoOptions, Outcome, Phase, Refusal,
    Seat, Seats, Stock, Viewer, Violation, check_game,
};

/// What this workspace's Lambda functions, tests and benchmarks need. It changes without notice.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($(#[$condition:meta])* $layer:ident),+) => {
            $($(#[$condition])* pub mod $layer { pub use crate::$layer::*; })+
        };
    }
    expose!(
        api,
        #[cfg(feature = "cli")]
        check,
        games,
        json,
        referee,
        rules,
        scripts,
        service,
        store,
        time
    );
}

/// Keeps the game in the manual compiling.
#[cfg(doctest)]
#[doc = include_str!("../docs/own-game.md")]
struct OwnGame;
