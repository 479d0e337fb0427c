//! Answers the schedule's events with the work that no request waits for.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use futures_util::future::OptionFuture;
use gridhall::internal::service::sockets::Relay;
use gridhall::internal::service::webhooks::{self, Receiver};
use gridhall::internal::service::{self, Service, matches, tournaments, upkeep, uptime};
use lambda_http::{Error, LambdaEvent, lambda_runtime, service_fn};
use serde_json::Value;

/// How long before the function's timeout a run stops.
const MARGIN: Duration = Duration::from_secs(5);
const PROMPT_SWEEP: Duration = Duration::from_secs(1);

/// The schedule fires once a minute, and may be a minute late. A longer silence is an outage.
const HEARTBEAT_GRACE: Duration = Duration::from_secs(150);

pub(crate) async fn listen(
    service: &Service,
    relay: &Relay,
    receiver: Option<Arc<dyn Receiver>>,
    expire_after: Option<Duration>,
) -> Result<(), Error> {
    let receiver = &receiver;
    lambda_runtime::run(service_fn(|event: LambdaEvent<Value>| async move {
        let left = event.context.deadline().duration_since(SystemTime::now())?;
        let run = run(service, receiver.clone(), expire_after);
        match relay.during(tokio::time::timeout(left.saturating_sub(MARGIN), run)).await {
            Ok(finished) => finished?,
            Err(_) => tracing::info!("upkeep ran out of time, and will go on at its next run"),
        }
        Ok::<_, Error>(())
    }))
    .await
}

async fn run(
    service: &Service,
    receiver: Option<Arc<dyn Receiver>>,
    expire_after: Option<Duration>,
) -> service::Result<()> {
    // With no heartbeat, the time that a copy takes is given back to the clocks.
    if service.is_being_filled().await? {
        return Ok(());
    }
    uptime::beat(service, HEARTBEAT_GRACE).await?;
    let (games, upkeep) =
        tokio::join!(sweep(service, receiver), upkeep::run(service, expire_after));
    games.and(upkeep)
}

/// While a fast tournament runs, its players cannot wait a minute for each game, so this goes on.
async fn sweep(service: &Service, receiver: Option<Arc<dyn Receiver>>) -> service::Result<()> {
    let sweep_games = async || matches::sweep(service).await.and(tournaments::sweep(service).await);
    // The games come first, so that this run also sends the events of those that it ends.
    let swept = sweep_games().await;
    let delivering = OptionFuture::from(receiver.map(|to| webhooks::deliver(service, to)));
    let sweeping = async {
        while tournaments::needs_prompt_sweeps(service).await? {
            tokio::time::sleep(PROMPT_SWEEP).await;
            sweep_games().await?;
        }
        swept
    };
    let (delivered, swept) = tokio::join!(delivering, sweeping);
    delivered.unwrap_or(Ok(())).and(swept)
}
