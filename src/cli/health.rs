//! `gridhall health`, for an image that has no other HTTP client.

use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;

use super::Failure;
use super::settings::{HostPort, Trimmed};

const TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Args)]
pub(super) struct Options {
    /// Where the server listens
    #[arg(long, env = "GRIDHALL_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:3000",
          value_parser = Trimmed(HostPort::from_str))]
    listen: HostPort,
}

pub(super) async fn run(Options { listen }: Options) -> Result<ExitCode, Failure> {
    let address = listen.to_string().replace("0.0.0.0:", "127.0.0.1:").replace("[::]:", "[::1]:");
    let asking = async {
        // It speaks no TLS, and an image may have no certificates to load.
        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(TIMEOUT);
        client.build()?.get(format!("http://{address}/readyz")).send().await?.error_for_status()
    };
    asking.await.map_err(Failure::to(format!("find a ready server at {address}")))?;
    Ok(ExitCode::SUCCESS)
}
