//! The deathmatch protocol: one endpoint, a `method` parameter, and bare text for replies.

use std::collections::BTreeMap;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::json;
use utoipa::PartialSchema;
use utoipa::openapi::{self, ContentBuilder, RefOr, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::config::Switch;
use crate::api::problem::{Code, Problem};
use crate::api::{Api, Protocol};
use crate::games::tictactoe::{Mark, Mode};
use crate::rules::{Seat, Status};
use crate::service::classic::deathmatch::{self, GameCode, Snapshot};
use crate::service::{Error, Service};

/// Where clients expect the endpoint, besides its documented path.
pub const ALIASES: [&str; 3] =
    ["/tictactoe/server/", "/{home}/tictactoe/server", "/{home}/tictactoe/server/"];

pub fn api() -> Api {
    let documented = OpenApiRouter::new().routes(routes!(by_get, by_post));
    let routes = ALIASES
        .iter()
        .fold(documented, |routes, path| routes.route(path, get(by_get).post(by_post)));
    let error_shape = |problem| Complaint::from(problem).into_response();
    Api { error_shape, ..Api::new(Switch::Protocol(Protocol::Deathmatch), routes) }
}

enum Complaint {
    /// One of the protocol's error texts. Clients compare them to the byte.
    Text(&'static str),
    /// The protocol has no words for this, and its client has to know how long to wait.
    OverAllowance(Problem),
}

const NO_GAME_ID: Complaint = Complaint::Text("You must provide a valid game ID");
const NO_PLAYER_ID: Complaint = Complaint::Text("You must provide a valid player ID");
const INVALID: Complaint = Complaint::Text("Invalid Move/Command");

impl IntoResponse for Complaint {
    fn into_response(self) -> Response {
        match self {
            Self::Text(text) => (StatusCode::BAD_REQUEST, text).into_response(),
            Self::OverAllowance(problem) => problem.with_body(problem.detail.clone()),
        }
    }
}

impl From<Problem> for Complaint {
    fn from(problem: Problem) -> Self {
        match problem.code {
            Code::UnknownGame => Self::Text("That game does not exist"),
            Code::NotAPlayer => Self::Text("Player is not part of this game"),
            Code::NotStarted => Self::Text("Game not started"),
            Code::GameOver => Self::Text("Game is over"),
            Code::NotYourTurn => Self::Text("It is not your turn"),
            Code::GameFull => Self::Text("You cant join this game as it is already full"),
            Code::Malformed | Code::OffBoard | Code::Rule => INVALID,
            Code::Unavailable | Code::Internal => Self::Text("Database Error"),
            Code::OverAllowance => Self::OverAllowance(problem),
            _ => Self::Text("Unknown Error"),
        }
    }
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Self {
        Problem::from(error).into()
    }
}

/// The parameters, wherever they were sent. Unknown ones, `controller=api` among them, are ignored.
#[derive(Default, utoipa::IntoParams, utoipa::ToSchema)]
#[into_params(parameter_in = Query)]
#[schema(as = DeathmatchCall)]
struct Call {
    /// `start`, `connect`, `status`, `mode`, `move` or `grid`.
    #[param(example = "start")]
    method: Option<String>,
    /// For `start`: 3 to 9, by default 3. Also spelled `boardSize`.
    boardsize: Option<String>,
    /// For all but `start`: what `start` gave, in either case.
    gameid: Option<String>,
    /// For `move`: what `connect` gave.
    playerid: Option<String>,
    /// For `move`: the cell to mark or the piece to slide, row by row from 0.
    position: Option<String>,
}

impl Call {
    /// A later value replaces an earlier one, and the form's the query's.
    fn parse(query: &str, form: &[u8]) -> Self {
        let mut call = Self::default();
        for (name, value) in
            form_urlencoded::parse(query.as_bytes()).chain(form_urlencoded::parse(form))
        {
            let field = match &*name {
                "method" => &mut call.method,
                "boardsize" | "boardSize" => &mut call.boardsize,
                "gameid" => &mut call.gameid,
                "playerid" => &mut call.playerid,
                "position" => &mut call.position,
                _ => continue,
            };
            // Ids are typed and pasted, often with a line break.
            if !value.trim().is_empty() {
                *field = Some(value.trim().to_owned());
            }
        }
        call
    }

    fn game(&self) -> Result<GameCode, Complaint> {
        Ok(GameCode::parse(self.gameid.as_deref().ok_or(NO_GAME_ID)?)?)
    }
}

/// Call a method
///
/// `start` gives a game id, and `connect` a secret player id. `status` gives `0` before both have
/// connected, `1` or `2` for whose turn it is, and `3` or `4` for who won. `mode` gives `tictactoe`
/// or `slide`, `move` gives `true`, and `grid` a JSON array of `"X"`, `"O"` and `""`.
///
/// The path may also end with a slash, and have one more segment in front.
#[utoipa::path(
    get,
    path = "/tictactoe/server",
    tag = "deathmatch",
    operation_id = "deathmatchGet",
    params(Call),
    responses(Replies)
)]
async fn by_get(
    State(service): State<Service>,
    verb: Method,
    RawQuery(query): RawQuery,
    form: Bytes,
) -> Result<Response, Complaint> {
    let call = Call::parse(&query.unwrap_or_default(), &form);
    // Link checkers and previews send HEAD, and must not take a seat.
    if verb == Method::HEAD && matches!(call.method.as_deref(), Some("start" | "connect" | "move"))
    {
        return Ok(().into_response());
    }
    answer(&service, &call).await
}

/// Call a method, with POST
///
/// The same as GET. Any parameter may be in the query or in a form.
#[utoipa::path(post, path = "/tictactoe/server", tag = "deathmatch", operation_id = "deathmatchPost", params(Call),
    request_body(content = Option<Call>, content_type = "application/x-www-form-urlencoded"),
    responses(Replies),
)]
async fn by_post(
    State(service): State<Service>,
    RawQuery(query): RawQuery,
    form: Bytes,
) -> Result<Response, Complaint> {
    answer(&service, &Call::parse(&query.unwrap_or_default(), &form)).await
}

struct Replies;

impl utoipa::IntoResponses for Replies {
    fn responses() -> BTreeMap<String, RefOr<openapi::Response>> {
        let body = |schema, example| {
            ContentBuilder::new().schema(Some(schema)).example(Some(example)).build()
        };
        let answer = ResponseBuilder::new()
            .description("The answer, with no quotes and no newline")
            .content("text/plain", body(String::schema(), json!("k3vx7qp2md")))
            .content(
                "application/json",
                body(Vec::<String>::schema(), json!(["X", "O", "", "", "", "", "", "", ""])),
            );
        let error = ResponseBuilder::new()
            .description("One of the protocol's fixed error texts")
            .content("text/plain", body(String::schema(), json!("It is not your turn")));
        let over = ResponseBuilder::new()
            .description("Your address has added all that it may for now")
            .content("text/plain", body(String::schema(), json!("try again in 2 min")));
        let replies = [("200", answer), ("400", error), ("429", over)];
        replies.into_iter().map(|(status, reply)| (status.into(), reply.into())).collect()
    }
}

async fn answer(service: &Service, call: &Call) -> Result<Response, Complaint> {
    let look = async || Ok::<_, Complaint>(deathmatch::read(service, &call.game()?).await?);
    Ok(match call.method.as_deref() {
        Some("start") => {
            let size = call.boardsize.as_deref().map_or(Ok(3), str::parse).map_err(|_| INVALID)?;
            deathmatch::start(service, size).await?.to_string().into_response()
        }
        Some("connect") => deathmatch::connect(service, &call.game()?).await?.into_response(),
        Some("move") => {
            play(service, call).await?;
            "true".into_response()
        }
        Some("status") => status(&look().await?).into_response(),
        Some("mode") => match look().await?.position.mode() {
            Mode::Place => "tictactoe".into_response(),
            Mode::Slide => "slide".into_response(),
        },
        Some("grid") => Json(grid(&look().await?)).into_response(),
        _ => return Err(INVALID),
    })
}

/// Everything missing is reported before anything wrong.
async fn play(service: &Service, call: &Call) -> Result<(), Complaint> {
    call.gameid.as_ref().ok_or(NO_GAME_ID)?;
    let secret = call.playerid.as_deref().ok_or(NO_PLAYER_ID)?;
    // What is not a cell's number is an illegal move like any other off the board, and so comes last.
    let cell = call.position.as_deref().ok_or(INVALID)?.parse().unwrap_or(usize::MAX);
    Ok(deathmatch::play(service, &call.game()?, secret, cell).await?)
}

fn status(game: &Snapshot) -> &'static str {
    match (&game.status, game.position.mover()) {
        (Status::Waiting, _) => "0",
        (Status::Finished(result), _) if result.winner == Some(Seat::FIRST) => "3",
        (Status::Finished(_), _) => "4",
        (_, Mark::X) => "1",
        (_, Mark::O) => "2",
    }
}

fn grid(game: &Snapshot) -> Vec<&'static str> {
    let name = |mark: &Option<Mark>| match mark {
        Some(Mark::X) => "X",
        Some(Mark::O) => "O",
        None => "",
    };
    game.position.board().marks().iter().map(name).collect()
}
