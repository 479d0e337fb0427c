//! Tournaments: entering and running them, keeping their games coming, and their standings.

mod advancing;
mod entering;
mod organising;
mod reading;
mod record;
mod seating;
mod view;

pub use self::advancing::{needs_prompt_sweeps, sweep};
pub(super) use self::entering::{expel, hand_over, release};
pub use self::entering::{join, leave, remove};
pub use self::organising::{NewTournament, create, end, start};
pub use self::reading::{current, game, games, tournaments_of, wait};
pub use self::record::Status;
pub use self::view::{Entrant, Summary, View};
