//! Every way in which a use case can fail.

use std::time::Duration;

use super::GameId;
use crate::json::Invalid;
use crate::rules::Refusal;
use crate::store::StoreError;

pub type Result<T> = std::result::Result<T, Error>;

/// The messages are written for the client, except those of the last three, which are for the log.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("there is no such game")]
    UnknownGame,
    #[error("that game is of the kind `{0}`, which this server does not offer now")]
    UnknownKind(String),
    #[error("no script is installed as `{0}`")]
    NoSuchScript(String),
    #[error("the leaderboards are {}", .0.join(", "))]
    UnknownLeaderboard(Vec<String>),
    /// A batch of moves stopped after some of them were made for good.
    #[error("{cause}")]
    PartlyMade { moves_made: usize, cause: Box<Self> },
    #[error("these two players have an unfinished game")]
    UnfinishedGame(GameId),
    #[error("you already have a seat in this game")]
    AlreadySeated,
    #[error("this game's free seat is kept for someone else")]
    SeatReserved,
    #[error("no player has the {0}")]
    UnknownPlayer(String),
    #[error("{0} takes no invitations from you")]
    InvitationRefused(String),
    #[error("you are waiting in {0} invitations and public games already; withdraw one first")]
    TooManyInvitations(usize),
    #[error("an account can block at most {0} others; unblock one first")]
    TooManyBlocks(usize),
    #[error("this game keeps no seat for you")]
    NotInvited,
    #[error("the game has changed, and is now at version {0}")]
    StaleVersion(u64),
    #[error("a game takes at most {0} moves; this one can only be resigned")]
    MoveLimit(u32),
    #[error("a rematch needs a finished game")]
    GameNotOver,
    #[error("this game has no opponent to play again")]
    NoOpponent,
    #[error("hints are for solo games and games against the engine, in kinds that have any")]
    NoHints,
    #[error("there is no such tournament")]
    UnknownTournament,
    #[error("a guest cannot organise a tournament; take a name and a password first")]
    NamedAccountNeeded,
    #[error("only the tournament's organiser may do that")]
    NotOrganiser,
    #[error("this tournament is for bots; enter it with a bot's account")]
    BotsOnly,
    #[error("this tournament is no longer open")]
    TournamentClosed,
    #[error("this tournament takes at most {0} entrants")]
    TournamentFull(usize),
    #[error("a tournament needs at least two entrants to start")]
    TooFewEntrants,
    #[error("this Idempotency-Key was used for a different request")]
    KeyReused,
    #[error(
        "this needs the header `Authorization: Bearer <token>`, with a token that is still valid"
    )]
    Unauthenticated,
    #[error("the name or the password is wrong")]
    BadCredentials,
    #[error("the current password is wrong")]
    WrongPassword,
    #[error("this account is banned")]
    Banned,
    #[error("this account's name and sign-in belong to the app that made it")]
    ManagedAccount,
    #[error("your address has used its storage quota on this server, or this game its share of it; try again in {} min", wait.as_secs().div_ceil(60).max(1))]
    OverAllowance { wait: Duration },
    #[error("that name is taken")]
    NameTaken,
    #[error("too many wrong passwords; try again in {} min", wait.as_secs().div_ceil(60))]
    TooManyAttempts { wait: Duration },
    #[error("you have too many requests waiting; slow down")]
    TooManyRequests,
    /// A limit on waiting or following has been reached.
    #[error("{0}")]
    Crowded(String),
    #[error("the server is too busy; try again")]
    Busy,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("a record is unreadable")]
    Unreadable,
    #[error("{0}")]
    Internal(String),
}

/// For work on many records, which one bad record must not stop. It is named and counted already.
pub(in crate::service) trait SkipUnreadable<T> {
    fn skip_unreadable(self) -> Result<Option<T>>;
}

impl<T> SkipUnreadable<T> for Result<T> {
    fn skip_unreadable(self) -> Result<Option<T>> {
        match self {
            Err(Error::Unreadable) => Ok(None),
            other => other.map(Some),
        }
    }
}
