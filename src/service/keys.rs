//! The whole key layout. Each protocol has its own prefixes, so no id has any power in another.

use std::marker::PhantomData;

use super::accounts::{Account, Attempts, FoldedName, Removal, SessionRecord};
use super::ids::digest;
use super::noughts::PlayerId;
use super::{
    AccountId, GameId, Source, deathmatch, hosted, minesweeper, noughts, ranking, referee, upkeep,
};
use crate::games::Kind;
use crate::store::{Key, Range};

/// A key, and the type of the value under it.
pub(super) struct Address<T>(Key, PhantomData<fn() -> T>);

impl<T> Address<T> {
    fn new(pk: String, sk: impl Into<String>) -> Self {
        Self(Key::new(pk, sk), PhantomData)
    }

    /// The item of a range whose sort key ends so.
    fn within(range: Range, rest: impl std::fmt::Display) -> Self {
        Self::new(range.pk, format!("{}{rest}", range.prefix))
    }

    pub(super) fn key(&self) -> &Key {
        &self.0
    }
}

// The classic protocols.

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

pub(super) fn minesweeper_game(id: GameId) -> Address<minesweeper::Record> {
    Address::new(format!("minesweeper#{id}"), "state")
}

pub(super) fn examination(bot: &referee::BotId) -> Address<referee::Record> {
    Address::new(format!("referee#{}", bot.as_str()), "state")
}

// The native API's games.

pub(super) fn game(id: GameId) -> Address<hosted::Record> {
    Address::new(format!("game#{id}"), "state")
}

pub(super) fn moves(id: GameId) -> Range {
    Range::new(format!("game#{id}"), "move#")
}

pub(super) fn game_move(id: GameId, number: u32) -> Address<hosted::Entry> {
    Address::within(moves(id), format_args!("{number:06}"))
}

/// Names the game that is waiting for a stranger with these options.
pub(super) fn seek(description: &str) -> Address<GameId> {
    Address::new(format!("seek#{description}"), "slot")
}

// Accounts. Game ids begin with their time, so pointers sort by age.

/// Everything in an account's partition.
pub(super) fn holdings(account: AccountId) -> Range {
    Range::new(format!("account#{account}"), "")
}

fn holdings_under(account: AccountId, prefix: &str) -> Range {
    Range { prefix: prefix.into(), ..holdings(account) }
}

pub(super) fn account(id: AccountId) -> Address<Account> {
    Address::new(holdings(id).pk, "profile")
}

pub(super) fn all_games(account: AccountId) -> Range {
    holdings_under(account, "game#")
}

pub(super) fn game_pointer(account: AccountId, game: GameId) -> Address<Kind> {
    Address::within(all_games(account), game)
}

pub(super) fn open_games(account: AccountId) -> Range {
    holdings_under(account, "open#")
}

pub(super) fn open_pointer(account: AccountId, game: GameId) -> Address<Kind> {
    Address::within(open_games(account), game)
}

pub(super) fn minesweeper_games(account: AccountId) -> Range {
    holdings_under(account, "minesweeper#")
}

pub(super) fn minesweeper_pointer(account: AccountId, game: GameId) -> Address<GameId> {
    Address::within(minesweeper_games(account), game)
}

pub(super) fn receipt(account: AccountId, key: &[u8]) -> Address<hosted::Receipt> {
    Address::within(holdings_under(account, "request#"), digest(key))
}

pub(super) fn name(name: &FoldedName) -> Address<AccountId> {
    Address::new(format!("name#{}", name.as_str()), "guard")
}

pub(super) fn session(token: &str) -> Address<SessionRecord> {
    Address::new(format!("session#{}", digest(token)), "session")
}

pub(super) fn attempts(name: &FoldedName, source: Source) -> Address<Attempts> {
    Address::new(format!("attempts#{}", digest(format!("{source} {}", name.as_str()))), "count")
}

// Leaderboards.

pub(super) fn score(board: &str, player: &str) -> Address<u64> {
    Address::new(format!("score#{board}#{player}"), "score")
}

pub(super) fn rank_shard(board: &str, shard: u8) -> Range {
    Range::new(format!("rank#{board}#{shard}"), "")
}

/// A leaderboard's entries sort by `merit`, least first, and then by player.
pub(super) fn rank_entry(
    board: &str,
    shard: u8,
    merit: u64,
    player: &str,
) -> Address<ranking::Entry> {
    Address::within(rank_shard(board, shard), format_args!("{merit:020}#{player}"))
}

// The server's own.

/// Never written: reading it only shows that the store answers.
pub(super) fn probe() -> Address<()> {
    Address::new("probe".into(), "probe")
}

pub(super) fn removals() -> Range {
    Range::new("upkeep", "removal#")
}

pub(super) fn removal(account: AccountId) -> Address<Removal> {
    Address::within(removals(), account)
}

pub(super) fn upkeep() -> Address<upkeep::Progress> {
    Address::new(crate::store::LOCAL_PARTITION.into(), "expiry")
}

// Keys read back.

/// What an item of an account's partition points to.
pub(super) enum Holding {
    Game(GameId),
    ClassicMinesweeper(GameId),
}

pub(super) fn holding(key: &Key) -> Option<Holding> {
    match key.sk.split_once('#')? {
        ("game" | "open", id) => id.parse().ok().map(Holding::Game),
        ("minesweeper", id) => id.parse().ok().map(Holding::ClassicMinesweeper),
        _ => None,
    }
}

/// A record that the operator may have removed once it is idle.
pub(super) enum Expirable {
    Noughts(Address<noughts::Record>),
    Deathmatch(Address<deathmatch::Record>),
    Minesweeper(GameId),
    Examination(Address<referee::Record>),
    Account,
}

pub(super) fn expirable(Key { pk, sk }: &Key) -> Option<Expirable> {
    match (pk.split_once('#')?, sk.as_str()) {
        (("noughts", _), "state") => Some(Expirable::Noughts(Address::new(pk.clone(), sk))),
        (("deathmatch", _), "state") => Some(Expirable::Deathmatch(Address::new(pk.clone(), sk))),
        (("minesweeper", id), "state") => id.parse().ok().map(Expirable::Minesweeper),
        (("referee", _), "state") => Some(Expirable::Examination(Address::new(pk.clone(), sk))),
        (("account", _), "profile") => Some(Expirable::Account),
        _ => None,
    }
}
