//! The noughts protocol's use cases: 3×3 games between named players, and their leaderboard.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::ranking::Entry;
use super::transaction::Tx;
use super::{Error, GameId, Result, Service, keys};
use crate::games::tictactoe::{Cell, Move, Position, Rules};
use crate::games::{Action, Match, Ranking, Seat};
use crate::json::Invalid;

const MAX_PLAYER_ID_BYTES: usize = 128;
const LEADERBOARD: Ranking = Ranking::Wins("noughts");
const LEADERS: NonZeroUsize = NonZeroUsize::new(10).unwrap();

pub(super) type Record = Match<Position, PlayerId>;

/// Whatever text a client uses for a player. It is opaque and case-sensitive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(String);

impl PlayerId {
    /// `field` is what the client called it, for the error.
    pub fn new(field: &str, id: String) -> std::result::Result<Self, Invalid> {
        if (1..=MAX_PLAYER_ID_BYTES).contains(&id.len()) {
            return Ok(Self(id));
        }
        Err(Invalid(format!(
            "{field} must be 1 to {MAX_PLAYER_ID_BYTES} bytes long, not {}",
            id.len()
        )))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// All that the protocol tells of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Playing,
    Drawn,
    Won(PlayerId),
}

/// Starts a game in which `first` moves first, unless the two have one unfinished.
pub async fn create(service: &Service, first: &PlayerId, second: &PlayerId) -> Result<GameId> {
    if first == second {
        return Err(Invalid("player1Id and player2Id must differ".into()).into());
    }
    let pair = &keys::noughts_pair(first, second);
    service
        .transact(|tx| async move {
            if let Some(unfinished) = tx.read(pair).await? {
                return Err(Error::UnfinishedGame(unfinished));
            }
            let id = GameId::fresh(tx.now);
            let mut game = Record::new(Position::new(Rules::STANDARD), tx.now).with_ranked(true);
            game.join(first.clone(), tx.now)?;
            game.join(second.clone(), tx.now)?;
            tx.put(&keys::noughts_game(id), &game)?;
            tx.put(pair, &id)?;
            Ok(id)
        })
        .await
}

/// Marks a cell. The move that ends a game also frees the pair and scores the win.
pub async fn play(
    service: &Service,
    id: GameId,
    player: &PlayerId,
    Cell { x, y }: Cell,
) -> Result<()> {
    let address = &keys::noughts_game(id);
    service
        .transact(|tx| async move {
            let mut game = tx.read(address).await?.ok_or(Error::UnknownGame)?;
            let seat = game.seat_of(player)?;
            game.act(seat, &Action::Play(Move::Place { x, y }), tx.now, &mut rand::rng())?;
            if let (Some(_), Some(opponent)) = (game.outcome(), game.player(seat.other())) {
                tx.delete(&keys::noughts_pair(player, opponent));
            }
            if let Some(winner) = game.winner() {
                tx.score_win(LEADERBOARD, winner.as_str(), game.elapsed_ms(tx.now)).await?;
            }
            tx.put(address, &game)
        })
        .await
}

pub async fn progress(service: &Service, id: GameId) -> Result<Progress> {
    let game = service.fetch(&keys::noughts_game(id)).await?.ok_or(Error::UnknownGame)?;
    Ok(match (game.winner(), game.outcome()) {
        (Some(winner), _) => Progress::Won(winner.clone()),
        (None, Some(_)) => Progress::Drawn,
        (None, None) => Progress::Playing,
    })
}

/// Frees the pair of a game that is being removed, if it still holds them.
pub(super) fn release(tx: &Tx<'_>, game: &Record) {
    if let (None, [Some(first), Some(second)]) =
        (game.outcome(), Seat::BOTH.map(|seat| game.player(seat)))
    {
        tx.delete(&keys::noughts_pair(first, second));
    }
}

/// The ten players with the most wins.
pub async fn leaders(service: &Service) -> Result<Vec<Entry>> {
    service.leaders(LEADERBOARD, LEADERS).await
}
