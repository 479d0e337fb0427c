//! The work that no request waits for, run on a schedule.

use gridhall_functions::{Error, keep_up};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    keep_up().await
}
