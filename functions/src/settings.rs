//! What the template tells a function through its environment.

use std::env;
use std::time::Duration;

use gridhall::internal::api::{AdminToken, HttpConfig};
use gridhall::internal::time::DAY;

use crate::Error;

/// Lambda bills for the time that a request spends waiting on a game.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub(crate) fn table() -> Result<String, Error> {
    Ok(env::var("GRIDHALL_TABLE").map_err(|error| format!("GRIDHALL_TABLE: {error}"))?)
}

pub(crate) fn config() -> Result<HttpConfig, Error> {
    // The template leaves an empty place in the list for each protocol that is on.
    let names = env::var("GRIDHALL_DISABLE").unwrap_or_default();
    let disabled = (names.split(',').filter(|name| !is_unset(name)).map(str::parse))
        .collect::<Result<_, _>>()
        .map_err(|error| format!("GRIDHALL_DISABLE: {error}"))?;
    let admin_token = AdminToken::from_env()?;
    Ok(HttpConfig { disabled, admin_token, longest_wait: LONGEST_WAIT, ..HttpConfig::default() })
}

/// The template says 0 for never.
pub(crate) fn expire_after() -> Result<Option<Duration>, Error> {
    let days = env::var("GRIDHALL_EXPIRE_IDLE_DAYS").unwrap_or_default();
    let days = if is_unset(&days) { Ok(0) } else { days.trim().parse() };
    let days =
        days.map_err(|_| "GRIDHALL_EXPIRE_IDLE_DAYS: give a whole number of days, or never")?;
    Ok((days > 0).then(|| DAY * days))
}

/// Whether a value is blank, or a word that the binary takes for no value.
fn is_unset(value: &str) -> bool {
    ["", "none", "never"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}
