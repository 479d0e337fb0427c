//! Moves and hints.

use serde::Deserialize;

use super::retry::Retry;
use super::{RetryKey, Snapshot};
use crate::games::{Action, AnyHint, AnyMove, Kind, Opponent, Refusal, Status};
use crate::json::{self, Invalid, Object};
use crate::service::accounts::Session;
use crate::service::{Error, GameId, Result, Service};

/// The most moves in one request. With their history they fit one commit.
pub const MAX_BATCH: usize = 32;

/// Moves as a client wrote them, since what they may be depends on the kind of game.
pub struct Submission {
    pub moves: Vec<Object>,
    /// The only version of the game on which to make them.
    pub version: Option<u64>,
}

/// Makes the moves in order, until the game ends. If one is refused, none is made.
pub async fn play(
    service: &Service,
    session: &Session,
    id: GameId,
    Submission { moves, version }: &Submission,
    key: Option<RetryKey>,
) -> Result<Snapshot> {
    if !(1..=MAX_BATCH).contains(&moves.len()) {
        return Err(Invalid(format!(
            "moves must hold 1 to {MAX_BATCH} moves, not {}",
            moves.len()
        ))
        .into());
    }
    let retry = Retry::new(session, key, || {
        format!("move {id} {}", json::canonical(serde_json::json!([moves, version])))
    });
    retry
        .change(service, session, id, |mut table| async move {
            let kind = table.record.contest.game().kind();
            let actions =
                moves.iter().map(|play| read_action(kind, play)).collect::<Result<Vec<_>>>()?;
            table.seat_of(session)?;
            if version.is_some_and(|expected| expected != table.record.version) {
                return Err(Error::StaleVersion(table.record.version));
            }
            for action in actions {
                table.play(session, action).await?;
                if table.record.contest.outcome().is_some() {
                    break;
                }
            }
            Ok(table)
        })
        .await
}

fn read_action(kind: Kind, play: &Object) -> Result<Action<AnyMove>> {
    /// What all moves share, read first because serde cannot name a bad field of a tagged enum.
    #[derive(Deserialize)]
    struct Common {
        r#type: String,
        #[serde(rename = "x")]
        _x: Option<usize>,
        #[serde(rename = "y")]
        _y: Option<usize>,
    }
    let name = json::from_object::<Common>(play)?.r#type;
    let action = match name.as_str() {
        "resign" => Action::Resign,
        "pause" => Action::Pause,
        "resume" => Action::Resume,
        _ => return Ok(Action::Play(kind.read_move(play)?)),
    };
    match play.keys().find(|field| *field != "type") {
        Some(field) => {
            Err(Invalid(format!("unknown field `{field}` in a move of type `{name}`")).into())
        }
        None => Ok(action),
    }
}

pub struct Hint {
    /// The version of the game that the advice is for.
    pub version: u64,
    pub advice: AnyHint,
}

/// The best move in a solo or engine game, which stops being ranked before the search starts.
pub async fn hint(service: &Service, session: &Session, id: GameId) -> Result<Hint> {
    let turn = service.workers.turn(session.caller()).await?;
    let Snapshot { version, view, .. } = Retry::default()
        .change(service, session, id, |mut table| async move {
            table.seat_of(session)?;
            let contest = &mut table.record.contest;
            match (contest.game().terms().opponent, contest.status()) {
                (Some(Opponent::Invite | Opponent::Anyone), _) => return Err(Error::NoHints),
                (_, Status::Waiting) => return Err(Refusal::NotStarted.into()),
                (_, Status::Paused) => return Err(Refusal::Paused.into()),
                (_, Status::Finished(_)) => return Err(Refusal::GameOver.into()),
                (_, Status::Playing { .. }) if contest.is_ranked() => {
                    contest.unrank();
                    table.record.version += 1;
                }
                (_, Status::Playing { .. }) => {}
            }
            Ok(table)
        })
        .await?;
    let advice = turn.run(move || view.hint()).await?.ok_or(Refusal::GameOver)?;
    Ok(Hint { version, advice })
}
