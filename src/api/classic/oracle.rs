//! The oracle protocol: a board in, and the same board out with o's best move.

use axum::extract::RawQuery;
use axum::response::{IntoResponse, Response};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::config::Switch;
use crate::api::extract::Params;
use crate::api::problem::Problem;
use crate::api::{Api, Protocol};
use crate::games::tictactoe::Mark;
use crate::json::Invalid;
use crate::service::classic::oracle;

pub(in crate::api) fn api() -> Api<()> {
    let routes = OpenApiRouter::new().routes(routes!(consult));
    Api { error_shape, ..Api::new(Switch::Protocol(Protocol::Oracle), routes) }
}

fn error_shape(problem: Problem) -> Response {
    problem.with_body(problem.detail.clone())
}

/// Ask for o's best move
///
/// `/?board=…` is the same. The move is the fastest win, else a draw, else the slowest loss.
#[utoipa::path(get, path = "/oracle", tag = "oracle", operation_id = "oracle",
    params(("board" = String, Query, pattern = "^[xo ]{9}$", example = " xxo  o  ",
        description = "Nine characters, row by row: `x`, `o` or a space")),
    responses(
        (status = 200, description = "The board with one `o` added", body = String, example = "oxxo  o  "),
        (status = 400, description = "Why o cannot move on this board", body = String, example = "the game is over"),
    ),
)]
pub(in crate::api) async fn consult(RawQuery(query): RawQuery) -> Response {
    match answer(&query.unwrap_or_default()) {
        Ok(board) => board.into_response(),
        Err(invalid) => error_shape(invalid.into()),
    }
}

fn answer(query: &str) -> Result<String, Invalid> {
    let query: Params = query.parse()?;
    let marks = query.require("board")?.chars().map(|letter| match letter {
        'x' => Ok(Some(Mark::X)),
        'o' => Ok(Some(Mark::O)),
        ' ' => Ok(None),
        other => Err(Invalid(format!("a board holds only x, o and spaces, not {other:?}"))),
    });
    let board = oracle::answer(marks.collect::<Result<_, _>>()?)?;
    Ok(board.marks().iter().map(|mark| mark.map_or(' ', Mark::letter)).collect())
}
