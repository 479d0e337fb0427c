//! What a server does in the background: its heartbeat, and upkeep.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::service::{Service, upkeep, uptime};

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
pub(super) async fn keep_up(service: &Service, expire_after: Option<Duration>) {
    let upkeep = async {
        loop {
            if let Err(error) = upkeep::run(service, expire_after).await {
                tracing::warn!(%error, "upkeep failed, and will be tried again");
            }
            sleep(UPKEEP_INTERVAL).await;
        }
    };
    tokio::join!(upkeep, beat(service));
}

async fn beat(service: &Service) {
    let mut was_beating = true;
    loop {
        sleep(HEARTBEAT_INTERVAL).await;
        let beaten = uptime::beat(service, HEARTBEAT_GRACE).await;
        if let (Err(error), true) = (&beaten, was_beating) {
            tracing::warn!(%error, "the store takes no writes, so players' clocks stand still");
        }
        was_beating = beaten.is_ok();
    }
}
