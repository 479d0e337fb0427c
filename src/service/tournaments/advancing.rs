//! Moving a tournament on: counting results, pairing rounds and making games.
//!
//! Each step is one commit on the tournament's record, so each game is made once and counted once,
//! whoever takes the step. The sweeper does, unless a request gets there first.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::record::{Record, Stage, Status, game_address};
use super::seating::{self, Backlog};
use crate::rules::Seat;
use crate::rules::tournament::{Decision, Progress, Tournament};
use crate::service::core::{
    Error, Result, Service, SkipUnreadable, TournamentId, Tx, decode, keys,
};
use crate::service::matches::{self, Report, TOURNAMENTS};
use crate::store::{Item, Range};

/// With the games that a step makes, they fit one commit.
const RESULTS_A_STEP: NonZeroUsize = NonZeroUsize::new(32).unwrap();
/// Enough for the first games of a class. The reply waits for them.
const STEPS_A_REQUEST: usize = 4;
/// Enough for a round of the largest Swiss. Then other tournaments' jobs get their turn.
const STEPS_A_JOB: usize = 64;
/// How soon it goes on if it has more to do, or is waiting for a game elsewhere.
const SOON: Duration = Duration::from_secs(1);
/// A running tournament on a fast clock always has a job within this long.
const PULSE: Duration = Duration::from_secs(30);

/// Does what is due in every tournament.
pub async fn sweep(service: &Service) -> Result<()> {
    let instance = service.clone();
    let work = move |_: &str, &id: &TournamentId| {
        let service = instance.clone();
        async move {
            match advance(&service, id, STEPS_A_JOB).await {
                Ok(_) | Err(Error::UnknownTournament) => return true,
                Err(error) => tracing::warn!(%error, "a tournament goes on later"),
            }
            false
        }
    };
    TOURNAMENTS.sweep(service, work).await
}

/// Whether players may soon be waiting for their next game, so that one sweep a minute is too few.
pub async fn needs_prompt_sweeps(service: &Service) -> Result<bool> {
    Ok(!TOURNAMENTS.due(service, PULSE).await?.is_empty())
}

/// Commits what `edit` makes of a tournament, and takes the first steps that follow from it.
pub(super) async fn change<'s, Edited: Future<Output = Result<Record>>>(
    service: &'s Service,
    id: TournamentId,
    edit: impl Fn(Tx<'s>, Record) -> Edited,
) -> Result<Record> {
    let (lock, edit) = (service.tournament_locks.lock(id).await?, &edit);
    let changing = service.transact(|tx| async move {
        let before = Record::read(&tx, id).await?;
        let mut record = edit(tx.clone(), before.clone()).await?;
        if record != before {
            record.save(&tx)?;
            if record.status() == Status::Running {
                record.schedule(&tx)?;
            }
        }
        Ok(record)
    });
    let record = changing.await?;
    drop(lock);
    Ok(catch_up(service, record).await)
}

/// The tournament once what was due has been done. If that fails, or others are at it, it stays as it is.
pub(super) async fn catch_up(service: &Service, record: Record) -> Record {
    if record.status() != Status::Running || service.tournament_locks.length(&record.id) > 1 {
        return record;
    }
    Box::pin(advance(service, record.id, STEPS_A_REQUEST)).await.unwrap_or(record)
}

async fn advance(service: &Service, id: TournamentId, steps: usize) -> Result<Record> {
    let (mut resigned, mut taken) = (Vec::new(), 0);
    loop {
        let lock = service.tournament_locks.lock(id).await?;
        let (record, backlog) = service.transact(|tx| step(tx, id, &resigned)).await?;
        drop(lock);
        taken += 1;
        resigned = match backlog {
            _ if taken == steps => return Ok(record),
            Backlog::Ready => Vec::new(),
            Backlog::Held | Backlog::Empty => match resign_for_leavers(service, &record).await? {
                none if none.is_empty() => return Ok(record),
                resigned => resigned,
            },
        };
    }
}

async fn step(tx: Tx<'_>, id: TournamentId, resigned: &[Report]) -> Result<(Record, Backlog)> {
    let mut record = Record::read(&tx, id).await?;
    let before = record.clone();
    let Stage::Started(tournament) = &mut record.stage else { return Ok((record, Backlog::Empty)) };
    let results = Range { limit: RESULTS_A_STEP, ..keys::uncounted_results(id) };
    let results = tx.service.fetch_range(results).await?;
    for Item { key, value, .. } in &results {
        tx.delete(key);
        if let Some((pairing, progress)) = decode::<Report>(key, value).skip_unreadable()? {
            tournament.record(pairing, progress);
        }
    }
    resigned.iter().for_each(|(pairing, progress)| tournament.record(*pairing, *progress));
    tournament.advance(&mut rand::rng());
    let mut backlog = seating::make_games(&tx, &mut record).await?;
    if results.len() == RESULTS_A_STEP.get() {
        backlog = Backlog::Ready;
    }
    if record != before {
        record.save(&tx)?;
    }
    let is_unfinished = backlog != Backlog::Empty || leavers(&record).next().is_some();
    if let Some(period) = is_unfinished.then_some(SOON).or(record.is_fast().then_some(PULSE))
        && record.status() == Status::Running
    {
        TOURNAMENTS.add_once(&tx, period, (id, id)).await?;
    }
    Ok((record, backlog))
}

fn leavers(record: &Record) -> impl Iterator<Item = (usize, Seat, Decision)> {
    record.tournament().into_iter().flat_map(Tournament::abandoned)
}

/// A game whose players are both deleted is removed without a result, so this gives the results itself.
async fn resign_for_leavers(service: &Service, record: &Record) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    for (pairing, seat, forfeit) in leavers(record).collect::<Vec<_>>() {
        if let Some(game) = service.fetch(&game_address(record.id, pairing)).await? {
            let played = matches::resign_for(service, game, seat).await?;
            reports.push((pairing, played.unwrap_or(Progress::Forfeited(forfeit))));
        }
    }
    Ok(reports)
}
