//! What a server does in the background: its heartbeat, deadlines, tournaments, webhooks and upkeep.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::{sleep, timeout};

use crate::service::webhooks::{self, Receiver};
use crate::service::{Result, Service, matches, tournaments, upkeep, uptime};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// A longer silence is an outage.
const HEARTBEAT_GRACE: Duration = Duration::from_secs(3);
const UPKEEP_INTERVAL: Duration = Duration::from_secs(10 * 60);
/// How long a start waits for an older store's migration. The rest of it is done while serving.
const MIGRATION_WAIT: Duration = Duration::from_secs(2);

/// What comes before the first request. A failure is met again, and logged, by [`keep_up`].
pub(super) async fn start(service: &Service) {
    let _ = timeout(MIGRATION_WAIT, upkeep::migrate(service)).await;
    let _ = uptime::first_beat(service, HEARTBEAT_GRACE).await;
}

/// Never ends.
pub(super) async fn keep_up(
    service: &Service,
    expire_after: Option<Duration>,
    receiver: Option<Arc<dyn Receiver>>,
) {
    let (beat, sweep) = (|| uptime::beat(service, HEARTBEAT_GRACE), service.sweep_interval());
    let webhooks = receiver.map(|receiver| {
        repeat(sweep, "webhooks are held up", move || webhooks::deliver(service, receiver.clone()))
    });
    tokio::join!(
        repeat(
            HEARTBEAT_INTERVAL,
            "the store takes no writes, so players' clocks stand still",
            beat
        ),
        repeat(sweep, "deadlines are held up", || matches::sweep(service)),
        repeat(sweep, "tournaments are held up", || tournaments::sweep(service)),
        OptionFuture::from(webhooks),
        repeat(UPKEEP_INTERVAL, "upkeep failed, and will be tried again", || {
            upkeep::run(service, expire_after)
        }),
    );
}

/// Logs only the first of a run of failures.
async fn repeat<Work: Future<Output = Result<()>>>(
    pause: Duration,
    warning: &str,
    work: impl Fn() -> Work,
) {
    let mut was_failing = false;
    loop {
        let result = work().await;
        if let (Err(error), false) = (&result, was_failing) {
            tracing::warn!(%error, "{warning}");
        }
        was_failing = result.is_err();
        sleep(pause).await;
    }
}
