//! A server for turn-based grid games.
//!
//! Each layer knows only those to its right: [`api`] → [`service`] → [`games`] and [`store`].
//! The hosts, the `gridhall` command and the Lambda functions, sit on top.

pub mod api;
#[cfg(feature = "cli")]
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod games;
pub mod json;
pub mod referee;
pub mod service;
pub mod store;
pub mod time;
