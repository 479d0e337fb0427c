//! The noughts protocol's use cases: 3×3 games between named players, and their leaderboard.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::tictactoe::{Cell, Move, Position, Rules};
use crate::json::Invalid;
use crate::rules::{Action, Leaderboard, Match, Measure, Occupant, Seat};
use crate::service::core::scores::{Entry, TieBreak};
use crate::service::core::{Address, Error, GameId, Growth, Result, Service, Tx, keys};

const MAX_PLAYER_ID_BYTES: usize = 128;
const SCORE_BYTES: u64 = 250;
const LEADERBOARD: &str = "noughts";
const LEADERS: NonZeroUsize = NonZeroUsize::new(10).unwrap();

pub(in crate::service) type Record = Match<Position, PlayerId>;

fn address(id: GameId) -> Address<Record> {
    keys::noughts_game(id).into()
}

/// Names a pair's unfinished game, whichever of them started it.
fn pair_address(a: &PlayerId, b: &PlayerId) -> Address<GameId> {
    keys::noughts_pair(&a.0, &b.0).into()
}

/// Whatever text a client uses for a player. It is opaque and case-sensitive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(String);

impl Occupant for PlayerId {}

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
    let pair = &pair_address(first, second);
    service
        .transact(|tx| async move {
            if let Some(unfinished) = tx.read(pair).await? {
                return Err(Error::UnfinishedGame(unfinished));
            }
            // Its moves are never refused, so its winner's score is paid for now.
            let id_bytes = first.0.len().max(second.0.len());
            tx.admit(Growth::Prepaid(SCORE_BYTES + 5 * id_bytes as u64)).await?;
            let id = GameId::fresh(tx.now);
            let mut game = Record::new(Position::new(Rules::STANDARD), 2, tx.now).with_ranked(true);
            game.join(first.clone(), tx.now)?;
            game.join(second.clone(), tx.now)?;
            tx.put(&address(id), &game)?;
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
    let address = &address(id);
    service
        .transact(|tx| async move {
            let mut game = tx.read(address).await?.ok_or(Error::UnknownGame)?;
            let seat = game.seat_of(player)?;
            game.act(seat, &Action::Play(Move::Place { x, y }), tx.now, &mut rand::rng())?;
            if let (Some(_), Some(opponent)) = (game.result(), game.player(seat.other())) {
                tx.delete(pair_address(player, opponent).key());
            }
            if let Some(winner) = game.winner() {
                let board = Leaderboard { name: LEADERBOARD.into(), measure: Measure::Wins };
                tx.score_win(&board, &winner.0, 0, TieBreak::LowestId).await?;
            }
            tx.put(address, &game)
        })
        .await
}

pub async fn progress(service: &Service, id: GameId) -> Result<Progress> {
    let game = service.fetch(&address(id)).await?.ok_or(Error::UnknownGame)?;
    Ok(match (game.winner(), game.result()) {
        (Some(winner), _) => Progress::Won(winner.clone()),
        (None, Some(_)) => Progress::Drawn,
        (None, None) => Progress::Playing,
    })
}

/// Frees the pair of a game that is being removed, if it still holds them.
pub(in crate::service) fn release(tx: &Tx<'_>, game: &Record) {
    if let (None, [Some(first), Some(second)]) =
        (game.result(), [Seat::FIRST, Seat::SECOND].map(|seat| game.player(seat)))
    {
        tx.delete(pair_address(first, second).key());
    }
}

/// The ten players with the most wins.
pub async fn leaders(service: &Service) -> Result<Arc<[Entry]>> {
    service.leaders(LEADERBOARD, LEADERS).await
}
