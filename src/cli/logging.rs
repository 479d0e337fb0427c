//! The log, which goes to standard error.

use std::str::FromStr;

use clap::builder::EnumValueParser;
use clap::{Args, ValueEnum};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::settings::Trimmed;

#[derive(Args)]
#[group(id = "logging")]
pub(super) struct Options {
    /// How much to log: off, error, warn, or info for a line a request
    #[arg(long, env = "GRIDHALL_LOG_LEVEL", value_name = "LEVEL", default_value = "warn",
          value_parser = Trimmed(LevelFilter::from_str))]
    log_level: LevelFilter,

    /// How to write the log: text or json
    #[arg(long, env = "GRIDHALL_LOG_FORMAT", value_name = "FORMAT", default_value = "text",
          ignore_case = true, value_parser = Trimmed(EnumValueParser::<Format>::new()))]
    log_format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Options {
    pub(super) fn install(&self) {
        // Libraries log whole requests at their finer levels, secrets included.
        let filter = Targets::new()
            .with_target("gridhall", self.log_level)
            .with_default(self.log_level.min(LevelFilter::ERROR));
        let lines =
            tracing_subscriber::fmt::layer().with_target(false).with_writer(std::io::stderr);
        let registry = tracing_subscriber::registry().with(filter);
        match self.log_format {
            Format::Text => registry.with(lines).init(),
            Format::Json => registry.with(lines.json().flatten_event(true)).init(),
        }
    }
}
