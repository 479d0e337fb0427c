//! A whole run: finding each protocol's endpoint, and putting it through the checks.

use std::time::Duration;

use futures_util::future::join_all;
use indicatif::ProgressBar;
use reqwest::Method;
use tokio::time::{Instant, timeout};

use super::client::{Client, NoResponse};
use super::fault::{Fault, excerpt, printable};
use super::probe::Probe;
use super::report::{Finding, Outcome, Report, Section};
use super::{Protocol, Target};

pub struct Plan {
    pub target: Target,
    /// With none, whichever classic protocols the server speaks.
    pub protocols: Vec<Protocol>,
    /// Whether to ask the oracle about a fixed sample of boards, and to clear fewer minefields.
    pub quick: bool,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// For one request, up to the last byte of its reply.
    pub timeout: Duration,
    /// For the checks of one protocol.
    pub time: Duration,
    /// For the checks of one protocol.
    pub requests: usize,
}

impl Limits {
    /// Room for every oracle board, and for many times what any other protocol needs.
    pub const REQUESTS: usize = 25_000;
}

#[derive(Debug, thiserror::Error)]
pub enum CannotRun {
    #[error("cannot make an HTTP client: {0}")]
    Client(#[from] reqwest::Error),
    #[error("cannot reach {target}: {cause}")]
    Unreachable { target: String, cause: String },
    #[error(
        "found no protocol at {target}, which gives {gives}; name one with --protocol to see why"
    )]
    NoProtocol { target: String, gives: String },
}

/// Judges a server. Whatever that does, this ends within the plan's limits.
pub async fn run(plan: &Plan, progress: &ProgressBar) -> Result<Report, CannotRun> {
    let client = Client::new(&plan.target, plan.limits.timeout)?;
    let target = plan.target.to_string();
    let gives = match client.send(client.request(Method::GET, &target)).await {
        Err(NoResponse::Unreachable(cause)) => {
            return Err(CannotRun::Unreachable { target, cause: printable(&cause) });
        }
        Err(cause) => cause.to_string(),
        Ok(response) => match response.points_to {
            Some(location) => format!("a redirect to {}", excerpt(&location)),
            None => format!("status {}", response.status),
        },
    };

    let found = find_protocols(plan, &client, progress).await;
    if found.is_empty() {
        return Err(CannotRun::NoProtocol { target, gives: printable(&gives) });
    }

    progress.set_length(found.iter().map(|(protocol, _)| protocol.checks().len() as u64).sum());
    let mut protocols = Vec::new();
    for (protocol, probe) in found {
        protocols.push(run_suite(protocol, &probe, plan.limits, progress).await);
    }
    Ok(Report { url: target, quick: plan.quick, protocols })
}

async fn find_protocols(
    plan: &Plan,
    client: &Client,
    progress: &ProgressBar,
) -> Vec<(Protocol, Probe)> {
    let wanted = if plan.protocols.is_empty() { &Protocol::CLASSIC[..] } else { &plan.protocols };
    let searches = Protocol::ALL.into_iter().filter(|protocol| wanted.contains(protocol));
    let searches = searches.map(async |protocol| {
        let urls = plan.target.endpoints(protocol.suite().paths).into_iter();
        let probes: Vec<_> = urls
            .map(|url| Probe::new(url, plan.quick, plan.limits.requests, client, progress))
            .collect();
        // A protocol that was asked for is judged even if it cannot be recognised.
        let likeliest = probes.first().filter(|_| plan.protocols.contains(&protocol));
        Some((protocol, locate(protocol, &probes).await.or(likeliest)?.fork()))
    });
    let mut found: Vec<_> = join_all(searches).await.into_iter().flatten().collect();
    // Whoever gives one protocol's endpoint means that protocol, whatever else answers below it.
    let is_given = |(protocol, probe): &(Protocol, Probe)| {
        plan.target.as_endpoint(protocol.suite().paths) == Some(&probe.endpoint.url)
    };
    if plan.protocols.is_empty() && found.iter().any(is_given) {
        found.retain(is_given);
    }
    found
}

/// The first endpoint that speaks the protocol. One that redirects is a last resort, since
/// a redirect may turn a POST into a GET.
async fn locate(protocol: Protocol, probes: &[Probe]) -> Option<&Probe> {
    let mut indirect = None;
    for probe in probes {
        if (protocol.suite().recognise)(probe.clone()).await.is_ok() {
            if !probe.was_redirected() {
                return Some(probe);
            }
            indirect = indirect.or(Some(probe));
        }
    }
    indirect
}

/// Gives a finding for every check, run or not, so that totals can always be compared.
async fn run_suite(
    protocol: Protocol,
    probe: &Probe,
    limits: Limits,
    progress: &ProgressBar,
) -> Section {
    let started = Instant::now();
    let mut stopped: Option<String> = None;
    let mut checks = Vec::new();
    for check in protocol.checks() {
        progress.set_prefix(check.id);
        let check_started = Instant::now();
        let time_left = limits.time.saturating_sub(started.elapsed());
        let outcome = match &stopped {
            Some(reason) => Outcome::NotRun { reason: reason.clone() },
            None => match timeout(time_left, (check.run)(probe.fork())).await {
                Ok(Ok(())) => Outcome::Passed,
                Ok(Err(fault)) => {
                    if fault.unanswered && is_gone(protocol, probe).await {
                        stopped = Some(stopped_answering(check.id, probe));
                    }
                    Outcome::Failed(fault)
                }
                Err(_) => {
                    let reason = format!("the time limit of {:?} ran out", limits.time);
                    Outcome::NotRun { reason: stopped.insert(reason).clone() }
                }
            },
        };
        checks.push(Finding { check, outcome, time: check_started.elapsed() });
        progress.inc(1);
    }
    let endpoint = &probe.endpoint;
    Section {
        protocol,
        url: endpoint.url.clone(),
        requests: endpoint.requests_sent.get(),
        stopped,
        checks,
    }
}

/// Names the last request that was answered too, since a server may fall over just after a reply.
fn stopped_answering(check: &str, probe: &Probe) -> String {
    let last = probe.endpoint.last_answered.borrow();
    let last = last.as_ref().map(|asked| format!("; its last reply was to {}", printable(asked)));
    format!("the server stopped answering at {check}{}", last.unwrap_or_default())
}

/// A server that hangs on one kind of request should lose only the checks that send it.
async fn is_gone(protocol: Protocol, probe: &Probe) -> bool {
    matches!((protocol.suite().recognise)(probe.fork()).await, Err(Fault { unanswered: true, .. }))
}
