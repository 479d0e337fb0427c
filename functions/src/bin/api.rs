//! The native API, and the readiness probe.

use gridhall::internal::api;
use gridhall_functions::{Error, serve};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    serve([api::v1::api(), api::readiness::api()]).await
}
