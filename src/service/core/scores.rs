//! Scores on leaderboards. A score and its sorted entry change in the commit that earns them.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::Arc;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};

use super::{Address, Result, Service, SkipUnreadable, Tx, decode, keys};
use crate::rules::{Leaderboard, Measure};
use crate::store::{Key, Range};
use crate::time::Time;

/// The number is part of the stored format.
const SHARDS: u8 = 8;

/// A player's line on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub player: String,
    pub score: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Score {
    score: u64,
    /// That of the player's entry.
    sort_key: String,
}

/// Who comes first of players with equal scores.
#[derive(Clone, Copy)]
pub enum TieBreak {
    LowestId,
    /// Whoever reached the score first. This player reached it at this time.
    Earliest(Time),
}

fn score_address(board: &str, player: &str) -> Address<Score> {
    keys::score(board, player).into()
}

fn entry_address(board: &str, player: &str, sort_key: &str) -> Address<Entry> {
    Key::new(keys::rank_shard(board, keys::shard_of(player, SHARDS)).pk, sort_key).into()
}

impl Tx<'_> {
    pub(in crate::service) async fn score_win(
        &self,
        board: &Leaderboard,
        player: &str,
        elapsed_ms: u64,
        tie_break: TieBreak,
    ) -> Result<()> {
        let earned = if board.measure == Measure::Wins { 1 } else { elapsed_ms };
        self.add_score(board, player, earned, tie_break).await
    }

    /// Takes one player's score away, and adds it to another's.
    pub(in crate::service) async fn pass_score(
        &self,
        board: &Leaderboard,
        from: &str,
        to: &str,
    ) -> Result<()> {
        let Some(own) = self.read(&score_address(&board.name, from)).await? else { return Ok(()) };
        self.remove_score(&board.name, from).await?;
        self.add_score(board, to, own.score, TieBreak::Earliest(self.now)).await
    }

    async fn add_score(
        &self,
        Leaderboard { name, measure }: &Leaderboard,
        player: &str,
        earned: u64,
        tie_break: TieBreak,
    ) -> Result<()> {
        let old = self.read(&score_address(name, player)).await?;
        let (score, order) = match (measure, old.as_ref().map(|old| old.score)) {
            (Measure::Wins, wins) => {
                let wins = wins.unwrap_or(0).saturating_add(earned);
                (wins, u64::MAX - wins)
            }
            (Measure::BestTime, Some(best)) if best <= earned => return Ok(()),
            (Measure::BestTime, _) => (earned, earned),
        };
        self.replace_score((name, player), old, (score, order), tie_break, None)
    }

    /// Gives a player a score that lasts until a certain time, on a board where the highest is first.
    pub(in crate::service) async fn set_score(
        &self,
        board: &str,
        player: &str,
        score: u64,
        until: Time,
    ) -> Result<()> {
        let old = self.read(&score_address(board, player)).await.skip_unreadable()?.flatten();
        let (order, tie_break) = (u64::MAX - score, TieBreak::Earliest(self.now));
        self.replace_score((board, player), old, (score, order), tie_break, Some(until))
    }

    fn replace_score(
        &self,
        (board, player): (&str, &str),
        old: Option<Score>,
        (score, order): (u64, u64),
        tie_break: TieBreak,
        expires: Option<Time>,
    ) -> Result<()> {
        let sort_key = match tie_break {
            TieBreak::LowestId => format!("{order:020}#{player}"),
            // The tilde sorts after the ids that end format 1's entries, which are all older.
            TieBreak::Earliest(at) => format!("{order:020}#~{:015}#{player}", at.unix_millis()),
        };
        if let Some(old) = old {
            self.delete(entry_address(board, player, &old.sort_key).key());
        }
        let entry = Entry { player: player.into(), score };
        self.put_until(&entry_address(board, player, &sort_key), &entry, expires)?;
        self.put_until(&score_address(board, player), &Score { score, sort_key }, expires)
    }

    /// Puts a player's score on its leaderboard, or keeps it off. This reads one item, and writes one.
    pub(in crate::service) async fn show_score(
        &self,
        board: &str,
        player: &str,
        is_shown: bool,
    ) -> Result<()> {
        let address = score_address(board, player);
        let Some(Score { score, sort_key }) =
            self.read(&address).await.skip_unreadable()?.flatten()
        else {
            return Ok(());
        };
        let entry = entry_address(board, player, &sort_key);
        if is_shown {
            return self.put_until(
                &entry,
                &Entry { player: player.into(), score },
                self.expiry(address.key()),
            );
        }
        self.delete(entry.key());
        Ok(())
    }

    /// This reads one item, and deletes up to two.
    pub(in crate::service) async fn remove_score(&self, board: &str, player: &str) -> Result<()> {
        let address = score_address(board, player);
        match self.read(&address).await.skip_unreadable()? {
            Some(None) => return Ok(()),
            Some(Some(score)) => self.delete(entry_address(board, player, &score.sort_key).key()),
            None => {}
        }
        self.delete(address.key());
        Ok(())
    }
}

impl Service {
    pub(in crate::service) async fn score(&self, board: &str, player: &str) -> Result<Option<u64>> {
        let score = self.fetch(&score_address(board, player)).await.skip_unreadable()?;
        Ok(score.flatten().map(|score| score.score))
    }

    /// The best `count` entries, best first.
    pub(in crate::service) async fn leaders(
        &self,
        board: &str,
        count: NonZeroUsize,
    ) -> Result<Arc<[Entry]>> {
        let key = (board.to_owned(), count);
        let remembered = || self.tops.get(&key).filter(|top| top.holds(self));
        if let Some(top) = remembered() {
            return Ok(top.entries.clone());
        }
        self.pacer.turn(format!("leaderboard {board}")).await;
        let top = match remembered() {
            Some(top) => top,
            None => Arc::new(Box::pin(Top::merge(self, board, count)).await?),
        };
        if top.revision.is_some() {
            self.tops.insert(key, top.clone());
        }
        Ok(top.entries.clone())
    }
}

/// The top of a leaderboard, and what it rests on.
pub(super) struct Top {
    entries: Arc<[Entry]>,
    shards: Vec<Range>,
    /// The sum of the shards' revisions from before they were read, if the store has such.
    revision: Option<u64>,
    /// The second in which its first entry to expire does.
    expires: Option<u64>,
}

impl Top {
    async fn merge(service: &Service, board: &str, count: NonZeroUsize) -> Result<Self> {
        let shard = |number| Range { limit: count, ..keys::rank_shard(board, number) };
        let shards: Vec<_> = (0..SHARDS).map(shard).collect();
        let revision = revision(service, &shards);
        let pages = try_join_all(shards.iter().map(|shard| service.fetch_range(shard.clone())));
        let mut items: Vec<_> = pages.await?.into_iter().flatten().collect();
        items.sort_unstable_by(|a, b| a.key.sk.cmp(&b.key.sk));
        let entries = items.iter().filter_map(|item| decode::<Entry>(&item.key, &item.value).ok());
        // A read that overlaps a commit may see a player's old entry beside the new one.
        let mut seen = HashSet::new();
        let entries = entries.filter(|entry| seen.insert(entry.player.clone())).take(count.get());
        let expires = items.iter().filter_map(|item| item.expires).min();
        Ok(Self { entries: entries.collect(), shards, revision, expires })
    }

    /// Whether merging the shards again would give the same.
    fn holds(&self, service: &Service) -> bool {
        self.revision == revision(service, &self.shards)
            && self.expires.is_none_or(|end| service.clock.now().unix_seconds() < end)
    }
}

fn revision(service: &Service, shards: &[Range]) -> Option<u64> {
    shards.iter().map(|shard| service.store.revision(&shard.pk)).sum()
}
