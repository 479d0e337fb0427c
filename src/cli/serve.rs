//! `gridhall serve`.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};
use futures_util::future::OptionFuture;
use ipnet::IpNet;

use super::games::Folder;
use super::listener::{Listener, MAX_REFUSING};
use super::location::Location;
use super::settings::{HostPort, Optional, OrNone, Trimmed, days, network};
use super::{Failure, backups, http, logging, metrics, referee, shutdown, upkeep};
use crate::api::{
    self, AdminToken, HttpConfig, LONGEST_WAIT, Origin, Origins, Protocol, SignUp, Webhook,
};
use crate::rules::Games;
use crate::service::webhooks::Receiver;
use crate::service::{Allowance, Feed, HostConfig, Service};
use crate::time::{DAY, SystemClock};

/// Longer than any request may take, so that only a client that has stopped reading is cut off.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(30);
/// File descriptors that HTTP connections must leave to the store and the other listeners.
const RESERVED_DESCRIPTORS: usize =
    64 + referee::MAX_CONNECTIONS + metrics::MAX_CONNECTIONS + 3 * MAX_REFUSING;

#[derive(Args)]
#[command(
    after_help = "With GRIDHALL_ADMIN_TOKEN set, the admin routes and the page's admin screen work."
)]
pub(super) struct Options {
    /// Where to serve HTTP; 0.0.0.0:3000 opens it to the network
    #[arg(long, env = "GRIDHALL_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:3000",
          value_parser = Trimmed(HostPort::from_str))]
    listen: HostPort,

    /// Where to serve the referee protocol over TCP
    #[arg(long, env = "GRIDHALL_REFEREE_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:8124",
          value_parser = Trimmed(HostPort::from_str))]
    referee_listen: HostPort,

    /// Where to serve Prometheus metrics, at /metrics
    #[arg(long, env = "GRIDHALL_METRICS_LISTEN", value_name = "HOST:PORT", default_value = "nowhere",
          value_parser = Trimmed(OrNone(HostPort::from_str)))]
    metrics_listen: Optional<HostPort>,

    /// A SQLite file, made if it is missing, or dynamodb://TABLE
    #[arg(long, env = "GRIDHALL_STORE", default_value = "gridhall.db",
          value_parser = Trimmed(Location::from_str))]
    store: Location,

    /// Serve each .js file in this folder as a game, and take up changes to them
    #[arg(long, env = "GRIDHALL_GAMES", value_name = "DIR", default_value = "none",
          value_parser = Trimmed(OrNone(PathBuf::from_str)))]
    games: Optional<PathBuf>,

    /// Switch off classic protocols: noughts, oracle, deathmatch, minesweeper, referee
    #[arg(long, env = "GRIDHALL_DISABLE", value_name = "PROTOCOL", value_delimiter = ',',
          value_parser = Trimmed(OrNone(Protocol::from_str)))]
    disable: Vec<Optional<Protocol>>,

    /// Let this site's pages call a server that listens on loopback, and answer to its host name
    #[arg(long, env = "GRIDHALL_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',',
          value_parser = Trimmed(OrNone(Origin::from_str)))]
    allow_origin: Vec<Optional<Origin>>,

    /// Check origins and host names as on loopback, wherever it listens. A container needs this
    #[arg(long, env = "GRIDHALL_PRIVATE", value_parser = Trimmed(BoolishValueParser::new()))]
    private: bool,

    /// Believe the X-Forwarded-For of a reverse proxy at this address, or in this range
    #[arg(long, env = "GRIDHALL_TRUSTED_PROXY", value_name = "IP", value_delimiter = ',',
          value_parser = Trimmed(OrNone(network)))]
    trusted_proxy: Vec<Optional<IpNet>>,

    /// Who may make an account: anyone if open, and only the admin routes if closed
    #[arg(long, env = "GRIDHALL_SIGN_UP", value_name = "open|closed", default_value = "open",
          value_parser = Trimmed(SignUp::from_str))]
    sign_up: SignUp,

    /// What one address may add to the store at once, or unlimited. It may add ten times that in a day
    #[arg(long, env = "GRIDHALL_ALLOWANCE", value_name = "MB", default_value = "100",
          value_parser = Trimmed(Allowance::from_str))]
    allowance: Allowance,

    /// Lowers the longest that a request may wait for a game to change
    #[arg(long, env = "GRIDHALL_MAX_WAIT", value_name = "SECONDS", default_value_t = LONGEST_WAIT.as_secs(),
          value_parser = Trimmed(value_parser!(u64).range(1..=LONGEST_WAIT.as_secs())))]
    max_wait: u64,

    /// The most HTTP connections and WebSockets at once; any more get 503
    #[arg(long, env = "GRIDHALL_MAX_CONNECTIONS", value_name = "COUNT", default_value_t = 16_000,
          value_parser = Trimmed(value_parser!(u32).range(1..=1_000_000)))]
    max_connections: u32,

    /// Remove classic games, referee records and guests that are idle for this long
    #[arg(long, env = "GRIDHALL_EXPIRE_IDLE_DAYS", value_name = "DAYS", default_value = "never",
          value_parser = Trimmed(OrNone(days)))]
    expire_idle_days: Optional<u32>,

    /// Post an event to this address when a turn begins, a player is invited or a game ends
    #[arg(long, env = "GRIDHALL_WEBHOOK_URL", value_name = "URL", default_value = "nowhere",
          hide_env_values = true, value_parser = Trimmed(OrNone(String::from_str)))]
    webhook_url: Optional<String>,

    /// Sign those events with this: whsec_ and base64. The variable keeps it off the command line
    #[arg(long, env = "GRIDHALL_WEBHOOK_SECRET", value_name = "SECRET", default_value = "none",
          hide_env_values = true, value_parser = Trimmed(OrNone(String::from_str)))]
    webhook_secret: Optional<String>,

    #[command(flatten)]
    backups: backups::Options,

    #[command(flatten)]
    logging: logging::Options,
}

pub(super) async fn run(options: Options, games: Games) -> Result<ExitCode, Failure> {
    options.logging.install();
    // The ports come first, so that a start that fails leaves no new file behind.
    let listener = Listener::bind(&options.listen, "--listen").await?;
    let config = options.config(listener.address)?;
    let receiver = options.webhook()?;
    let mut folder = options.games.0.clone().map(Folder::open).transpose()?;
    let backups = options.backups.prepare(&options.store)?;
    let mut referee_listener = None;
    if config.serves(Protocol::Referee) {
        referee_listener = Some(Listener::bind(&options.referee_listen, "--referee-listen").await?);
    }
    let mut metrics_listener = None;
    if let Some(address) = &options.metrics_listen.0 {
        let listener = Listener::bind(address, "--metrics-listen").await?;
        let report = metrics::install().map_err(Failure::to("record metrics"))?;
        let report = api::guard_hosts(report, &options.origins(address, listener.address));
        metrics_listener = Some((listener, report));
    }
    let host = HostConfig {
        has_webhooks: receiver.is_some(),
        allowance: options.allowance,
        ..HostConfig::default()
    };
    let service = Service::new(options.store.open().await?, Arc::new(SystemClock), games, host);
    let mut feed = Feed::open(&service);
    upkeep::start(&service).await;
    let mut served = Vec::new();
    if let Some(folder) = &mut folder {
        served = folder.install(&service).await.map_err(Failure::to("install the scripts"))?;
    }
    let app = api::app(&service, &config);
    let max_connections = room_for_connections(options.max_connections as usize)?;
    let shutdown = shutdown::on_signal().map_err(Failure::to("watch for signals"))?;

    let mut banner = format!(
        "gridhall is at http://{}/ with the store {}\n",
        browsable(listener.address),
        options.store
    );
    if let Some(listener) = &referee_listener {
        banner += &format!("the referee is at tcp://{}\n", listener.address);
    }
    if let Some((listener, _)) = &metrics_listener {
        banner += &format!("the metrics are at http://{}/metrics\n", browsable(listener.address));
    }
    banner.extend(served);
    // A closed standard output is no reason not to serve.
    let _ = std::io::stdout().write_all(banner.as_bytes());

    if let Some(folder) = folder {
        tokio::spawn(folder.watch(service.clone()));
    }
    let backups = backups.map(|backups| backups.run(shutdown.clone()));
    let http = http::serve(listener, max_connections, app, shutdown.clone());
    let referee = referee_listener
        .map(|listener| referee::serve(listener, service.clone(), shutdown.clone()));
    let metrics = metrics_listener.map(|(listener, report)| {
        http::serve(listener, metrics::MAX_CONNECTIONS, report, shutdown.clone())
    });
    let listeners = async {
        tokio::join!(
            http,
            OptionFuture::from(referee),
            OptionFuture::from(metrics),
            OptionFuture::from(backups)
        )
    };
    let expire_after = options.expire_idle_days.0.map(|days| DAY * days);
    let drain_deadline = async {
        tokio::select! {
            () = shutdown.cancelled() => service.stop_waiting(),
            () = upkeep::keep_up(&service, expire_after, receiver) => {}
        }
        tokio::time::sleep(DRAIN_TIMEOUT).await;
    };
    tokio::select! {
        _ = listeners => {}
        Some(()) = OptionFuture::from(feed.as_mut().map(Feed::run)) => {}
        () = drain_deadline => tracing::warn!("stopping with connections still open"),
    }
    if let Some(Err(error)) = OptionFuture::from(feed.map(Feed::flush)).await {
        tracing::warn!(%error, "other instances were not told of the last changes");
    }
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn config(&self, address: SocketAddr) -> Result<HttpConfig, Failure> {
        Ok(HttpConfig {
            disabled: Optional::values(&self.disable).collect(),
            origins: self.origins(&self.listen, address),
            trusted_proxies: Optional::values(&self.trusted_proxy).collect(),
            sign_up: self.sign_up,
            longest_wait: Duration::from_secs(self.max_wait),
            admin_token: AdminToken::from_env().map_err(Failure)?,
            socket_url: None,
        })
    }

    fn webhook(&self) -> Result<Option<Arc<dyn Receiver>>, Failure> {
        match (&self.webhook_url.0, &self.webhook_secret.0) {
            (Some(url), Some(secret)) => {
                let webhook = Webhook::new(url, secret, Arc::new(SystemClock));
                Ok(Some(Arc::new(webhook.map_err(Failure)?)))
            }
            (None, None) => Ok(None),
            _ => Err(Failure("give both --webhook-url and --webhook-secret, or neither".into())),
        }
    }

    /// Who may call a listener that was asked for as `given`, and is bound to `address`.
    fn origins(&self, given: &HostPort, address: SocketAddr) -> Origins {
        if !self.private && !address.ip().to_canonical().is_loopback() {
            return Origins::Any;
        }
        // A machine's own name may stand for loopback, and whoever listens on it means to use it.
        let own = format!("http://{given}").parse().ok();
        Origins::LocalAnd(Optional::values(&self.allow_origin).chain(own).collect())
    }
}

/// Browsers refuse to open 0.0.0.0.
fn browsable(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        (Ipv4Addr::LOCALHOST, address.port()).into()
    } else {
        address
    }
}

/// Raises the limit on open files, often 1,024, and gives as many connections as then fit.
fn room_for_connections(wanted: usize) -> Result<usize, Failure> {
    let needed = wanted + RESERVED_DESCRIPTORS;
    let allowed = rlimit::increase_nofile_limit(needed as u64)
        .map_err(Failure::to("raise the limit on open files"))?;
    let allowed = usize::try_from(allowed).unwrap_or(needed);
    let room = wanted.min(allowed.saturating_sub(RESERVED_DESCRIPTORS).max(allowed / 2));
    if room < wanted {
        tracing::warn!(connections = room, "the limit on open files is below --max-connections");
    }
    Ok(room)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::Arguments;
    use super::*;

    /// Tests bind only loopback, so this cannot go through a running server.
    #[test]
    fn on_every_address_only_a_private_server_checks_origins() {
        for (more, is_checked) in [(None, false), (Some("--private"), true)] {
            let given = ["gridhall", "--listen=0.0.0.0:3000"].into_iter().chain(more);
            let options = Arguments::parse_from(given).serve;
            let origins = options.origins(&options.listen, ([0, 0, 0, 0], 3000).into());
            assert_eq!(matches!(origins, Origins::LocalAnd(_)), is_checked);
        }
    }
}
