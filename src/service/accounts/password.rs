//! Passwords and their Argon2id hashes. Neither type can be printed.

use std::ops::RangeInclusive;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::json::Invalid;
use crate::service::core::{Error, Permit, Result};

const CHARACTERS: RangeInclusive<usize> = 8..=1024;

/// A password in one normal form, so that it is the same from any keyboard.
#[derive(Clone)]
pub struct Password(String);

/// A hash in the PHC format, which carries its own salt and costs.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::service) struct PasswordHash(String);

impl Password {
    pub fn new(typed: &str) -> Self {
        Self(typed.nfkc().collect())
    }

    /// Whether it will do as a new password.
    pub(super) fn check(&self) -> std::result::Result<(), Invalid> {
        if CHARACTERS.contains(&self.0.chars().count()) {
            return Ok(());
        }
        let (least, most) = CHARACTERS.into_inner();
        Err(Invalid(format!("password must be {least} to {most} characters")))
    }

    pub(in crate::service) async fn hash(self, permit: &Permit<'_>) -> Result<PasswordHash> {
        self.check()?;
        let hash = permit.run(move || Argon2::default().hash_password(self.0.as_bytes())).await?;
        Ok(PasswordHash(hash.map_err(|error| Error::Internal(error.to_string()))?.to_string()))
    }

    pub(super) async fn matches(self, hash: PasswordHash, permit: &Permit<'_>) -> Result<bool> {
        permit
            .run(move || {
                Argon2::default().verify_password(self.0.as_bytes(), hash.0.as_str()).is_ok()
            })
            .await
    }
}
