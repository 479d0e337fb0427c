//! `gridhall serve`.

use std::io::Write;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use tokio::net::TcpListener;

use super::location::Location;
use super::shutdown::Shutdown;
use super::{Failure, http, logging};
use crate::api::{self, Edge, Origin, Origins, Protocol};
use crate::service::Service;
use crate::time::SystemClock;

#[derive(Args)]
pub(super) struct Options {
    /// Where to serve HTTP; 0.0.0.0:3000 opens it to the network
    #[arg(
        long,
        env = "GRIDHALL_LISTEN",
        value_name = "HOST:PORT",
        default_value = "127.0.0.1:3000"
    )]
    listen: String,

    /// A SQLite file, made if it is missing, or dynamodb://TABLE
    #[arg(long, env = "GRIDHALL_STORE", default_value = "gridhall.db")]
    store: Location,

    /// Switch off classic protocols: noughts, oracle, deathmatch
    #[arg(long, env = "GRIDHALL_DISABLE", value_name = "PROTOCOL", value_delimiter = ',')]
    disable: Vec<Protocol>,

    /// Let this site's pages call a server that listens on loopback
    #[arg(long, env = "GRIDHALL_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,

    #[command(flatten)]
    logging: logging::Options,
}

pub(super) async fn run(options: Options) -> Result<ExitCode, Failure> {
    options.logging.install();
    // The port comes first, so that a start that fails leaves no new file behind.
    let (listener, address) = listen(&options.listen).await?;
    let service = Service::new(options.store.open().await?, Arc::new(SystemClock));
    let edge = Edge {
        disabled: options.disable,
        origins: if address.ip().is_loopback() {
            Origins::LocalAnd(options.allow_origin)
        } else {
            Origins::Any
        },
    };
    let app = api::app(&service, &edge);
    let shutdown = Shutdown::on_signal().map_err(Failure::to("watch for signals"))?;
    // A closed standard output is no reason not to serve.
    let _ =
        writeln!(std::io::stdout(), "gridhall is at http://{address}/ (store: {})", options.store);
    http::serve(listener, app, shutdown).await;
    Ok(ExitCode::SUCCESS)
}

async fn listen(address: &str) -> Result<(TcpListener, SocketAddr), Failure> {
    let bound = TcpListener::bind(address)
        .await
        .and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (local, listener) = bound.map_err(Failure::to(format!("listen on {address}")))?;
    Ok((listener, local))
}
