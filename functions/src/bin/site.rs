//! The page, the oracle, the API's explorer, and the reply to an unknown route.

use std::process::ExitCode;

use gridhall_functions::serve_site;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    serve_site().await
}
