//! The calls on a game's rules that may take too long for a request's own thread.

use std::sync::Arc;

use super::snapshot::Loaded;
use crate::rules::{
    Action, AnyEvent, AnyGame, AnyMove, Chance, GameOptions, Json, Kind, Refusal, Seat, Seats,
};
use crate::service::core::{Caller, Error, Result, Service};

/// A game before any move, and whether it drew on the generator, as a script always does.
pub(in crate::service) async fn set_up(
    service: &Service,
    kind: &Arc<Kind>,
    options: &GameOptions,
    caller: Caller,
) -> Result<(AnyGame, bool)> {
    fn set_up(kind: &Kind, options: &GameOptions) -> std::result::Result<(AnyGame, bool), Refusal> {
        let mut chance = Chance::new(rand::rng());
        Ok((kind.setup(options, &mut chance)?, chance.is_used()))
    }
    if kind.script.is_none() {
        return Ok(set_up(kind, options)?);
    }
    let (rules, options) = (kind.clone(), options.clone());
    Ok(Box::pin(service.workers.judge(kind, caller, move || set_up(&rules, &options))).await??)
}

pub(super) async fn decide(
    service: &Service,
    game: &Loaded,
    seat: Seat,
    action: &Arc<Action<AnyMove>>,
    caller: Caller,
) -> Result<Option<Action<AnyEvent>>> {
    let (r#match, action) = (game.r#match().clone(), action.clone());
    let job = move || r#match.decide(seat, &action, &mut rand::rng());
    Ok(service.workers.judge(&game.kind, caller, job).await??)
}

/// The change with which a script goes on without these seats. If it fails, the game ends instead,
/// since nobody may be kept from leaving.
pub(super) async fn leave(service: &Service, game: &Loaded, seats: Seats) -> Result<Option<Json>> {
    if !game.r#match().could_go_on_without(seats) {
        return Ok(None);
    }
    let state = game.r#match().game().clone();
    let job = move || state.state().decide_leave(seats, &mut rand::rng());
    match service.workers.settle(&game.kind, job).await {
        Err(Error::Refused(_)) => Ok(None),
        change => Ok(change?.flatten()),
    }
}
