//! Bringing a match up to date with what has happened around it: time has passed, accounts have been
//! deleted or banned, and seekers have found other games. The sweeper does this, unless a request reads the
//! match first.

use std::time::Duration;

use super::due::SEEKER_PATIENCE;
use super::match_tx::MatchTx;
use super::orphans;
use super::record::{Seating, Seeker};
use crate::rules::Action;
use crate::service::accounts::{Account, Session};
use crate::service::core::{AccountId, GameId, Result, SkipUnreadable, Tx};
use crate::time::{Outage, Time};

/// A seeker who polls faster than this does not cost a write each time.
const SEEKER_RESOLUTION: Duration = Duration::from_secs(1);

/// Reads a match and settles it. Deadlines are judged as of `asked_at`, when the request came, since
/// any wait after that was the server's.
pub(super) async fn open<'s>(
    tx: &Tx<'s>,
    id: GameId,
    reader: Option<&Session>,
    asked_at: Time,
) -> Result<MatchTx<'s>> {
    let mut game = MatchTx::read(tx, id, reader).await?;
    game.asked_at = asked_at;
    if game.r#match().has_running_clock() {
        enforce_deadlines(&mut game, &tx.service.outages(tx.now).await?, asked_at).await?;
    }
    if game.players.iter().any(|(_, player)| player.is_gone()) {
        Box::pin(forget_absent_players(&mut game)).await?;
    }
    if game.r#match().is_waiting()
        && let Some(reason) = Box::pin(reason_to_stop_waiting(&mut game, asked_at)).await?
    {
        game.abort(reason);
    }
    if game.record.uncounted {
        // Saving counts it.
        game.edit_quietly();
    }
    Ok(game)
}

async fn enforce_deadlines(
    game: &mut MatchTx<'_>,
    outages: &[Outage],
    asked_at: Time,
) -> Result<()> {
    loop {
        game.give_back(outages);
        let Some((seats, deadline)) = game.r#match().overdue(asked_at) else { return Ok(()) };
        let Some(seat) = seats.first() else { return Ok(()) };
        game.forfeit(seat, Action::Timeout(seats), deadline).await?;
    }
}

/// Resigns for them, and forgets a rematch that has gone with them.
async fn forget_absent_players(game: &mut MatchTx<'_>) -> Result<()> {
    for (seat, player) in game.players.clone() {
        let is_playing = game.r#match().result().is_none() && !game.r#match().out().contains(seat);
        if is_playing && player.is_gone() {
            game.forfeit(seat, Action::Resign, game.now).await?;
        }
    }
    if let Some(rematch) = game.record.rematch_id
        && orphans::is_gone(&game.tx, rematch).await.skip_unreadable()? == Some(true)
    {
        game.edit().rematch_id = None;
    }
    Ok(())
}

async fn reason_to_stop_waiting(game: &mut MatchTx<'_>, at: Time) -> Result<Option<&'static str>> {
    let service = game.tx.service;
    if game.invited.iter().any(|(_, player)| player.is_gone()) {
        return Ok(Some("abandoned"));
    }
    if game.record.expires_at().is_some_and(|end| end <= at) {
        return Ok(Some("expired"));
    }
    for seeker in game.record.seek().map(|(_, seekers)| seekers.to_vec()).unwrap_or_default() {
        // This is part of the commit, so that two of an account's seeks cannot both be matched.
        let account = game.tx.read(&Account::address(seeker.account)).await?;
        if account.is_some_and(|account| account.matches != seeker.matches) {
            return Ok(Some("withdrawn"));
        }
        if silence(&seeker, &service.outages(game.now).await?, at) >= SEEKER_PATIENCE {
            // A socket that a gateway holds has no process to look at the game for it.
            if !service.is_connected(seeker.account).await? {
                return Ok(Some("abandoned"));
            }
            keep_seeking(game, seeker.account);
        }
    }
    Ok(None)
}

/// How long a seeker has not been heard from, while the server could have heard.
fn silence(seeker: &Seeker, outages: &[Outage], at: Time) -> Duration {
    let lost = |outage: &Outage| outage.until.min(at).since(outage.from.max(seeker.seen_at));
    at.since(seeker.seen_at).saturating_sub(outages.iter().map(lost).sum())
}

/// Notes that a seeker is still there.
pub(super) fn keep_seeking(game: &mut MatchTx<'_>, account: AccountId) {
    let now = game.now;
    let is_stale = |seeker: &Seeker| {
        seeker.account == account && now.since(seeker.seen_at) >= SEEKER_RESOLUTION
    };
    if game.record.seek().is_some_and(|(_, seekers)| seekers.iter().any(is_stale))
        && let Seating::Seeking { seekers, .. } = &mut game.edit_quietly().seating
    {
        seekers
            .iter_mut()
            .filter(|seeker| is_stale(seeker))
            .for_each(|seeker| seeker.seen_at = now);
    }
}
