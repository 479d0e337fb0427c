//! What the protocol's clients send.

use std::num::IntErrorKind;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::fields::Fields;
use super::reply::Complaint;
use crate::json::Invalid;
use crate::service::accounts::Session;
use crate::service::classic::minesweeper::Touch;
use crate::service::{GameId, Service};

/// The account behind the bearer token, if one was sent.
pub(super) struct Caller(pub(super) Option<Session>);

impl FromRequestParts<Service> for Caller {
    type Rejection = Complaint;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self, Complaint> {
        Ok(Self(Option::<Session>::from_request_parts(parts, service).await?))
    }
}

/// One cell of one game.
#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct Target {
    pub(super) id: GameId,
    /// `[x,y]` or `x,y`, where x is the row and y the column.
    #[param(value_type = String, example = "0,2")]
    pub(super) coords: (usize, usize),
}

impl FromRequestParts<Service> for Target {
    type Rejection = Complaint;

    async fn from_request_parts(parts: &mut Parts, service: &Service) -> Result<Self, Complaint> {
        let bad = || Invalid("coordinates look like [x,y] or x,y, with whole numbers".into());
        let Path((id, coords)) = Path::<(String, String)>::from_request_parts(parts, service)
            .await
            .map_err(|_| bad())?;
        let bare = coords
            .trim()
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .unwrap_or(&coords);
        let (x, y) = bare.split_once(',').ok_or_else(bad)?;
        let coords = coordinate(x).zip(coordinate(y)).ok_or_else(bad)?;
        Ok(Self { id: id.parse()?, coords })
    }
}

/// Any whole number is a coordinate, though it may be off every board.
fn coordinate(text: &str) -> Option<usize> {
    match text.trim().parse::<i64>() {
        Ok(number) => Some(number.try_into().unwrap_or(usize::MAX)),
        Err(error) => matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
            .then_some(usize::MAX),
    }
}

#[derive(ToSchema)]
#[schema(as = ClassicSize)]
pub(super) struct Size {
    #[schema(required = false, minimum = 1, maximum = 200, default = 9)]
    pub(super) width: usize,
    #[schema(required = false, minimum = 1, maximum = 200, default = 9)]
    pub(super) height: usize,
    /// Fewer than the cells.
    #[schema(required = false, minimum = 1, default = 10)]
    pub(super) mines: usize,
}

impl Size {
    pub(super) fn read(fields: &Fields) -> Result<Self, Invalid> {
        fields.refuse_misspelt(&["width", "height", "mines"])?;
        let number = |name| {
            fields.get(name, "a whole number from 1", |value| match value {
                // A form's numbers are text.
                Value::String(text) => text.trim().parse().ok(),
                other => usize::deserialize(other).ok(),
            })
        };
        Ok(Self {
            width: number("width")?.unwrap_or(9),
            height: number("height")?.unwrap_or(9),
            mines: number("mines")?.unwrap_or(10),
        })
    }
}

#[derive(ToSchema)]
#[schema(as = ClassicMarking)]
pub(super) struct Marking {
    #[schema(inline)]
    r#type: Option<Mark>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Mark {
    #[serde(alias = "red")]
    Flag,
    Question,
}

impl Marking {
    pub(super) fn read(fields: &Fields) -> Result<Self, Invalid> {
        fields.refuse_misspelt(&["type"])?;
        let mark = |value: &Value| {
            Mark::deserialize(Value::from(value.as_str()?.trim().to_ascii_lowercase())).ok()
        };
        Ok(Self { r#type: fields.get("type", "`flag`, `red` or `question`", mark)? })
    }

    pub(super) fn touch(self) -> Touch {
        match self.r#type {
            None | Some(Mark::Flag) => Touch::ToggleFlag,
            Some(Mark::Question) => Touch::ToggleQuestion,
        }
    }
}
