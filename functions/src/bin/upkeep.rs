//! The work that no request waits for, run on a schedule.

use std::process::ExitCode;

use gridhall_functions::keep_up;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    keep_up().await
}
