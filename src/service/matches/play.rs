//! A player's moves, one or a batch.
//!
//! A batch is all or nothing, as long as taking it back tells the player nothing. Once a move has
//! met a secret, chance or the engine, it stands, whatever becomes of those after it. Otherwise a
//! refusal would say "that cell was safe" for free.

use std::sync::Arc;

use serde_json::{Value, json};

use super::change::Access;
use super::engine::let_engine_move;
use super::match_tx::MatchTx;
use super::snapshot::{Loaded, Snapshot};
use crate::json::{self, Invalid, Object};
use crate::rules::{Action, AnyMove, Refusal};
use crate::service::accounts::Session;
use crate::service::core::{Error, GameId, Result, Service, keep_payer};
use crate::service::receipt::{Idempotency, IdempotencyKey};

/// The most moves in one request. With their history they fit one commit.
pub const MAX_BATCH: usize = 32;

/// Moves as a client wrote them, since what they may be depends on the kind of game.
pub struct Submission {
    pub moves: Vec<Object>,
    /// The only version of the game on which to make them.
    pub version: Option<u64>,
}

/// Makes the moves in order, with the engine's answers, until the game ends.
pub async fn play(
    service: Service,
    session: Session,
    id: GameId,
    submission: Submission,
    key: Option<IdempotencyKey>,
) -> Result<Snapshot> {
    let Submission { moves, version } = &submission;
    if !(1..=MAX_BATCH).contains(&moves.len()) {
        let cause = format!("moves must hold 1 to {MAX_BATCH} moves, not {}", moves.len());
        return Err(Invalid(cause).into());
    }
    let request = || format!("move {id} {}", json::canonical(json!([moves, version])));
    let idempotency = Idempotency::new(&session, key, request);
    let batch = Batch { service, session, id, submission, idempotency };
    // In a task of its own, so that hanging up cannot call off a move that is slow to answer.
    let task = tokio::spawn(keep_payer(async move { batch.run().await }));
    task.await.map_err(|error| Error::Internal(error.to_string()))?
}

struct Batch {
    service: Service,
    session: Session,
    id: GameId,
    submission: Submission,
    idempotency: Idempotency,
}

/// Why one commit's worth of a batch ended.
enum Stop {
    Finished,
    /// So many moves are made, and the engine has to move before the next.
    ForEngine(usize),
    /// The moves before this refusal stand.
    Refused(Error),
}

impl Batch {
    async fn run(&self) -> Result<Snapshot> {
        let (access, mut made) = (Access::new(&self.service, self.id, Some(&self.session)), 0);
        loop {
            let (mut game, stop) = access.change(|game| self.step(game, made)).await?;
            if game.record.uncounted {
                game = access.refresh().await?;
            }
            game = let_engine_move(access, game, self.session.source).await?;
            match stop {
                Stop::Finished => return game.snapshot(Some(&self.session)),
                Stop::ForEngine(count) => made = count,
                Stop::Refused(error) => return Err(error),
            }
        }
    }

    /// Goes on from the first move that neither this request nor an earlier copy of it has made.
    async fn step<'s>(&self, mut game: MatchTx<'s>, made: usize) -> Result<(MatchTx<'s>, Stop)> {
        // A move with a used key is never committed, and the time that it took could tell a secret.
        if game.kind.has_secrets || game.kind.script.is_some() || made > 0 {
            self.idempotency.look_up(&game.tx).await?;
        }
        let start = match self.idempotency.receipt(&game.tx).await?.map(|done| done.stopped_at) {
            Some(None) => return Ok((game, Stop::Finished)),
            Some(Some(count)) => count,
            None => made,
        };
        // All are read before any is made, so that a malformed one is refused whatever is hidden.
        let actions = self.submission.moves.iter().map(|play| read_action(&game, play));
        let actions = actions.collect::<std::result::Result<Vec<_>, _>>()?;
        let seat = game.seat_of(&self.session)?;
        if start == 0 {
            self.check_start(&game)?;
        }
        let (mut stop, mut stopped_at) = (Stop::Finished, None);
        for (index, action) in actions.iter().enumerate().skip(start) {
            let has_left = game.r#match().player(seat).is_none();
            if index > 0 && game.r#match().result().is_some() || has_left {
                break;
            }
            let is_resigning = index == 0 && matches!(**action, Action::Resign);
            if game.r#match().engine_to_move().is_some() && !is_resigning {
                (stop, stopped_at) = (Stop::ForEngine(index), Some(index));
                break;
            }
            match game.play(seat, action, self.session.caller()).await {
                Ok(()) => {}
                Err(cause) if game.has_revealed() => {
                    (stop, stopped_at) = (Stop::Refused(after(index, cause)), Some(index));
                    break;
                }
                Err(cause) => return Err(after(start, cause)),
            }
        }
        if stopped_at != Some(0) {
            self.idempotency.record(&game.tx, self.id, stopped_at)?;
        }
        Ok((game, stop))
    }

    fn check_start(&self, game: &Loaded) -> Result<()> {
        if self.submission.version.is_some_and(|expected| expected != game.record.version) {
            return Err(Error::StaleVersion(game.record.version));
        }
        if game.r#match().engines().is_empty() {
            return Ok(());
        }
        self.service.workers.admit(self.session.caller())
    }
}

/// A failure that comes after so many moves were made for good.
fn after(moves_made: usize, cause: Error) -> Error {
    if moves_made == 0 { cause } else { Error::PartlyMade { moves_made, cause: Box::new(cause) } }
}

fn read_action(game: &Loaded, play: &Object) -> std::result::Result<Arc<Action<AnyMove>>, Refusal> {
    let name = match play.get("type") {
        Some(Value::String(name)) => name.as_str(),
        Some(other) => return Err(Invalid(format!("type must be a string, not {other}")).into()),
        None => return Err(Invalid("missing field `type`".into()).into()),
    };
    let action = match name {
        "resign" => Action::Resign,
        "pause" => Action::Pause,
        "resume" => Action::Resume,
        "offerDraw" => Action::OfferDraw,
        "declineDraw" => Action::DeclineDraw,
        _ => {
            let read = game.r#match().game().state().read_move(play);
            let play = read.map_err(|refusal| unknown_type(game, name).unwrap_or(refusal))?;
            return Ok(Arc::new(Action::Play(play)));
        }
    };
    match play.keys().find(|field| *field != "type") {
        Some(field) => {
            Err(Invalid(format!("unknown field `{field}` in a move of type `{name}`")).into())
        }
        None => Ok(Arc::new(action)),
    }
}

/// The refusal of a type of move that the game does not have, which names those of the match too.
fn unknown_type(game: &Loaded, name: &str) -> Option<Refusal> {
    let variants = game.kind.schemas().play.variants();
    let own = variants.iter().map(|variant| variant["properties"]["type"]["enum"][0].as_str());
    let mut known = own.collect::<Option<Vec<_>>>().filter(|own| !own.contains(&name))?;
    known.push("resign");
    let is_solo = game.record.options.of_match.is_solo();
    known.extend(if is_solo { ["pause", "resume"] } else { ["offerDraw", "declineDraw"] });
    Some(Invalid::unknown("move type", name, known).into())
}
