//! Reading settings as environment files and people really write them.

use std::ffi::OsStr;
use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Arg, Command};
use ipnet::IpNet;
use jiff::{Span, SpanRelativeTo};

/// Treats a blank variable, as `NAME=${UNSET}` leaves it, as one that is not set.
pub(super) fn ignore_blank_variables(command: Command) -> Command {
    let command = command.mut_args(|option| {
        let value = option.get_env().and_then(|name| std::env::var(name).ok());
        if value.is_some_and(|value| value.trim().is_empty()) { option.env(None) } else { option }
    });
    command.mut_subcommands(ignore_blank_variables)
}

/// A parser that overlooks white space around a value, such as a file's carriage return.
#[derive(Clone)]
pub(super) struct Trimmed<P>(pub(super) P);

impl<P: TypedValueParser> TypedValueParser for Trimmed<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &Command,
        option: Option<&Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, option, value.to_str().map_or(value, |text| text.trim().as_ref()))
    }
}

/// A setting that may be switched off. clap would take a plain `Option` for one that is left out.
#[derive(Clone)]
pub(super) struct Optional<T>(pub(super) Option<T>);

impl<T: Clone> Optional<T> {
    pub(super) fn values(list: &[Self]) -> impl Iterator<Item = T> {
        list.iter().filter_map(|setting| setting.0.clone())
    }
}

/// A parser that also takes the words with which the help and the docs say that there is no value.
#[derive(Clone)]
pub(super) struct OrNone<P>(pub(super) P);

impl<P: TypedValueParser> TypedValueParser for OrNone<P> {
    type Value = Optional<P::Value>;

    fn parse_ref(
        &self,
        command: &Command,
        option: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        if ["none", "never", "nowhere"].iter().any(|word| value.eq_ignore_ascii_case(word)) {
            return Ok(Optional(None));
        }
        self.0.parse_ref(command, option, value).map(Some).map(Optional)
    }
}

pub(super) fn days(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|days| *days > 0).ok_or("give a whole number of days from 1, or never")
}

/// One address, or a range such as 172.16.0.0/12.
pub(super) fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    single
        .or_else(|_| text.parse())
        .map_err(|_| "give an IP address, or a range such as 10.0.0.0/8")
}

/// A length of time, such as 90m, 6h or 1d.
pub(super) fn interval(text: &str) -> Result<Duration, &'static str> {
    let span = text.parse::<Span>().ok();
    let signed = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()).ok());
    let interval = signed.and_then(|signed| Duration::try_from(signed).ok());
    interval
        .filter(|length| length.as_secs() > 0)
        .ok_or("give a time with its unit, such as 30m, 6h or 1d")
}

/// A host's name or address, and a port.
#[derive(Clone)]
pub(super) struct HostPort(String);

impl FromStr for HostPort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.rsplit_once(':') {
            Some((host, port))
                if !host.is_empty() && !host.contains('/') && port.parse::<u16>().is_ok() =>
            {
                Ok(Self(text.into()))
            }
            _ => Err(
                "give a host and a port, such as 127.0.0.1:3000, or 0.0.0.0:3000 for the network",
            ),
        }
    }
}

impl fmt::Display for HostPort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
