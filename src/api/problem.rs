//! Errors as RFC 9457 problem documents, and the one mapping from causes to statuses.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::json::Invalid;
use crate::rules::Refusal;
use crate::service::{Error, GameId};
use crate::store::StoreError;
use crate::time::millis;

pub(super) const MEDIA_TYPE: &str = "application/problem+json";
/// A detail may quote its request, and on AWS each byte of a reply is billed.
const MAX_DETAIL_BYTES: usize = 4096;

/// What went wrong, for programs to act on. A code keeps its meaning and its status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Code {
    Malformed,
    OffBoard,
    Unauthenticated,
    BadCredentials,
    ForeignOrigin,
    NotAPlayer,
    NotInvited,
    InvitationRefused,
    WrongPassword,
    Banned,
    ManagedAccount,
    SignUpClosed,
    NamedAccountNeeded,
    NotOrganiser,
    BotsOnly,
    UnknownRoute,
    UnknownGame,
    UnknownKind,
    UnknownLeaderboard,
    UnknownPlayer,
    UnknownTournament,
    MethodNotAllowed,
    RequestTimeout,
    NameTaken,
    UnfinishedGame,
    AlreadySeated,
    SeatReserved,
    TooManyInvitations,
    TooManyBlocks,
    StaleVersion,
    MoveLimit,
    GameNotOver,
    NoOpponent,
    NoHints,
    TournamentClosed,
    TournamentFull,
    TooFewEntrants,
    GameFull,
    NotStarted,
    GameOver,
    GamePaused,
    CannotPause,
    NotYourTurn,
    /// Against a game's own rules. The problem carries that game's code.
    Rule,
    BodyTooLarge,
    KeyReused,
    TooManyAttempts,
    TooManyRequests,
    OverAllowance,
    Internal,
    Unavailable,
}

impl Code {
    pub(super) fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    /// A refusal can be about the move or the match. A game cannot give it any other meaning.
    fn of(refusal: &Refusal) -> Self {
        match serde_json::from_value(refusal.code().into()) {
            Ok(
                code @ (Self::Malformed
                | Self::OffBoard
                | Self::NotAPlayer
                | Self::GameFull
                | Self::NotStarted
                | Self::GameOver
                | Self::GamePaused
                | Self::CannotPause
                | Self::NotYourTurn
                | Self::Internal),
            ) => code,
            _ => Self::Rule,
        }
    }

    pub(super) const fn status(self) -> StatusCode {
        match self {
            Self::Malformed | Self::OffBoard => StatusCode::BAD_REQUEST,
            Self::Unauthenticated | Self::BadCredentials => StatusCode::UNAUTHORIZED,
            Self::ForeignOrigin
            | Self::NotAPlayer
            | Self::NotInvited
            | Self::InvitationRefused
            | Self::WrongPassword
            | Self::Banned
            | Self::ManagedAccount
            | Self::SignUpClosed
            | Self::NamedAccountNeeded
            | Self::BotsOnly
            | Self::NotOrganiser => StatusCode::FORBIDDEN,
            Self::UnknownRoute
            | Self::UnknownGame
            | Self::UnknownKind
            | Self::UnknownLeaderboard
            | Self::UnknownPlayer
            | Self::UnknownTournament => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::NameTaken
            | Self::UnfinishedGame
            | Self::AlreadySeated
            | Self::SeatReserved
            | Self::TooManyInvitations
            | Self::TooManyBlocks
            | Self::StaleVersion
            | Self::MoveLimit
            | Self::GameNotOver
            | Self::NoOpponent
            | Self::NoHints
            | Self::TournamentClosed
            | Self::TournamentFull
            | Self::TooFewEntrants
            | Self::GameFull
            | Self::NotStarted
            | Self::GameOver
            | Self::GamePaused
            | Self::CannotPause
            | Self::NotYourTurn
            | Self::Rule => StatusCode::CONFLICT,
            Self::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::KeyReused => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooManyAttempts | Self::TooManyRequests | Self::OverAllowance => {
                StatusCode::TOO_MANY_REQUESTS
            }
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

/// An error, as RFC 9457 has it.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// The name of the HTTP status.
    title: &'static str,
    status: u16,
    #[serde(skip)]
    pub(super) code: Code,
    /// What went wrong, for programs to act on. Each route lists its codes, and a game may add its own.
    #[serde(rename = "code")]
    pub(super) code_name: String,
    /// The cause, for people to read.
    pub(super) detail: String,
    /// With `unfinished_game`: that game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    game_id: Option<GameId>,
    /// When a batch stopped part of the way through: how many of its moves were made, and stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    moves_made: Option<usize>,
    #[serde(skip)]
    retry_after_seconds: Option<u64>,
}

impl Problem {
    pub(super) fn new(code: Code, detail: impl Into<String>) -> Self {
        let mut detail = detail.into();
        if detail.len() > MAX_DETAIL_BYTES {
            detail.replace_range(detail.floor_char_boundary(MAX_DETAIL_BYTES).., "…");
        }
        Self {
            title: code.status().canonical_reason().unwrap_or_default(),
            status: code.status().as_u16(),
            code,
            code_name: code.name(),
            moves_made: None,
            detail,
            game_id: None,
            retry_after_seconds: matches!(code, Code::Unavailable | Code::TooManyRequests)
                .then_some(1),
        }
    }

    fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after_seconds: Some(millis(wait).div_ceil(1000).max(1)), ..self }
    }

    pub(super) fn unknown_route() -> Self {
        Self::new(Code::UnknownRoute, "there is no such route; /openapi.json lists them")
    }

    /// This error's status and headers, around a body of a protocol's own shape.
    pub(super) fn with_body(&self, body: impl IntoResponse) -> Response {
        let mut response = (self.code.status(), body).into_response();
        if let Some(seconds) = self.retry_after_seconds {
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if self.code.status() == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }

    /// The server's own words go to the log, and never to a client.
    fn logged(code: Code, cause: &dyn std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(
            code,
            if code == Code::Unavailable {
                "the store is unavailable; try again"
            } else {
                "the server failed; its log has the cause"
            },
        )
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        self.with_body((
            [(header::CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))],
            Json(&self),
        ))
    }
}

impl From<Invalid> for Problem {
    fn from(Invalid(cause): Invalid) -> Self {
        Self::new(Code::Malformed, cause)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match Code::of(&refusal) {
            Code::Internal => Self::logged(Code::Internal, &refusal),
            code => {
                Self { code_name: refusal.code().into(), ..Self::new(code, refusal.to_string()) }
            }
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let with = |code| Self::new(code, error.to_string());
        match error {
            Error::Invalid(invalid) => invalid.into(),
            Error::Refused(refusal) => refusal.into(),
            Error::Store(StoreError::Unavailable(_) | StoreError::Conflict(_)) => {
                Self::logged(Code::Unavailable, &error)
            }
            Error::Store(StoreError::Corrupt(_) | StoreError::Refused(_))
            | Error::Unreadable
            | Error::Internal(_) => Self::logged(Code::Internal, &error),
            Error::UnknownGame => with(Code::UnknownGame),
            Error::UnfinishedGame(id) => Self { game_id: Some(id), ..with(Code::UnfinishedGame) },
            Error::UnknownKind(_) | Error::NoSuchScript(_) => with(Code::UnknownKind),
            Error::UnknownLeaderboard(_) => with(Code::UnknownLeaderboard),
            Error::PartlyMade { moves_made, cause } => {
                Self { moves_made: Some(moves_made), ..(*cause).into() }
            }
            Error::AlreadySeated => with(Code::AlreadySeated),
            Error::SeatReserved => with(Code::SeatReserved),
            Error::UnknownPlayer(_) => with(Code::UnknownPlayer),
            Error::InvitationRefused(_) => with(Code::InvitationRefused),
            Error::TooManyInvitations(_) => with(Code::TooManyInvitations),
            Error::TooManyBlocks(_) => with(Code::TooManyBlocks),
            Error::NotInvited => with(Code::NotInvited),
            Error::StaleVersion(_) => with(Code::StaleVersion),
            Error::MoveLimit(_) => with(Code::MoveLimit),
            Error::GameNotOver => with(Code::GameNotOver),
            Error::NoOpponent => with(Code::NoOpponent),
            Error::NoHints => with(Code::NoHints),
            Error::UnknownTournament => with(Code::UnknownTournament),
            Error::NamedAccountNeeded => with(Code::NamedAccountNeeded),
            Error::BotsOnly => with(Code::BotsOnly),
            Error::NotOrganiser => with(Code::NotOrganiser),
            Error::TournamentClosed => with(Code::TournamentClosed),
            Error::TournamentFull(_) => with(Code::TournamentFull),
            Error::TooFewEntrants => with(Code::TooFewEntrants),
            Error::KeyReused => with(Code::KeyReused),
            Error::Unauthenticated => with(Code::Unauthenticated),
            Error::BadCredentials => with(Code::BadCredentials),
            Error::WrongPassword => with(Code::WrongPassword),
            Error::NameTaken => with(Code::NameTaken),
            Error::TooManyRequests | Error::Crowded(_) => with(Code::TooManyRequests),
            Error::TooManyAttempts { wait } => with(Code::TooManyAttempts).retry_after(wait),
            Error::OverAllowance { wait } => with(Code::OverAllowance).retry_after(wait),
            Error::Banned => with(Code::Banned),
            Error::ManagedAccount => with(Code::ManagedAccount),
            Error::Busy => with(Code::Unavailable),
        }
    }
}
