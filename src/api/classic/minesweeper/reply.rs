//! What the protocol's clients are sent.

use std::ops::Not;

use axum::Json;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::problem::{Code, Problem};
use crate::games::minesweeper::{Face, Tile, View};
use crate::json::Invalid;
use crate::rules::Verdict;
use crate::service::classic::minesweeper::{Snapshot, Touch};
use crate::service::{Error, GameId};

/// What a game and its board both say.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ClassicField)]
struct Field {
    id: GameId,
    width: usize,
    height: usize,
    mines: usize,
    /// The mines less the red flags.
    remaining_mines: i64,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[schema(as = ClassicStatus)]
enum Status {
    #[serde(rename = "New Game")]
    New,
    Playing,
    Won,
    Lost,
}

/// A game without its cells.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ClassicSummary)]
pub(super) struct Summary {
    #[serde(flatten)]
    field: Field,
    status: Status,
    /// From the first visit.
    elapsed_ms: u64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ClassicGame)]
pub(super) struct Game {
    #[serde(flatten)]
    summary: Summary,
    board: Board,
    /// With the visit that sets off a mine: 200.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'static str>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ClassicBoard)]
pub(super) struct Board {
    #[serde(flatten)]
    field: Field,
    /// `cells[x][y]`.
    cells: Vec<Vec<Cell>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ClassicCell)]
pub(super) struct Cell {
    /// `x * width + y`.
    id: usize,
    /// The row.
    x: usize,
    /// The column.
    y: usize,
    flag: bool,
    /// Once visited.
    #[serde(skip_serializing_if = "Option::is_none")]
    adjacent_mines: Option<u8>,
    /// While so marked.
    #[serde(skip_serializing_if = "Not::not")]
    question: bool,
    /// Once the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    mine: Option<bool>,
}

pub(super) fn cells(view: &View) -> Vec<Vec<Cell>> {
    let cell = |x, y, tile: &Tile| Cell {
        id: x * view.width() + y,
        x,
        y,
        flag: tile.face == Face::Flag,
        adjacent_mines: tile.adjacent_mines(),
        question: tile.face == Face::Question,
        mine: tile.mine,
    };
    view.rows()
        .enumerate()
        .map(|(x, row)| row.iter().enumerate().map(|(y, tile)| cell(x, y, tile)).collect())
        .collect()
}

impl From<&Snapshot> for Field {
    fn from(Snapshot { id, view, .. }: &Snapshot) -> Self {
        Self {
            id: *id,
            width: view.width(),
            height: view.height(),
            mines: view.mines(),
            remaining_mines: view.remaining_mines(),
        }
    }
}

impl From<Verdict> for Status {
    fn from(outcome: Verdict) -> Self {
        if outcome == Verdict::Win { Self::Won } else { Self::Lost }
    }
}

impl From<Snapshot> for Summary {
    fn from(game: Snapshot) -> Self {
        let unfinished = if game.view.is_untouched() { Status::New } else { Status::Playing };
        Self {
            field: Field::from(&game),
            status: game.outcome.map_or(unfinished, Status::from),
            elapsed_ms: game.elapsed_ms,
        }
    }
}

impl From<&Snapshot> for Board {
    fn from(game: &Snapshot) -> Self {
        Self { field: game.into(), cells: cells(&game.view) }
    }
}

impl From<Snapshot> for Game {
    fn from(game: Snapshot) -> Self {
        Self { board: Board::from(&game), summary: game.into(), code: None, message: None }
    }
}

impl Game {
    pub(super) fn after_a_move(game: Snapshot) -> Self {
        match game.outcome {
            Some(Verdict::Loss) => {
                Self { code: Some(200), message: Some("Mine Exploded! You lose."), ..game.into() }
            }
            _ => game.into(),
        }
    }
}

/// An error, with its status repeated as `code`.
#[derive(Serialize, ToSchema)]
#[schema(as = ClassicError, examples(json!({"code": 404, "message": "Game not Found"})))]
pub(super) struct Complaint {
    code: u16,
    message: String,
    #[serde(skip)]
    cause: Problem,
}

impl Complaint {
    pub(super) fn too_late(outcome: Verdict, touch: Touch) -> Self {
        let doing = if touch == Touch::Visit { "visiting" } else { "flagging" };
        let message = format!("You have already {:?}. Stop {doing} cells.", Status::from(outcome));
        Problem::new(Code::GameOver, message).into()
    }
}

impl From<Problem> for Complaint {
    fn from(problem: Problem) -> Self {
        let cause = match problem.code {
            Code::UnknownGame => Problem::new(Code::UnknownGame, "Game not Found"),
            // Cells are resources in this protocol, so one that is off the board is a 404 too.
            Code::OffBoard => Problem::new(Code::UnknownRoute, "Cell not found"),
            _ => problem,
        };
        Self { code: cause.code.status().as_u16(), message: cause.detail.clone(), cause }
    }
}

impl From<Error> for Complaint {
    fn from(error: Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<Invalid> for Complaint {
    fn from(invalid: Invalid) -> Self {
        Problem::from(invalid).into()
    }
}

impl IntoResponse for Complaint {
    fn into_response(self) -> Response {
        self.cause.with_body(Json(&self))
    }
}
