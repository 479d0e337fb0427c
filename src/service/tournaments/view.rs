//! A tournament as anyone may see it, with its accounts' names.

use futures_util::future::try_join_all;

use super::record::{Record, Stage, Status};
use crate::json::Object;
use crate::rules::tournament::{Format, Pairing, Standing, Tournament};
use crate::service::accounts::{Account, Identity};
use crate::service::core::{AccountId, Result, Service, SkipUnreadable, TournamentId};
use crate::time::Time;

/// How many names are looked up in one turn at the request threads.
const NAMES_A_TURN: usize = 64;

pub struct Summary {
    pub id: TournamentId,
    pub version: u64,
    pub name: String,
    pub created_at: Time,
    /// `None` once it is deleted.
    pub organiser: Option<Identity>,
    pub kind: String,
    pub options: Object,
    pub format: Format,
    pub bots_only: bool,
    pub status: Status,
    pub is_cut_short: bool,
    pub entrant_count: usize,
    pub rounds: Option<usize>,
    pub round: Option<usize>,
    pub games_finished: usize,
    pub game_count: usize,
}

pub struct Entrant {
    pub id: AccountId,
    /// `None` once it is deleted.
    pub account: Option<Identity>,
    pub is_withdrawn: bool,
    pub is_awaited: bool,
    pub standing: Standing,
}

pub struct View {
    pub summary: Summary,
    /// Best first.
    pub entrants: Vec<Entrant>,
    pub pairings: Vec<Pairing>,
}

async fn identify(service: &Service, record: &Record, id: AccountId) -> Result<Option<Identity>> {
    if record.deleted.contains(&id) {
        return Ok(None);
    }
    let account = service.fetch_recent(&Account::address(id)).await.skip_unreadable()?;
    Ok(account.flatten().as_ref().map(Account::identity))
}

impl Summary {
    pub(super) async fn of(service: &Service, record: &Record) -> Result<Self> {
        let (tournament, entrant_count) = (record.tournament(), record.entrants.len());
        let (games_finished, game_count) = match &record.stage {
            Stage::Open => (0, record.format.games_for(entrant_count)),
            Stage::CalledOff => (0, 0),
            Stage::Started(tournament) => tournament.game_counts(),
        };
        let asked = if let Format::Swiss { rounds } = record.format { rounds } else { None };
        Ok(Self {
            id: record.id,
            version: record.version,
            name: record.name.clone(),
            created_at: record.created_at,
            organiser: identify(service, record, record.organiser).await?,
            kind: record.terms.kind.clone(),
            options: record.terms.shown_options.clone(),
            format: record.format,
            bots_only: record.bots_only,
            status: record.status(),
            is_cut_short: tournament
                .map_or(record.stage == Stage::CalledOff, Tournament::is_cut_short),
            entrant_count,
            rounds: tournament.map(Tournament::rounds).or(asked),
            round: tournament.and_then(Tournament::round),
            games_finished,
            game_count,
        })
    }
}

impl View {
    pub(super) async fn of(service: &Service, record: Record) -> Result<Self> {
        let (record, tournament) = (&record, record.tournament());
        let unplayed = || (0..record.entrants.len()).map(Standing::unplayed).collect();
        let standings = tournament.map_or_else(unplayed, Tournament::standings);
        let name = |&standing: &Standing| {
            let id = *record.entrants.get(standing.entrant)?;
            let is_withdrawn = tournament.is_some_and(|own| own.is_withdrawn(standing.entrant));
            let is_awaited = !is_withdrawn && record.held_since.contains_key(&standing.entrant);
            Some(async move {
                let account = identify(service, record, id).await?;
                Result::Ok(Entrant { id, account, is_withdrawn, is_awaited, standing })
            })
        };
        let mut entrants = Vec::new();
        for standings in standings.chunks(NAMES_A_TURN) {
            service.pacer.turn(format!("tournament {}", record.id)).await;
            entrants.extend(try_join_all(standings.iter().filter_map(name)).await?);
        }
        let pairings = tournament.map(|own| own.pairings().to_vec()).unwrap_or_default();
        Ok(Self { summary: Summary::of(service, record).await?, entrants, pairings })
    }
}
