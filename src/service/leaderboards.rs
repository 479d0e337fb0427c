//! The native API's leaderboards, which rank accounts.

use std::num::NonZeroUsize;

use futures_util::future::try_join_all;

use super::accounts::{Identity, Session};
use super::core::scores::Entry;
use super::core::{Error, Listing, Result, Service, SkipUnreadable};
use super::kinds;

/// How far down a board is ranked.
pub const DEPTH: usize = 100;

pub struct Standing {
    /// From 1; `None` beyond [`DEPTH`].
    pub rank: Option<usize>,
    pub account: Identity,
    pub score: u64,
}

pub struct Standings {
    pub page: Listing<Standing, usize>,
    /// The reader's own standing, if they have one.
    pub own: Option<Standing>,
}

pub async fn read(
    service: &Service,
    name: &str,
    reader: Option<&Session>,
    skip: usize,
    limit: usize,
) -> Result<Standings> {
    if !service.games().has_leaderboard(name) {
        let offered = kinds::offered(service).await?;
        if !offered.has_leaderboard(name) {
            return Err(Error::UnknownLeaderboard(offered.leaderboards()));
        }
    }
    let own_score = match reader {
        Some(reader) => service.score(name, &reader.id().to_string()).await?,
        None => None,
    };
    let end = skip.saturating_add(limit).min(DEPTH);
    let depth = if own_score.is_some() { DEPTH } else { DEPTH.min(end + 1) };
    let entries =
        service.leaders(name, NonZeroUsize::new(depth).unwrap_or(NonZeroUsize::MIN)).await?;

    let own = reader.zip(own_score).map(|(reader, score)| {
        let player = reader.id().to_string();
        let rank = entries.iter().position(|entry| entry.player == player).map(|index| index + 1);
        Standing { rank, account: reader.account().identity(), score }
    });
    let shown = entries.iter().zip(1..).take(end).skip(skip);
    let items = try_join_all(shown.map(|(entry, rank)| standing(service, entry, rank))).await?;
    let page = Listing {
        items: items.into_iter().flatten().collect(),
        next: (entries.len() > end).then_some(end),
    };
    Ok(Standings { page, own })
}

/// `None` if the account has been deleted since the board was read.
async fn standing(service: &Service, entry: &Entry, rank: usize) -> Result<Option<Standing>> {
    let Ok(id) = entry.player.parse() else { return Ok(None) };
    let account = Identity::fetch(service, id).await.skip_unreadable()?.flatten();
    Ok(account.map(|account| Standing { rank: Some(rank), account, score: entry.score }))
}
