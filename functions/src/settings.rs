//! What the template tells a function through its environment.

use std::env;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use gridhall::internal::api::{AdminToken, HttpConfig, SignUp, Webhook};
use gridhall::internal::service::webhooks::Receiver;
use gridhall::internal::service::{Allowance, HostConfig};
use gridhall::internal::time::{DAY, SystemClock};
use url::Url;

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
    Ok(HttpConfig {
        disabled,
        admin_token: AdminToken::from_env()?,
        socket_url: socket_url()?,
        sign_up: parsed("GRIDHALL_SIGN_UP")?.unwrap_or(SignUp::Open),
        longest_wait: LONGEST_WAIT,
        ..HttpConfig::default()
    })
}

pub(crate) fn host() -> Result<HostConfig, Error> {
    let max_waits = optional("GRIDHALL_MAX_WAITS").map(|count| count.parse()).transpose();
    let max_waits = max_waits.map_err(|_| "GRIDHALL_MAX_WAITS: give a whole number from 1")?;
    let has_webhooks = optional("GRIDHALL_WEBHOOK_URL").is_some();
    Ok(HostConfig { has_webhooks, max_waits, allowance: allowance()?, gateway: None })
}

pub(crate) fn allowance() -> Result<Allowance, Error> {
    Ok(parsed("GRIDHALL_ALLOWANCE")?.unwrap_or_default())
}

pub(crate) fn socket_url() -> Result<Option<Url>, Error> {
    parsed("GRIDHALL_SOCKET_URL")
}

pub(crate) fn webhook() -> Result<Option<Arc<dyn Receiver>>, Error> {
    let Some(url) = optional("GRIDHALL_WEBHOOK_URL") else { return Ok(None) };
    let secret = optional("GRIDHALL_WEBHOOK_SECRET").unwrap_or_default();
    Ok(Some(Arc::new(Webhook::new(&url, &secret, Arc::new(SystemClock))?)))
}

/// The template says 0 for never.
pub(crate) fn expire_after() -> Result<Option<Duration>, Error> {
    let days = optional("GRIDHALL_EXPIRE_IDLE_DAYS").map_or(Ok(0), |days| days.parse());
    let days =
        days.map_err(|_| "GRIDHALL_EXPIRE_IDLE_DAYS: give a whole number of days, or never")?;
    Ok((days > 0).then(|| DAY * days))
}

fn parsed<T: FromStr<Err: Display>>(variable: &str) -> Result<Option<T>, Error> {
    let value = optional(variable).map(|text| text.parse()).transpose();
    Ok(value.map_err(|error| format!("{variable}: {error}"))?)
}

fn optional(variable: &str) -> Option<String> {
    env::var(variable).ok().filter(|value| !is_unset(value)).map(|value| value.trim().into())
}

/// Whether a value is blank, or a word that the binary takes for no value.
fn is_unset(value: &str) -> bool {
    ["", "none", "never"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}
