//! Looking up who a match's players are. Their names are not part of its commit, so that a player's
//! other games do not get in a move's way.

use super::record::{Participant, Record};
use super::snapshot::Player;
use crate::rules::Seat;
use crate::service::accounts::{Identity, Session};
use crate::service::core::{Result, Tx};

pub(super) async fn name_players<G>(
    tx: &Tx<'_>,
    record: &Record<G>,
    reader: Option<&Session>,
) -> Result<Vec<(Seat, Player)>> {
    let seated = record.r#match.players().map(|(seat, participant)| (seat, *participant));
    name(tx, seated.collect(), reader).await
}

/// Those who were invited and have not sat down.
pub(super) async fn name_invited<G>(
    tx: &Tx<'_>,
    record: &Record<G>,
    reader: Option<&Session>,
) -> Result<Vec<(Seat, Player)>> {
    let absent = record.absent().into_iter().map(|(seat, id)| (seat, Participant::Account(id)));
    name(tx, absent.collect(), reader).await
}

async fn name(
    tx: &Tx<'_>,
    seats: Vec<(Seat, Participant)>,
    reader: Option<&Session>,
) -> Result<Vec<(Seat, Player)>> {
    let mut players = Vec::new();
    for (seat, participant) in seats {
        let player = match (participant, reader) {
            (Participant::Engine, _) => Player::Engine,
            (Participant::Account(id), Some(reader)) if reader.id() == id => {
                Player::Account(reader.account().identity())
            }
            (Participant::Account(id), _) => {
                Identity::fetch(tx.service, id).await?.map_or(Player::Deleted(id), Player::Account)
            }
        };
        players.push((seat, player));
    }
    Ok(players)
}
