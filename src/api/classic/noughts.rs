//! The noughts protocol: 3×3 games between players whom the client names.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::config::Switch;
use crate::api::extract::{JsonBody, Params};
use crate::api::failures::failures;
use crate::api::problem::Problem;
use crate::api::{Api, Protocol};
use crate::games::tictactoe::{Cell, Rules};
use crate::json::Invalid;
use crate::rules::Refusal;
use crate::service::classic::noughts::{self, PlayerId, Progress};
use crate::service::{GameId, Service};

pub fn api() -> Api {
    let routes = OpenApiRouter::new()
        .routes(routes!(create))
        .routes(routes!(play, show))
        .routes(routes!(leaderboard))
        .routes(routes!(create_restfully))
        .routes(routes!(play_restfully))
        .routes(routes!(show_restfully));
    Api::new(Switch::Protocol(Protocol::Noughts), routes)
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query, rename_all = "camelCase")]
struct Pair {
    /// Who moves first: any text of 1 to 128 bytes.
    #[param(value_type = String, min_length = 1, max_length = 128, example = "ada")]
    player1_id: PlayerId,
    /// Who moves second.
    #[param(value_type = String, min_length = 1, max_length = 128, example = "bo")]
    player2_id: PlayerId,
}

impl TryFrom<Params> for Pair {
    type Error = Invalid;

    fn try_from(query: Params) -> Result<Self, Invalid> {
        let player = |name| PlayerId::new(name, query.require(name)?.to_owned());
        Ok(Self { player1_id: player("player1Id")?, player2_id: player("player2Id")? })
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NoughtsCreated {
    game_id: GameId,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"playerId": "ada", "x": 0, "y": 2})))]
struct NoughtsMove {
    /// An integer stands for its digits.
    #[schema(value_type = String)]
    player_id: Value,
    /// The column.
    #[schema(minimum = 0, maximum = 2)]
    x: i64,
    /// The row.
    #[schema(minimum = 0, maximum = 2)]
    y: i64,
}

impl NoughtsMove {
    fn parse(self) -> Result<(PlayerId, Cell), Problem> {
        let player = match self.player_id {
            Value::String(text) => text,
            Value::Number(number) if !number.is_f64() => number.to_string(),
            _ => return Err(Invalid("playerId must be a string or a 64-bit integer".into()).into()),
        };
        let size = Rules::STANDARD.size();
        let on_board = |number| {
            let index = usize::try_from(number).ok().filter(|index| *index < size);
            index.ok_or_else(|| Refusal::off_board(size, size))
        };
        Ok((
            PlayerId::new("playerId", player)?,
            Cell { x: on_board(self.x)?, y: on_board(self.y)? },
        ))
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"winnerId": "ada", "gameOver": true})))]
struct NoughtsGame {
    /// Null during play, and after a draw.
    #[schema(required, value_type = Option<String>)]
    winner_id: Option<PlayerId>,
    game_over: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"playerId": "ada", "score": 3})))]
struct NoughtsScore {
    player_id: String,
    score: u64,
}

failures!(CreateFailures: Malformed, OverAllowance, UnfinishedGame);
failures!(PlayFailures: Malformed, OffBoard, NotAPlayer, UnknownGame, NotYourTurn, GameOver; "cell_taken");
failures!(ShowFailures: UnknownGame);
failures!(LeaderboardFailures:);

/// Create a game
///
/// A pair has at most one unfinished game, in either order. The 409 carries its `gameId`.
#[utoipa::path(post, path = "/game", tag = "noughts", operation_id = "noughtsCreate", params(Pair), responses(
    (status = 200, description = "The new game", body = NoughtsCreated, headers(("Location" = String))),
    CreateFailures,
))]
async fn create(State(service): State<Service>, query: Params) -> Result<Response, Problem> {
    start(&service, query, StatusCode::OK, "/game").await
}

/// Create a game, answering 201
#[utoipa::path(post, path = "/api/game", tag = "noughts", operation_id = "noughtsCreateRestfully", params(Pair), responses(
    (status = 201, description = "The new game", body = NoughtsCreated, headers(("Location" = String))),
    CreateFailures,
))]
async fn create_restfully(
    State(service): State<Service>,
    query: Params,
) -> Result<Response, Problem> {
    start(&service, query, StatusCode::CREATED, "/api/game").await
}

async fn start(
    service: &Service,
    query: Params,
    status: StatusCode,
    base: &str,
) -> Result<Response, Problem> {
    let Pair { player1_id, player2_id } = query.try_into()?;
    let game_id = noughts::create(service, &player1_id, &player2_id).await?;
    let location = [(header::LOCATION, format!("{base}/{game_id}"))];
    Ok((status, location, Json(NoughtsCreated { game_id })).into_response())
}

/// Make a move
#[utoipa::path(put, path = "/game/{id}", tag = "noughts", operation_id = "noughtsMove",
    params(("id" = GameId, Path)), request_body = NoughtsMove,
    responses((status = 202, description = "The move is made and stored"), PlayFailures),
)]
async fn play(
    State(service): State<Service>,
    id: Result<GameId, Problem>,
    JsonBody(body): JsonBody<NoughtsMove>,
) -> Result<StatusCode, Problem> {
    let (player, cell) = body.parse()?;
    noughts::play(&service, id?, &player, cell).await?;
    Ok(StatusCode::ACCEPTED)
}

/// Make a move, with POST
#[utoipa::path(post, path = "/api/game/{id}/move", tag = "noughts", operation_id = "noughtsMoveRestfully",
    params(("id" = GameId, Path)), request_body = NoughtsMove,
    responses((status = 202, description = "The move is made and stored"), PlayFailures),
)]
async fn play_restfully(
    service: State<Service>,
    id: Result<GameId, Problem>,
    body: JsonBody<NoughtsMove>,
) -> Result<StatusCode, Problem> {
    play(service, id, body).await
}

/// See whether a game is over, and who won
#[utoipa::path(get, path = "/game/{id}", tag = "noughts", operation_id = "noughtsShow",
    params(("id" = GameId, Path)),
    responses((status = 200, description = "The game", body = NoughtsGame), ShowFailures),
)]
async fn show(State(service): State<Service>, id: GameId) -> Result<Json<NoughtsGame>, Problem> {
    let (winner_id, game_over) = match noughts::progress(&service, id).await? {
        Progress::Playing => (None, false),
        Progress::Drawn => (None, true),
        Progress::Won(winner) => (Some(winner), true),
    };
    Ok(Json(NoughtsGame { winner_id, game_over }))
}

/// See whether a game is over, under /api
#[utoipa::path(get, path = "/api/game/{id}", tag = "noughts", operation_id = "noughtsShowRestfully",
    params(("id" = GameId, Path)),
    responses((status = 200, description = "The game", body = NoughtsGame), ShowFailures),
)]
async fn show_restfully(service: State<Service>, id: GameId) -> Result<Json<NoughtsGame>, Problem> {
    show(service, id).await
}

/// The ten players with the most wins
#[utoipa::path(get, path = "/game/leaderboard", tag = "noughts", operation_id = "noughtsLeaderboard", responses(
    (status = 200, description = "Best first, with ties by id", body = [NoughtsScore]),
    LeaderboardFailures,
))]
async fn leaderboard(State(service): State<Service>) -> Result<Json<Vec<NoughtsScore>>, Problem> {
    let leaders = noughts::leaders(&service).await?;
    let scores = (leaders.iter())
        .map(|entry| NoughtsScore { player_id: entry.player.clone(), score: entry.score });
    Ok(Json(scores.collect()))
}
