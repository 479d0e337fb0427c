//! What the template tells a function through its environment.

use std::env;
use std::time::Duration;

use gridhall::internal::api::HttpConfig;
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
    let disabled = (names.split(',').filter(|name| !name.is_empty()).map(str::parse))
        .collect::<Result<_, _>>()
        .map_err(|error| format!("GRIDHALL_DISABLE: {error}"))?;
    Ok(HttpConfig { disabled, longest_wait: LONGEST_WAIT, ..HttpConfig::default() })
}

/// The template says 0 for never.
pub(crate) fn expire_after() -> Result<Option<Duration>, Error> {
    let days = (env::var("GRIDHALL_EXPIRE_IDLE_DAYS").map_or(Ok(0), |days| days.parse()))
        .map_err(|error| format!("GRIDHALL_EXPIRE_IDLE_DAYS: {error}"))?;
    Ok((days > 0).then(|| DAY * days))
}
