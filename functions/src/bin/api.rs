//! The native API, and the readiness probe.

use std::process::ExitCode;

use gridhall::internal::api;
use gridhall_functions::serve;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    serve([api::v1::api(), api::readiness::api()]).await
}
