//! Accounts, guests and sessions.

mod credentials;
mod name;
mod password;
mod removal;
mod session;
mod throttle;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::credentials::{
    CredentialChange, change_credentials, sign_in, sign_up, sign_up_guest,
};
pub(super) use self::name::FoldedName;
pub use self::name::Name;
pub use self::password::Password;
use self::password::PasswordHash;
pub use self::removal::delete;
pub(super) use self::removal::{Removal, finish_removals, remove_if_idle};
pub(super) use self::session::SessionRecord;
pub use self::session::{Session, SignedIn, authenticate, sign_out};
pub(super) use self::throttle::Attempts;
use super::AccountId;
use crate::games::{Kind, Outcome, Seat};
use crate::time::Time;

/// An account as it is stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    id: AccountId,
    name: Name,
    /// A guest has none, and does not hold its name against others.
    password: Option<PasswordHash>,
    /// Raising it ends every session.
    epoch: u32,
    /// When a session was last made or renewed, which is within a day of the last request.
    seen_at: Time,
    totals: BTreeMap<Kind, Totals>,
}

/// What others may know of an account.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Account, examples(json!({"id": "019cebab-11f0-7c52-9d3e-5b8a61c4f207", "name": "ada", "guest": false})))]
pub struct Identity {
    pub id: AccountId,
    pub name: String,
    /// A guest has no password, and so can only use the token that it was given.
    pub guest: bool,
}

/// An account's finished games of one kind. Aborted games do not count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Totals {
    played: u64,
    won: u64,
    lost: u64,
    drawn: u64,
}

impl Account {
    pub fn identity(&self) -> Identity {
        Identity { id: self.id, name: self.name.as_str().into(), guest: self.password.is_none() }
    }

    /// The totals for every kind of game, played or not.
    pub fn totals(&self) -> BTreeMap<Kind, Totals> {
        Kind::ALL
            .iter()
            .map(|kind| (*kind, self.totals.get(kind).copied().unwrap_or_default()))
            .collect()
    }

    pub(super) fn count_result(&mut self, kind: Kind, seat: Seat, outcome: Outcome) {
        let totals = self.totals.entry(kind).or_default();
        match outcome {
            Outcome::Win { winner, .. } if winner == seat => totals.won += 1,
            Outcome::Win { .. } | Outcome::Loss { .. } => totals.lost += 1,
            Outcome::Draw { .. } => totals.drawn += 1,
            Outcome::Aborted { .. } => return,
        }
        totals.played += 1;
    }
}
