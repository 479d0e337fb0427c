//! The whole key layout. Each protocol has its own prefixes, so no id has any power in another.

use std::fmt::Display;

use sha2::{Digest, Sha256};

use super::ids::{AccountId, GameId, TournamentId, digest};
use super::topics::Topic;
use crate::store::{Key, LOCAL_PARTITION, Range};
use crate::time::Time;

/// A partition key has room for 2,048 bytes.
const MAX_PLAIN_SLOT_BYTES: usize = 1024;

/// Each reading of the lobby costs a query for each. The number is part of the stored format.
const LOBBY_SHARDS: u8 = 4;
const DIRECTORY_SHARDS: u8 = 4;
/// Folding can make a name too long for a sort key.
const MAX_LISTED_NAME_BYTES: usize = 256;

/// A DynamoDB partition takes 1,000 writes a second, so what every game writes is spread over several.
pub fn shard_of(name: &str, shards: u8) -> u8 {
    Sha256::digest(name)[0] % shards
}

/// The item of a range whose sort key ends so.
fn within(range: Range, rest: impl Display) -> Key {
    Key::new(range.pk, format!("{}{rest}", range.prefix))
}

/// One key for two texts, in either order.
fn digest_of_pair(a: &str, b: &str) -> String {
    let (low, high) = (a.min(b), a.max(b));
    // The length says where one ends, since they may hold any character.
    digest(format!("{}:{low}{high}", low.len()))
}

// The classic protocols.

pub fn noughts_game(id: GameId) -> Key {
    Key::new(format!("noughts#{id}"), "state")
}

pub fn noughts_pair(a: &str, b: &str) -> Key {
    Key::new(format!("pair#{}", digest_of_pair(a, b)), "guard")
}

pub fn deathmatch_game(code: &str) -> Key {
    Key::new(format!("deathmatch#{code}"), "state")
}

pub fn minesweeper_game(id: GameId) -> Key {
    Key::new(format!("minesweeper#{id}"), "state")
}

pub fn examination(bot: &str) -> Key {
    Key::new(format!("referee#{bot}"), "state")
}

// The native API's games.

pub fn game_partition(id: GameId) -> Range {
    Range::new(format!("game#{id}"), "")
}

pub fn game(id: GameId) -> Key {
    within(game_partition(id), "state")
}

pub fn opening(id: GameId) -> Key {
    within(game_partition(id), "opening")
}

pub fn moves(id: GameId) -> Range {
    Range { prefix: "move#".into(), ..game_partition(id) }
}

pub fn game_move(id: GameId, number: u32) -> Key {
    within(moves(id), format_args!("{number:06}"))
}

pub fn seek(description: &str) -> Key {
    let is_plain = description.len() <= MAX_PLAIN_SLOT_BYTES;
    let name = if is_plain { description.into() } else { digest(description) };
    Key::new(format!("seek#{name}"), "slot")
}

pub fn pairings(description: &str) -> Key {
    Key::new(format!("matched#{}", digest(description)), "recent")
}

pub fn lobby(status: &str) -> Vec<Range> {
    (0..LOBBY_SHARDS).map(|shard| lobby_shard(status, shard)).collect()
}

pub fn lobby_pointer(status: &str, game: GameId) -> Key {
    pointer(lobby_shard(status, shard_of(&game.to_string(), LOBBY_SHARDS)), game)
}

fn lobby_shard(status: &str, shard: u8) -> Range {
    Range::new(format!("lobby#{status}#{shard}"), "game#")
}

pub fn rivals(a: AccountId, b: AccountId) -> Key {
    Key::new(format!("rivals#{}", digest_of_pair(&a.to_string(), &b.to_string())), "ranked")
}

// Tournaments.

pub fn tournament_partition(id: TournamentId) -> Range {
    Range::new(format!("tournament#{id}"), "")
}

fn under_tournament(id: TournamentId, prefix: &str) -> Range {
    Range { prefix: prefix.into(), ..tournament_partition(id) }
}

pub fn tournament(id: TournamentId) -> Key {
    within(tournament_partition(id), "state")
}

pub fn tournament_games(id: TournamentId) -> Range {
    under_tournament(id, "game#")
}

pub fn game_of_pairing(id: TournamentId, pairing: usize) -> Key {
    within(under_tournament(id, "pairing#"), pairing)
}

pub fn uncounted_results(id: TournamentId) -> Range {
    under_tournament(id, "result#")
}

pub fn uncounted_result(id: TournamentId, pairing: usize) -> Key {
    within(uncounted_results(id), pairing)
}

// Scripted games.

pub fn offers() -> Range {
    Range::new("kinds", "kind#")
}

pub fn offer(kind: &str) -> Key {
    within(offers(), kind)
}

pub fn script_partition(hash: &str) -> Range {
    Range::new(format!("script#{hash}"), "")
}

pub fn script_header(hash: &str) -> Key {
    within(script_partition(hash), "header")
}

pub fn script_part(hash: &str, number: usize) -> Key {
    within(script_partition(hash), format_args!("part#{number:03}"))
}

// Accounts. Game ids begin with their time, so pointers sort by age.

pub fn account_partition(account: AccountId) -> Range {
    Range::new(format!("account#{account}"), "")
}

fn under_account(account: AccountId, prefix: &str) -> Range {
    Range { prefix: prefix.into(), ..account_partition(account) }
}

pub fn account(id: AccountId) -> Key {
    within(account_partition(id), "profile")
}

pub fn all_games(account: AccountId) -> Range {
    under_account(account, "game#")
}

/// The item in a list of games or tournaments that points to one.
pub fn pointer(list: Range, id: impl Display) -> Key {
    within(list, id)
}

pub fn tournaments_of(account: AccountId) -> Range {
    under_account(account, "tournament#")
}

pub fn open_games(account: AccountId) -> Range {
    under_account(account, "open#")
}

pub fn received_invitations(account: AccountId) -> Range {
    under_account(account, "received#")
}

pub fn sent_invitations(account: AccountId) -> Range {
    under_account(account, "sent#")
}

pub fn blocks(account: AccountId) -> Key {
    within(account_partition(account), "blocks")
}

pub fn minesweeper_games(account: AccountId) -> Range {
    under_account(account, "minesweeper#")
}

pub fn minesweeper_pointer(account: AccountId, game: GameId) -> Key {
    within(minesweeper_games(account), game)
}

pub fn receipt(account: AccountId, key: &[u8]) -> Key {
    within(under_account(account, "request#"), digest(key))
}

pub fn name(folded: &str) -> Key {
    Key::new(format!("name#{folded}"), "guard")
}

pub fn lookalike(skeleton: &str) -> Key {
    Key::new(format!("lookalike#{}", digest(skeleton)), "guard")
}

pub fn subject_guard(subject: &str) -> Key {
    Key::new(format!("subject#{}", digest(subject)), "guard")
}

/// The accounts whose folded names begin so.
pub fn directory(start: &str) -> impl Iterator<Item = Range> {
    (0..DIRECTORY_SHARDS).map(|shard| directory_shard(shard, start))
}

pub fn directory_entry(folded: &str, account: AccountId) -> Key {
    // No name holds this, and it sorts before any that they do.
    within(
        directory_shard(shard_of(&account.to_string(), DIRECTORY_SHARDS), folded),
        format_args!("\t{account}"),
    )
}

fn directory_shard(shard: u8, name: &str) -> Range {
    Range::new(
        format!("directory#{shard}"),
        &name[..name.floor_char_boundary(MAX_LISTED_NAME_BYTES)],
    )
}

pub fn usage(source: impl Display) -> Key {
    Key::new(format!("usage#{}", digest(source.to_string())), "bytes")
}

pub fn session(digest: &str) -> Key {
    Key::new(format!("session#{digest}"), "session")
}

pub fn attempts(folded_name: &str, source: impl Display) -> Key {
    Key::new(format!("attempts#{}", digest(format!("{source} {folded_name}"))), "count")
}

// Leaderboards.

pub fn score(board: &str, player: &str) -> Key {
    Key::new(format!("score#{board}#{player}"), "score")
}

pub fn rank_shard(board: &str, shard: u8) -> Range {
    Range::new(format!("rank#{board}#{shard}"), "")
}

// Schedules, and live updates.

/// An item of a range that is in the order of time.
pub fn timed(range: Range, at: Time, name: &str) -> Key {
    within(range, format_args!("{:015}#{name}", at.unix_millis()))
}

pub fn schedule_shard(schedule: &str, shard: u8) -> Range {
    Range::new(format!("{schedule}#{shard}"), "")
}

pub fn feed_shard(shard: u8) -> Range {
    Range::new(format!("feed#{shard}"), "")
}

pub fn connection(id: &str) -> Key {
    Key::new(format!("socket#{id}"), "state")
}

pub fn subscribers(topic: Topic) -> Range {
    let partition = match topic {
        Topic::Game(id) => format!("topic#game#{id}"),
        Topic::Tournament(id) => format!("topic#tournament#{id}"),
        Topic::Account(id) => format!("topic#account#{id}"),
    };
    Range::new(partition, "socket#")
}

pub fn subscriber(topic: Topic, connection: &str) -> Key {
    within(subscribers(topic), connection)
}

pub fn wait_lease(number: u32) -> Key {
    Key::new(format!("wait#{number}"), "lease")
}

// The server's own.

/// Never written: reading it only shows that the store answers.
pub fn probe() -> Key {
    Key::new("probe", "probe")
}

pub fn heartbeat() -> Key {
    Key::new("upkeep", "heartbeat")
}

/// The heartbeat, and a note for each account on which work was begun.
pub fn upkeep_partition() -> Range {
    Range::new("upkeep", "")
}

pub fn removal(account: AccountId) -> Key {
    within(upkeep_partition(), format_args!("removal#{account}"))
}

pub fn heir(guest: AccountId) -> Key {
    within(upkeep_partition(), format_args!("heir#{guest}"))
}

pub fn ban(account: AccountId) -> Key {
    within(upkeep_partition(), format_args!("ban#{account}"))
}

/// How far a scan of the whole store has got, which means nothing in a copy of it.
pub fn scan_progress(purpose: &str) -> Key {
    Key::new(LOCAL_PARTITION, purpose)
}

/// Where format 1 kept the progress of its scan for idle records.
pub fn format1_scan_progress() -> Key {
    Key::new("upkeep", "expiry")
}

// Keys read back.

/// What an item is, as far as lists and upkeep need to know.
pub enum Subject {
    Game(GameId),
    GamePointer(GameId),
    TournamentPointer(TournamentId),
    NoughtsGame,
    DeathmatchGame,
    MinesweeperGame(GameId),
    MinesweeperPointer(GameId),
    Examination,
    Tournament,
    Account,
    Removal(AccountId),
    Heir(AccountId),
    Ban(AccountId),
}

pub fn subject(Key { pk, sk }: &Key) -> Option<Subject> {
    let parts = |key| str::split_once(key, '#').unwrap_or((key, ""));
    Some(match (parts(pk), parts(sk)) {
        (("game", id), ("state", _)) => Subject::Game(id.parse().ok()?),
        (("noughts", _), _) => Subject::NoughtsGame,
        (("deathmatch", _), _) => Subject::DeathmatchGame,
        (("minesweeper", id), _) => Subject::MinesweeperGame(id.parse().ok()?),
        (("referee", _), _) => Subject::Examination,
        (("account", _), ("profile", _)) => Subject::Account,
        (("account", _), ("game" | "open", id)) => Subject::GamePointer(id.parse().ok()?),
        (("account", _), ("tournament", id)) => Subject::TournamentPointer(id.parse().ok()?),
        (("account", _), ("minesweeper", id)) => Subject::MinesweeperPointer(id.parse().ok()?),
        (("upkeep", _), ("removal", id)) => Subject::Removal(id.parse().ok()?),
        (("upkeep", _), ("heir", id)) => Subject::Heir(id.parse().ok()?),
        (("upkeep", _), ("ban", id)) => Subject::Ban(id.parse().ok()?),
        (("tournament", _), ("state", _)) => Subject::Tournament,
        _ => return None,
    })
}
