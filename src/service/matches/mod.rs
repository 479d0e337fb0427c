//! The native API's matches, of every kind of game: starting, playing, watching and looking back.

mod change;
mod deciding;
mod engine;
mod hint;
mod history;
mod listing;
mod match_tx;
mod orphans;
mod play;
mod receipt;
mod record;
mod rematch;
mod scoring;
mod settling;
mod snapshot;
mod start;
mod watch;

pub(super) use self::change::release;
pub use self::hint::{Hint, hint};
pub use self::history::{moves, replay};
pub use self::listing::{Filter, StatusFilter, games_of};
pub(super) use self::orphans::remove_if_orphaned;
pub use self::play::{MAX_BATCH, Submission, play};
pub use self::receipt::IdempotencyKey;
pub use self::rematch::{Rematch, rematch};
pub use self::snapshot::{PastMove, Player, Snapshot};
pub use self::start::{create, join};
pub use self::watch::{current, wait};
