//! The log: one JSON object a line, which Lambda filters by the template's `LogLevel`.

use std::process::ExitCode;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::Error;

/// Runs a function's life under the log. Lambda files plain text as INFO, which the default level
/// drops, so the error that ends it and any panic are logged too.
pub(crate) async fn run(function: impl Future<Output = Result<(), Error>>) -> ExitCode {
    install();
    std::panic::set_hook(Box::new(|panic| {
        let location = panic.location().map(ToString::to_string);
        tracing::error!(error = panic.payload_as_str(), location, "the function panicked");
    }));
    match function.await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!(%error, "the function cannot run");
            ExitCode::FAILURE
        }
    }
}

fn install() {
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
