//! `gridhall play`.

use std::process::ExitCode;

use super::Failure;

#[derive(clap::Args)]
pub(super) struct Options {}

pub(super) fn run(_: Options) -> Result<ExitCode, Failure> {
    Err(Failure("this command is not built yet".into()))
}
