//! Telling a tournament how one of its matches ended.
//!
//! The result is an item of its own, so that the last moves of a round do not contend for the tournament.

use serde::{Deserialize, Serialize};

use crate::rules::tournament::Progress;
use crate::service::core::{Address, Result, Schedule, TournamentId, Tx, keys};

/// When each tournament next has something to do.
pub(in crate::service) static TOURNAMENTS: Schedule<TournamentId> = Schedule::new("tournaments");

/// The pairing that a match was made for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::service) struct Origin {
    pub(in crate::service) tournament: TournamentId,
    pub(in crate::service) pairing: usize,
}

/// A pairing's index, and what it came to.
pub(in crate::service) type Report = (usize, Progress);

pub(super) fn report(tx: &Tx<'_>, origin: Origin, progress: Progress) -> Result<()> {
    let Origin { tournament, pairing } = origin;
    let address = Address::<Report>::from(keys::uncounted_result(tournament, pairing));
    tx.put(&address, &(pairing, progress))?;
    TOURNAMENTS.add(tx, tx.now, format!("{tournament}/{pairing}"), tournament)
}
