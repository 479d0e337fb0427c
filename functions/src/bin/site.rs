//! The page, the oracle, the API's documentation, and the reply to an unknown route.

use gridhall_functions::{Error, serve_site};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    serve_site().await
}
