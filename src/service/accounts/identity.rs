//! An account as others see it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::service::core::{AccountId, Result, Service, keys};

/// What others may know of an account.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Account, examples(json!({"id": "019cebab-11f0-7c52-9d3e-5b8a61c4f207", "name": "ada", "guest": false, "bot": false})))]
pub struct Identity {
    pub id: AccountId,
    pub name: String,
    /// A guest cannot sign in, and so can only use the token that it was given.
    pub guest: bool,
    /// A bot is matched only with bots, and enters no leaderboard of people.
    pub bot: bool,
    #[serde(skip)]
    pub(in crate::service) banned: bool,
}

/// Those fields of a stored account. Games and leaderboards name many, so the rest are not decoded.
#[derive(Deserialize)]
struct Stored {
    name: String,
    password: Option<IgnoredAny>,
    subject: Option<IgnoredAny>,
    #[serde(default)]
    bot: bool,
    #[serde(default)]
    banned: bool,
}

impl Identity {
    /// `None` if the account has been deleted.
    pub(in crate::service) async fn fetch(
        service: &Service,
        id: AccountId,
    ) -> Result<Option<Self>> {
        let found = service.fetch(&keys::account(id).into()).await?;
        Ok(found.map(|Stored { name, password, subject, bot, banned }| Self {
            id,
            name,
            guest: password.is_none() && subject.is_none(),
            bot,
            banned,
        }))
    }
}
