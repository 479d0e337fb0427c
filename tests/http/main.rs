//! Every HTTP route, called as a client would. The same source runs on each kind of store.
#![cfg(test)]

mod allowance;
mod deathmatch;
mod minesweeper;
mod noughts;
mod noughts_races;
mod oracle;
mod referee;
mod server;
#[path = "../support/mod.rs"]
mod support;
mod upkeep;
mod v1;

use support::Reply;

fn count(replies: &[Reply], status: u16) -> usize {
    replies.iter().filter(|reply| reply.status == status).count()
}
