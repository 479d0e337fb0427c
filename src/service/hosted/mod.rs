//! The native API's games, of every kind: starting, playing, watching and looking back.

mod history;
mod listing;
mod play;
mod record;
mod retry;
mod start;
mod table;
mod watch;

pub use self::history::{PastMove, moves, replay};
pub use self::listing::{Filter, StatusFilter, games_of};
pub use self::play::{Hint, MAX_BATCH, Submission, hint, play};
pub(super) use self::record::{Entry, Record};
pub use self::record::{Player, Snapshot};
pub(super) use self::retry::Receipt;
pub use self::retry::RetryKey;
pub use self::start::{Rematch, create, join, rematch};
use self::table::Table;
pub use self::watch::{read, wait};
use super::{Error, GameId, Result, Service, keys};

/// Deals with a game of a deleted account: resigns it if it is running, and removes it if it is
/// solo or, when `thorough`, if no account is left in it.
pub(super) async fn release(service: &Service, id: GameId, thorough: bool) -> Result<()> {
    match read(service, id, None).await {
        Ok(game)
            if !thorough
                || game.players.iter().any(|(_, player)| matches!(player, Player::Account(_))) =>
        {
            Ok(())
        }
        Ok(_) | Err(Error::UnknownGame) => {
            // The state goes first, so that no move can add to the history behind us.
            service.delete_all([keys::game(id).key().clone()]).await?;
            service.delete_range(keys::moves(id)).await
        }
        Err(error) => Err(error),
    }
}
