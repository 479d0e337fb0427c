//! The log: one JSON object a line, which Lambda filters by the template's `LogLevel`.

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub(crate) fn install() {
    // Libraries log whole requests at their finer levels, secrets included. The runtime's span
    // gives each line its request id.
    let filter = Targets::new()
        .with_target("gridhall", Level::INFO)
        .with_target("lambda_runtime", Level::INFO)
        .with_default(Level::ERROR);
    let lines = tracing_subscriber::fmt::layer().json().flatten_event(true);
    let lines = lines.with_target(false).with_span_list(false);
    tracing_subscriber::registry().with(filter).with(lines).init();
}
