//! The classic Minesweeper protocol. Here, and only here, x is the row and y the column.

mod fields;
mod input;
mod reply;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{RawQuery, State};
use axum::http::{Method, StatusCode, header};
use axum::response::IntoResponse;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use self::fields::Fields;
use self::input::{Caller, Marking, Size, Target};
use self::reply::{Board, Cell, Complaint, Game, Summary};
use crate::api::config::Switch;
use crate::api::problem::Problem;
use crate::api::{Api, Protocol};
use crate::games::minesweeper::Minesweeper;
use crate::service::classic::minesweeper::{self, Snapshot, Touch, Touched};
use crate::service::{Error, GameId, Service};

pub fn api() -> Api {
    let routes = OpenApiRouter::new()
        .routes(routes!(create, list))
        .routes(routes!(show))
        .routes(routes!(board))
        .routes(routes!(cells))
        .routes(routes!(visit_by_get, visit))
        .routes(routes!(flag));
    let error_shape = |problem| Complaint::from(problem).into_response();
    Api { error_shape, ..Api::new(Switch::Protocol(Protocol::Minesweeper), routes) }
}

#[derive(utoipa::IntoResponses)]
#[expect(dead_code, reason = "it only describes the errors")]
enum Errors {
    /// A bad request, a dead token, no such game or cell, or a finished game
    #[response(status = "4XX")]
    Refused(#[to_schema] Complaint),
    /// Try again
    #[response(status = 503)]
    Unavailable(#[to_schema] Complaint),
}

/// Create a game
///
/// A game made with a token answers only to that account; one made without, to whoever has its id.
#[utoipa::path(post, path = "/games", tag = "minesweeper", operation_id = "minesweeperCreate", security((), ("token" = [])),
    request_body(content((Option<Size> = "application/json"), (Option<Size> = "application/x-www-form-urlencoded"))),
    responses((status = 201, description = "The game", body = Game), Errors),
)]
async fn create(
    State(service): State<Service>,
    Caller(owner): Caller,
    RawQuery(query): RawQuery,
    body: Bytes,
) -> Result<impl IntoResponse, Complaint> {
    let Size { width, height, mines } = Size::read(&Fields::parse(query.as_deref(), &body)?)?;
    let field = Minesweeper::classic(width, height, mines)?;
    let game = minesweeper::create(&service, owner.as_ref(), &field).await?;
    Ok((
        StatusCode::CREATED,
        [(header::LOCATION, format!("/games/{}", game.id))],
        Json(Game::from(game)),
    ))
}

/// The games made here with your account's tokens
#[utoipa::path(get, path = "/games", tag = "minesweeper", operation_id = "minesweeperList", security(("token" = [])),
    responses((status = 200, description = "Newest first, without their cells", body = [Summary]), Errors),
)]
async fn list(
    State(service): State<Service>,
    Caller(owner): Caller,
) -> Result<Json<Vec<Summary>>, Complaint> {
    let owner = owner.ok_or(Error::Unauthenticated)?;
    Ok(Json(minesweeper::games_of(&service, &owner, Summary::from).await?))
}

async fn look(
    service: &Service,
    Caller(caller): Caller,
    id: Result<GameId, Problem>,
) -> Result<Snapshot, Complaint> {
    Ok(minesweeper::read(service, caller.as_ref(), id?).await?)
}

/// A game
#[utoipa::path(get, path = "/games/{id}", tag = "minesweeper", operation_id = "minesweeperShow", security((), ("token" = [])),
    params(("id" = GameId, Path)), responses((status = 200, description = "The game", body = Game), Errors),
)]
async fn show(
    State(service): State<Service>,
    caller: Caller,
    id: Result<GameId, Problem>,
) -> Result<Json<Game>, Complaint> {
    Ok(Json(look(&service, caller, id).await?.into()))
}

/// A game's board
#[utoipa::path(get, path = "/games/{id}/board", tag = "minesweeper", operation_id = "minesweeperBoard", security((), ("token" = [])),
    params(("id" = GameId, Path)), responses((status = 200, description = "The board", body = Board), Errors),
)]
async fn board(
    State(service): State<Service>,
    caller: Caller,
    id: Result<GameId, Problem>,
) -> Result<Json<Board>, Complaint> {
    Ok(Json(Board::from(&look(&service, caller, id).await?)))
}

/// A game's cells
#[utoipa::path(get, path = "/games/{id}/board/cells", tag = "minesweeper", operation_id = "minesweeperCells", security((), ("token" = [])),
    params(("id" = GameId, Path)), responses((status = 200, description = "The cells, row by row", body = Vec<Vec<Cell>>), Errors),
)]
async fn cells(
    State(service): State<Service>,
    caller: Caller,
    id: Result<GameId, Problem>,
) -> Result<Json<Vec<Vec<Cell>>>, Complaint> {
    Ok(Json(reply::cells(&look(&service, caller, id).await?.view)))
}

/// Visit a cell, with GET
#[utoipa::path(get, path = "/games/{id}/board/cells/{coords}", tag = "minesweeper", operation_id = "minesweeperVisitByGet",
    security((), ("token" = [])), params(Target), responses((status = 200, description = "The game", body = Game), Errors),
)]
async fn visit_by_get(
    service: State<Service>,
    verb: Method,
    caller: Caller,
    target: Target,
) -> Result<Json<Game>, Complaint> {
    // Link checkers and previews send HEAD, and must not step on a mine.
    if verb == Method::HEAD {
        return show(service, caller, Ok(target.id)).await;
    }
    visit(service, caller, target).await
}

/// Visit a cell
///
/// The first visit is safe. A mine answers 200 too, with `code` and `message` added.
#[utoipa::path(put, path = "/games/{id}/board/cells/{coords}", tag = "minesweeper", operation_id = "minesweeperVisit",
    security((), ("token" = [])), params(Target), responses((status = 200, description = "The game", body = Game), Errors),
)]
async fn visit(
    State(service): State<Service>,
    caller: Caller,
    target: Target,
) -> Result<Json<Game>, Complaint> {
    touch(&service, caller, target, Touch::Visit).await
}

/// Toggle a red flag or a question mark
///
/// A win needs every safe cell visited and every mine flagged.
#[utoipa::path(put, path = "/games/{id}/board/cells/{coords}/flag", tag = "minesweeper", operation_id = "minesweeperFlag",
    security((), ("token" = [])), params(Target), request_body = Option<Marking>,
    responses((status = 200, description = "The game", body = Game), Errors),
)]
async fn flag(
    State(service): State<Service>,
    caller: Caller,
    target: Target,
    RawQuery(query): RawQuery,
    body: Bytes,
) -> Result<Json<Game>, Complaint> {
    let marking = Marking::read(&Fields::parse(query.as_deref(), &body)?)?;
    touch(&service, caller, target, marking.touch()).await
}

async fn touch(
    service: &Service,
    Caller(caller): Caller,
    target: Target,
    touch: Touch,
) -> Result<Json<Game>, Complaint> {
    let (row, column) = target.coords;
    match minesweeper::touch(service, caller.as_ref(), target.id, touch, (column, row)).await? {
        Touched::Played(game) => Ok(Json(Game::after_a_move(game))),
        Touched::TooLate(outcome) => Err(Complaint::too_late(outcome, touch)),
    }
}
