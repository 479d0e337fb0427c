//! The classic Minesweeper protocol's use cases.

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use super::accounts::Session;
use super::keys::Holding;
use super::transaction::Tx;
use super::{AccountId, Error, GameId, Result, Service, keys};
use crate::games::minesweeper::{Face, Minesweeper, Move, View};
use crate::games::{Action, Match, Outcome, Refusal, Seat};
use crate::store::{Order, Range};
use crate::time::Time;

/// How many games a list reads at once.
const CONCURRENT_READS: usize = 16;

pub(super) type Record = Match<Minesweeper, Owner>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Owner {
    /// Whoever has the game's id.
    Anyone,
    Account(AccountId),
}

/// A game as its player may see it.
#[derive(Clone, Debug)]
pub struct Sight {
    pub id: GameId,
    pub view: View,
    pub outcome: Option<Outcome>,
    pub elapsed_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Visit,
    ToggleFlag,
    ToggleQuestion,
}

/// What came of touching a cell.
pub enum Touched {
    Played(Sight),
    /// The game had ended before, and so.
    TooLate(Outcome),
}

fn sight(id: GameId, game: &Record, now: Time) -> Sight {
    Sight { id, view: game.view(now), outcome: game.outcome(), elapsed_ms: game.elapsed_ms(now) }
}

/// To anyone but its owner, a game does not exist.
fn reachable(game: Option<Record>, caller: Option<&Session>) -> Result<Record> {
    let answers = |game: &Record| match game.player(Seat::First) {
        Some(Owner::Account(owner)) => caller.is_some_and(|caller| caller.id() == *owner),
        Some(Owner::Anyone) | None => true,
    };
    game.filter(answers).ok_or(Error::UnknownGame)
}

pub async fn create(
    service: &Service,
    owner: Option<&Session>,
    field: &Minesweeper,
) -> Result<Sight> {
    service
        .transact(|tx| async move {
            let (id, mut game) = (GameId::fresh(tx.now), Record::new(field.clone(), tx.now));
            game.join(owner.map_or(Owner::Anyone, |owner| Owner::Account(owner.id())), tx.now)?;
            if let Some(owner) = owner {
                owner.confirm(&tx).await?;
                tx.put(&keys::minesweeper_pointer(owner.id(), id), &id)?;
            }
            tx.put(&keys::minesweeper_game(id), &game)?;
            Ok(sight(id, &game, tx.now))
        })
        .await
}

pub async fn look(service: &Service, caller: Option<&Session>, id: GameId) -> Result<Sight> {
    let game = reachable(service.fetch(&keys::minesweeper_game(id)).await?, caller)?;
    Ok(sight(id, &game, service.clock.now()))
}

/// Visits or marks the cell in column `x` and row `y`.
pub async fn touch(
    service: &Service,
    caller: Option<&Session>,
    id: GameId,
    touch: Touch,
    (x, y): (usize, usize),
) -> Result<Touched> {
    let address = &keys::minesweeper_game(id);
    service
        .transact(|tx| async move {
            let mut game = reachable(tx.read(address).await?, caller)?;
            let view = game.view(tx.now);
            let tile = view
                .tile(x, y)
                .ok_or(Refusal::OffBoard { width: view.width(), height: view.height() })?;
            if let Some(outcome) = game.outcome() {
                return Ok(Touched::TooLate(outcome));
            }
            let play = match (touch, tile.face) {
                (Touch::Visit, _) => Move::Reveal { x, y },
                (Touch::ToggleFlag, Face::Flag) | (Touch::ToggleQuestion, Face::Question) => {
                    Move::Clear { x, y }
                }
                (Touch::ToggleFlag, _) => Move::Flag { x, y },
                (Touch::ToggleQuestion, _) => Move::Question { x, y },
            };
            if game.act(Seat::First, &Action::Play(play), tx.now, &mut rand::rng())?.is_some() {
                tx.put(address, &game)?;
            }
            Ok(Touched::Played(sight(id, &game, tx.now)))
        })
        .await
}

/// All of an account's games, newest first, each reduced as soon as it is read.
pub async fn games_of<T>(
    service: &Service,
    owner: &Session,
    reduce: fn(Sight) -> T,
) -> Result<Vec<T>> {
    let pointers = service
        .fetch_range(Range { order: Order::Descending, ..keys::minesweeper_games(owner.id()) })
        .await?;
    let mut ids = Vec::new();
    for pointer in pointers {
        if let Some(Holding::ClassicMinesweeper(id)) = keys::holding(&pointer.key) {
            ids.push(id);
        }
    }
    let read = |id| async move {
        let game = service.fetch(&keys::minesweeper_game(id)).await?;
        Ok(game.map(|game| reduce(sight(id, &game, service.clock.now()))))
    };
    let games: Result<Vec<_>> =
        stream::iter(ids).map(read).buffered(CONCURRENT_READS).try_collect().await;
    Ok(games?.into_iter().flatten().collect())
}

/// Frees what a game that is being removed holds.
pub(super) fn release(tx: &Tx<'_>, id: GameId, game: &Record) {
    if let Some(Owner::Account(owner)) = game.player(Seat::First) {
        tx.delete(&keys::minesweeper_pointer(*owner, id));
    }
}
