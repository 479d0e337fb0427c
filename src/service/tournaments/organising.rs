//! Making, starting and ending a tournament.

use rand::seq::SliceRandom;
use serde_json::json;

use super::advancing::change;
use super::record::{Record, Stage, Terms};
use super::view::View;
use crate::json::{self, Invalid, Object};
use crate::rules::tournament::{Format, Tournament};
use crate::rules::{First, Opponent};
use crate::service::accounts::{self, Session};
use crate::service::core::{Error, Growth, Result, Service, TournamentId, row_footprint};
use crate::service::receipt::{Idempotency, IdempotencyKey};
use crate::service::{kinds, matches};

const MAX_NAME_CHARACTERS: usize = 80;
/// About the size of a game's record without its state, and of the items that list it.
const RECORD_BYTES: usize = 900;
const POINTERS_BYTES: u64 = 1300;

/// A tournament as a client asks for it.
pub struct NewTournament {
    pub name: String,
    pub kind: String,
    pub options: Object,
    pub format: Format,
    pub bots_only: bool,
}

pub async fn create(
    service: &Service,
    session: &Session,
    new: NewTournament,
    key: Option<IdempotencyKey>,
) -> Result<View> {
    if session.account().is_guest() {
        return Err(Error::NamedAccountNeeded);
    }
    let name = &accounts::tidy(&new.name, MAX_NAME_CHARACTERS)?;
    let asked = json!([name, new.kind, new.options, new.format, new.bots_only]);
    let idempotency =
        &Idempotency::new(session, key, || format!("organise {}", json::canonical(asked)));
    let (terms, _) = &read_terms(service, session, &new.kind, new.options).await?;
    let creating = service.transact(|tx| async move {
        if let Some(receipt) = idempotency.receipt(&tx).await? {
            return Record::read(&tx, receipt.subject).await;
        }
        tx.admit(Growth::New).await?;
        let mut record = Record {
            id: TournamentId::fresh(tx.now),
            version: 0,
            name: name.clone(),
            created_at: tx.now,
            organiser: session.confirm(&tx).await?.id,
            terms: terms.clone(),
            format: new.format,
            bots_only: new.bots_only,
            entrants: Vec::new(),
            deleted: Vec::new(),
            held_since: Default::default(),
            stage: Stage::Open,
        };
        idempotency.record(&tx, record.id, None)?;
        tx.put(&record.pointer(record.organiser).into(), &terms.kind)?;
        record.save(&tx).map(|()| record)
    });
    View::of(service, creating.await?).await
}

/// Checks the options against the kind's rules of today, as far as setting a game up. Gives about
/// what that game would add to the store too.
async fn read_terms(
    service: &Service,
    session: &Session,
    kind: &str,
    mut given: Object,
) -> Result<(Terms, u64)> {
    let kind = kinds::require(service, kind).await?;
    let refuse = |cause: &str| Err(Invalid(cause.into()).into());
    if !kind.players.contains(&2) {
        return refuse(&format!("a tournament needs a game for two, which {} is not", kind.id));
    }
    given.retain(|_, value| !value.is_null());
    given.entry("players").or_insert(json!(2));
    let options = kind.read_options(given)?;
    let terms = options.of_match;
    if terms.players != 2 {
        return refuse("players must be 2 in a tournament");
    }
    if terms.opponent != Opponent::Invite || terms.first != First::Me {
        return refuse(
            "a tournament chooses each opponent and who is first; leave those options out",
        );
    }
    if terms.move_seconds.is_none() && terms.clock.is_none() {
        return refuse("options must set a time limit with moveSeconds or clock, so that it ends");
    }
    let (game, by_chance) = matches::set_up(service, &kind, &options, session.caller()).await?;
    let terms = Terms {
        kind: kind.id.clone(),
        script: kind.script.as_ref().map(|script| script.hash.clone()),
        shown_options: kind.show_options(&options),
        options,
    };
    let state = serde_json::to_string(&game).map_or(0, |state| state.len());
    let opening = if by_chance { row_footprint(state) } else { 0 };
    Ok((terms, row_footprint(RECORD_BYTES + state) + opening + POINTERS_BYTES))
}

/// Draws the entrants' numbers, and makes the first games.
pub async fn start(service: &Service, session: &Session, id: TournamentId) -> Result<View> {
    let starting = change(service, id, |tx, mut record| async move {
        record.check_organiser(session.id())?;
        match record.stage {
            Stage::Started(_) => return Ok(record),
            Stage::CalledOff => return Err(Error::TournamentClosed),
            Stage::Open if record.entrants.len() < 2 => return Err(Error::TooFewEntrants),
            Stage::Open => {}
        }
        let Terms { kind, shown_options, .. } = record.terms;
        let (terms, game_bytes) = read_terms(service, session, &kind, shown_options).await?;
        let games = record.format.games_for(record.entrants.len()) as u64;
        tx.admit(Growth::Prepaid(games * game_bytes)).await?;
        record.terms = terms;
        record.entrants.shuffle(&mut rand::rng());
        record.stage = Stage::Started(Tournament::new(record.format, record.entrants.len()));
        Ok(record)
    });
    View::of(service, starting.await?).await
}

/// Lets no more rounds begin.
pub async fn end(service: &Service, session: &Session, id: TournamentId) -> Result<View> {
    let ending = change(service, id, |_, mut record| async move {
        record.check_organiser(session.id())?;
        match &mut record.stage {
            Stage::Started(tournament) => tournament.cut_short(),
            stage => *stage = Stage::CalledOff,
        }
        Ok(record)
    });
    View::of(service, ending.await?).await
}
