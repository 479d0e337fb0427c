//! Identifiers that the server makes up.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use uuid::Uuid;

use super::Error;
use crate::time::Time;

/// A version 7 UUID. Its 74 random bits make it unguessable, and its leading time keeps what is in
/// use close together in SQLite's tree.
fn fresh_uuid(now: Time) -> Uuid {
    // `Uuid::now_v7` would spend most of those bits on a counter.
    uuid::Builder::from_unix_timestamp_millis(now.unix_millis(), &rand::random()).into_uuid()
}

/// Declares a kind of id, with an example and the error for a text that is not one.
macro_rules! id {
    ($name:ident, $example:literal, $unknown:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
        #[schema(value_type = String, format = "uuid", examples($example))]
        pub struct $name(Uuid);

        impl $name {
            pub(in crate::service) fn fresh(now: Time) -> Self {
                Self(fresh_uuid(now))
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                text.parse().map(Self).map_err(|_| $unknown(text))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(GameId, "019cebab-5c35-7b1e-8f4a-2d6c90e1a7b3", |_| Error::UnknownGame);
id!(TournamentId, "019cebab-47d2-7a60-a5e8-93c1f07b2d44", |_| Error::UnknownTournament);
id!(AccountId, "019cebab-11f0-7c52-9d3e-5b8a61c4f207", |text| {
    Error::UnknownPlayer(format!("id `{text}`"))
});

/// The SHA-256 of a text, in hex: fit for a key, and safe to store in place of a random secret.
pub(in crate::service) fn digest(text: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(text))
}
