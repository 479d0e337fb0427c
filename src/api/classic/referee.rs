//! The referee protocol: its messages, which TCP carries too, and its HTTP routes.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::config::Switch;
use crate::api::problem::Problem;
use crate::api::{Api, Protocol};
use crate::json::{self, Invalid};
use crate::referee::{Report, Transcript};
use crate::service::Service;
use crate::service::classic::referee::{self, BotId};

pub const MAX_MESSAGE_BYTES: usize = 4096;

pub fn api() -> Api {
    let routes = OpenApiRouter::new().routes(routes!(send)).routes(routes!(report));
    Api { error_shape, ..Api::new(Switch::Protocol(Protocol::Referee), routes) }
}

/// `sha1` alone starts a game. With `game_state` it is a move, and with `cannot_lose` a question.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RefereeMessage, examples(json!({"game_state": [4, 0, 1, 7], "sha1": "5ba93c9db0cff93f52b521d7420e43f6eda2784f"})))]
struct Message {
    /// The bot's name for itself.
    #[schema(pattern = "^[0-9a-fA-F]{40}$")]
    sha1: String,
    /// The cells played so far, numbered row by row from 0, ending with the bot's move.
    #[serde(default, deserialize_with = "present")]
    #[schema(nullable = false)]
    game_state: Option<Vec<usize>>,
    /// Always null.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Object>)]
    cannot_lose: Option<Option<serde::de::IgnoredAny>>,
}

/// Tells a null from a missing field.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = RefereeReply, examples(json!({"game_state": [4, 0, 1, 7, 3], "sha1": "5ba93c9db0cff93f52b521d7420e43f6eda2784f"})))]
enum Reply {
    Game {
        #[schema(value_type = Vec<u32>)]
        game_state: Vec<u8>,
        sha1: String,
    },
    Verdict {
        cannot_lose: bool,
        sha1: String,
    },
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"error": "sha1 must be 40 hex digits"})))]
struct RefereeError {
    error: String,
}

fn error_shape(problem: Problem) -> Response {
    problem.with_body(Json(RefereeError { error: problem.detail.clone() }))
}

/// The reply to one message, or its error, as a line of JSON for a stream.
pub async fn reply_line(service: &Service, message: &[u8]) -> String {
    match answer(service, message).await {
        Ok(reply) => format!("{}\n", serde_json::json!(reply)),
        Err(problem) => error_line(problem.detail),
    }
}

pub fn error_line(error: String) -> String {
    format!("{}\n", serde_json::json!(RefereeError { error }))
}

pub fn too_long() -> Invalid {
    Invalid(format!("a message has at most {MAX_MESSAGE_BYTES} bytes"))
}

async fn answer(service: &Service, message: &[u8]) -> Result<Reply, Problem> {
    if message.len() > MAX_MESSAGE_BYTES {
        return Err(too_long().into());
    }
    let Message { sha1, game_state, cannot_lose } = json::from_body(message)?;
    let bot = BotId::new(&sha1)?;
    let game_state = match (game_state, cannot_lose) {
        (None, None) => referee::start(service, &bot).await?,
        (Some(moves), None) => referee::answer(service, &bot, &Transcript::new(&moves)?).await?,
        (None, Some(None)) => {
            return Ok(Reply::Verdict {
                cannot_lose: referee::report(service, &bot).await?.cannot_lose,
                sha1,
            });
        }
        (None, Some(Some(_))) => return Err(Invalid("cannot_lose must be null".into()).into()),
        (Some(_), Some(_)) => {
            return Err(Invalid("send game_state or cannot_lose, not both".into()).into());
        }
    };
    Ok(Reply::Game { game_state, sha1 })
}

/// Send the referee one message
///
/// The same messages go over TCP, on port 8124 by default.
#[utoipa::path(post, path = "/referee", tag = "referee", operation_id = "refereeSend", request_body = Message, responses(
    (status = 200, description = "The game with the referee's move, or the verdict", body = Reply),
    (status = "4XX", description = "A bad message, or an illegal game", body = RefereeError),
    (status = 503, description = "Try again", body = RefereeError),
))]
async fn send(State(service): State<Service>, message: Bytes) -> Result<Json<Reply>, Response> {
    answer(&service, &message).await.map(Json).map_err(error_shape)
}

/// See how a bot's examination stands
#[utoipa::path(get, path = "/referee/{sha1}", tag = "referee", operation_id = "refereeReport",
    params(("sha1" = String, Path, pattern = "^[0-9a-fA-F]{40}$")),
    responses(
        (status = 200, description = "The report", body = Report),
        (status = "4XX", description = "A bad sha1", body = RefereeError),
        (status = 503, description = "Try again", body = RefereeError),
    ),
)]
async fn report(
    State(service): State<Service>,
    sha1: Result<Path<String>, PathRejection>,
) -> Response {
    let read = async {
        let bot = BotId::new(sha1.as_ref().map_or("", |sha1| sha1))?;
        Ok(Json(referee::report(&service, &bot).await?))
    };
    read.await.map_err(error_shape).into_response()
}
