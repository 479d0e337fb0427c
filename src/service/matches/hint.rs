//! Hints.

use super::change::Access;
use crate::json::Object;
use crate::rules::{Refusal, Status};
use crate::service::accounts::Session;
use crate::service::core::{Error, GameId, Result, Service};

pub struct Hint {
    /// The version of the game that the advice is for.
    pub version: u64,
    pub kind: String,
    pub advice: Object,
}

/// The best move in a solo or engine game, which stops being ranked before the search starts.
pub async fn hint(service: &Service, session: &Session, id: GameId) -> Result<Hint> {
    service.workers.admit(session.caller())?;
    let (game, seat) = Access::new(service, id, Some(session))
        .change(|mut game| async move {
            let (seat, r#match) = (game.seat_of(session)?, game.r#match());
            let is_alone = r#match.engines().len() + 1 == r#match.seat_count();
            match r#match.status() {
                _ if !is_alone || !game.kind.has_hints => return Err(Error::NoHints),
                Status::Paused => return Err(Refusal::PAUSED.into()),
                Status::Finished(_) => return Err(Refusal::GAME_OVER.into()),
                _ if !r#match.to_move().contains(seat) => return Err(Refusal::NOT_YOUR_TURN.into()),
                _ if r#match.is_ranked() => game.edit().r#match.unrank(),
                _ => {}
            }
            Ok((game, seat))
        })
        .await?;
    let (state, players) = (game.r#match().game().clone(), game.r#match().seat_count());
    let search = move || state.state().hint(seat, players, &mut rand::rng());
    let advice = service.workers.search(&game.kind, session.caller(), search).await?;
    let advice = advice.ok_or(Error::NoHints)?;
    Ok(Hint { version: game.record.version, kind: game.record.kind, advice })
}
