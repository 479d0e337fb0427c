//! The referee protocol, one message a request.

use gridhall::internal::api;
use gridhall_functions::{Error, serve};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    serve([api::classic::referee::api()]).await
}
