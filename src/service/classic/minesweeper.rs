//! The classic Minesweeper protocol's use cases.

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use crate::games::minesweeper::{Face, Minesweeper, Move, View};
use crate::rules::{Action, Game, Match, Occupant, Refusal, Seat, Verdict};
use crate::service::accounts::{Account, Session};
use crate::service::core::keys::{self, Subject};
use crate::service::core::{
    AccountId, Address, Error, GameId, Growth, Result, Service, SkipUnreadable, Tx,
};
use crate::store::{Order, Range};
use crate::time::Time;

/// How many games a list reads at once.
const CONCURRENT_READS: usize = 16;

pub(in crate::service) type Record = Match<Minesweeper, Owner>;

fn address(id: GameId) -> Address<Record> {
    keys::minesweeper_game(id).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::service) enum Owner {
    /// Whoever has the game's id.
    Anyone,
    Account(AccountId),
}

impl Occupant for Owner {}

/// A game as its player may see it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub id: GameId,
    pub view: View,
    pub outcome: Option<Verdict>,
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
    Played(Snapshot),
    /// The game had ended before, and so.
    TooLate(Verdict),
}

fn view(game: &Record) -> View {
    game.game().view(game.viewer(Some(Seat::FIRST)))
}

fn snapshot(id: GameId, game: &Record, now: Time) -> Snapshot {
    Snapshot {
        id,
        view: view(game),
        outcome: game.result().map(|result| result.outcome),
        elapsed_ms: game.elapsed_ms(now),
    }
}

/// To anyone but its owner, a game does not exist.
fn reachable(game: Option<Record>, caller: Option<&Session>) -> Result<Record> {
    let answers = |game: &Record| match game.player(Seat::FIRST) {
        Some(Owner::Account(owner)) => caller.is_some_and(|caller| caller.id() == *owner),
        Some(Owner::Anyone) | None => true,
    };
    game.filter(answers).ok_or(Error::UnknownGame)
}

pub async fn create(
    service: &Service,
    owner: Option<&Session>,
    field: &Minesweeper,
) -> Result<Snapshot> {
    service
        .transact(|tx| async move {
            tx.admit(Growth::New).await?;
            let (id, mut game) = (GameId::fresh(tx.now), Record::new(field.clone(), 1, tx.now));
            game.join(owner.map_or(Owner::Anyone, |owner| Owner::Account(owner.id())), tx.now)?;
            if let Some(owner) = owner {
                owner.confirm(&tx).await?;
                tx.put(&keys::minesweeper_pointer(owner.id(), id).into(), &id)?;
            }
            tx.put(&address(id), &game)?;
            Ok(snapshot(id, &game, tx.now))
        })
        .await
}

pub async fn read(service: &Service, caller: Option<&Session>, id: GameId) -> Result<Snapshot> {
    let game = reachable(service.fetch(&address(id)).await?, caller)?;
    Ok(snapshot(id, &game, service.clock.now()))
}

/// Visits or marks the cell in column `x` and row `y`.
pub async fn touch(
    service: &Service,
    caller: Option<&Session>,
    id: GameId,
    touch: Touch,
    (x, y): (usize, usize),
) -> Result<Touched> {
    let address = &address(id);
    service
        .transact(|tx| async move {
            let mut game = reachable(tx.read(address).await?, caller)?;
            let view = view(&game);
            let tile =
                view.tile(x, y).ok_or_else(|| Refusal::off_board(view.width(), view.height()))?;
            if let Some(result) = game.result() {
                return Ok(Touched::TooLate(result.outcome));
            }
            let play = match (touch, tile.face) {
                (Touch::Visit, _) => Move::Reveal { x, y },
                (Touch::ToggleFlag, Face::Flag) | (Touch::ToggleQuestion, Face::Question) => {
                    Move::Clear { x, y }
                }
                (Touch::ToggleFlag, _) => Move::Flag { x, y },
                (Touch::ToggleQuestion, _) => Move::Question { x, y },
            };
            if game.act(Seat::FIRST, &Action::Play(play), tx.now, &mut rand::rng())? {
                tx.put(address, &game)?;
            }
            Ok(Touched::Played(snapshot(id, &game, tx.now)))
        })
        .await
}

/// All of an account's games, newest first, each reduced as soon as it is read.
pub async fn games_of<T>(
    service: &Service,
    owner: &Session,
    reduce: fn(Snapshot) -> T,
) -> Result<Vec<T>> {
    let pointers = service
        .fetch_range(Range { order: Order::Descending, ..keys::minesweeper_games(owner.id()) })
        .await?;
    let mut ids = Vec::new();
    for pointer in pointers {
        if let Some(Subject::MinesweeperPointer(id)) = keys::subject(&pointer.key) {
            ids.push(id);
        }
    }
    let read = |id| async move {
        service.pacer.turn(format!("list {}", owner.id())).await;
        let game = service.fetch(&address(id)).await.skip_unreadable()?.flatten();
        Ok(game.map(|game| reduce(snapshot(id, &game, service.clock.now()))))
    };
    let games: Result<Vec<_>> =
        stream::iter(ids).map(read).buffered(CONCURRENT_READS).try_collect().await;
    Ok(games?.into_iter().flatten().collect())
}

/// Gives a guest's game to the account that has taken the guest over.
pub(in crate::service) async fn hand_over(
    service: &Service,
    id: GameId,
    guest: AccountId,
    heir: AccountId,
) -> Result<()> {
    let handing = service.transact(|tx| async move {
        let both = tx.read(&address(id)).await?.zip(tx.read(&Account::address(heir)).await?);
        let Some((mut game, _)) = both else { return Ok(()) };
        game.replace(Seat::FIRST, Owner::Account(heir));
        tx.delete(&keys::minesweeper_pointer(guest, id));
        tx.put(&keys::minesweeper_pointer(heir, id).into(), &id)?;
        tx.put(&address(id), &game)
    });
    handing.await
}

/// Frees what a game that is being removed holds.
pub(in crate::service) fn release(tx: &Tx<'_>, id: GameId, game: &Record) {
    if let Some(Owner::Account(owner)) = game.player(Seat::FIRST) {
        tx.delete(&keys::minesweeper_pointer(*owner, id));
    }
}
