//! The whole key layout. Each protocol has its own prefixes, so no id has any power in another.

use std::marker::PhantomData;

use super::ids::digest;
use super::noughts::PlayerId;
use super::{GameId, deathmatch, noughts, ranking};
use crate::store::{Key, Range};

/// A key, and the type of the value under it.
pub(super) struct Address<T>(Key, PhantomData<fn() -> T>);

impl<T> Address<T> {
    fn new(pk: String, sk: impl Into<String>) -> Self {
        Self(Key::new(pk, sk), PhantomData)
    }

    pub(super) fn key(&self) -> &Key {
        &self.0
    }
}

/// Never written: reading it only shows that the store answers.
pub(super) fn probe() -> Address<()> {
    Address::new("probe".into(), "probe")
}

pub(super) fn noughts_game(id: GameId) -> Address<noughts::Record> {
    Address::new(format!("noughts#{id}"), "state")
}

/// Names a pair's unfinished game, whichever of them started it.
pub(super) fn noughts_pair(a: &PlayerId, b: &PlayerId) -> Address<GameId> {
    let (low, high) = (a.min(b).as_str(), a.max(b).as_str());
    // The length says where one id ends, since they may hold any character.
    Address::new(format!("pair#{}", digest(format!("{}:{low}{high}", low.len()))), "guard")
}

pub(super) fn deathmatch_game(code: &deathmatch::GameCode) -> Address<deathmatch::Record> {
    Address::new(format!("deathmatch#{code}"), "state")
}

pub(super) fn score(board: &str, player: &str) -> Address<u64> {
    Address::new(format!("score#{board}#{player}"), "score")
}

/// A leaderboard's entries sort by `merit`, least first, and then by player.
pub(super) fn rank_entry(
    board: &str,
    shard: u8,
    merit: u64,
    player: &str,
) -> Address<ranking::Entry> {
    Address::new(rank_shard(board, shard).pk, format!("{merit:020}#{player}"))
}

pub(super) fn rank_shard(board: &str, shard: u8) -> Range {
    Range::new(format!("rank#{board}#{shard}"), "")
}
