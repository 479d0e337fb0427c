//! Every way in which a use case can fail.

use super::GameId;
use crate::games::Refusal;
use crate::json::Invalid;
use crate::store::StoreError;

pub type Result<T> = std::result::Result<T, Error>;

/// The messages are written for the client, except that of `Store`, which is for the log.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("there is no such game")]
    UnknownGame,
    #[error("these two players have an unfinished game")]
    UnfinishedGame(GameId),
    #[error("the server is too busy; try again")]
    Busy,
    #[error(transparent)]
    Store(#[from] StoreError),
}
