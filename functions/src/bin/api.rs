//! The native API, its OpenAPI document, and the readiness probe.

use std::process::ExitCode;

use gridhall_functions::serve_native;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    serve_native().await
}
