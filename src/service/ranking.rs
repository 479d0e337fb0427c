//! Leaderboards. A score and its sorted entry change in the commit that earns them.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::keys::{self, Address};
use super::transaction::Tx;
use super::{Result, Service, decode};
use crate::games::Ranking;
use crate::store::Range;

/// A DynamoDB partition takes 1,000 writes a second, so each board is spread over several.
/// The number is part of the stored format.
const SHARDS: u8 = 8;

/// A player's line on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub player: String,
    pub score: u64,
}

fn entry_address(board: Ranking, player: &str, score: u64) -> Address<Entry> {
    let merit = match board {
        Ranking::Wins(_) => u64::MAX - score,
        Ranking::BestTime(_) => score,
    };
    keys::rank_entry(board.name(), Sha256::digest(player)[0] % SHARDS, merit, player)
}

impl Tx<'_> {
    pub(super) async fn score_win(
        &self,
        board: Ranking,
        player: &str,
        elapsed_ms: u64,
    ) -> Result<()> {
        let address = keys::score(board.name(), player);
        let old = self.read(&address).await?;
        let score = match board {
            Ranking::Wins(_) => old.unwrap_or(0).saturating_add(1),
            Ranking::BestTime(_) if old.is_some_and(|best| best <= elapsed_ms) => return Ok(()),
            Ranking::BestTime(_) => elapsed_ms,
        };
        if let Some(old) = old {
            self.delete(&entry_address(board, player, old));
        }
        self.put(&address, &score)?;
        self.put(&entry_address(board, player, score), &Entry { player: player.into(), score })
    }

    pub(super) async fn remove_score(&self, board: Ranking, player: &str) -> Result<()> {
        let address = keys::score(board.name(), player);
        if let Some(score) = self.read(&address).await? {
            self.delete(&entry_address(board, player, score));
            self.delete(&address);
        }
        Ok(())
    }
}

impl Service {
    /// The best `count` entries, best first, with ties in the order of the players' ids.
    pub(super) async fn leaders(&self, board: Ranking, count: NonZeroUsize) -> Result<Vec<Entry>> {
        let shard = |shard| {
            self.fetch_range(Range { limit: count, ..keys::rank_shard(board.name(), shard) })
        };
        let mut items = try_join_all((0..SHARDS).map(shard)).await?.concat();
        items.sort_unstable_by(|a, b| a.key.sk.cmp(&b.key.sk));
        let mut entries =
            items.iter().map(|item| decode(&item.value)).collect::<Result<Vec<Entry>>>()?;
        // A read that overlaps a commit may see a player's old entry beside the new one.
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.player.clone()));
        entries.truncate(count.get());
        Ok(entries)
    }
}
