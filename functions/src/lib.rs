//! The Lambda host: what the binaries in `bin/` share. `template.yaml` deploys them.

mod event;
mod games;
mod http;
mod logging;
mod settings;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::Router;
use gridhall::internal::api::{self, Api, HttpConfig};
use gridhall::internal::service::{Service, upkeep, uptime};
use gridhall::internal::store::dynamodb::{Claim, DynamoStore, load_config};
use gridhall::internal::time::SystemClock;
use lambda_http::{Error, LambdaEvent, lambda_runtime, service_fn};
use serde_json::Value;

/// How long before the function's timeout a run of upkeep stops.
const UPKEEP_MARGIN: Duration = Duration::from_secs(5);

/// The schedule fires once a minute, and may be a minute late. A longer silence is an outage.
const HEARTBEAT_GRACE: Duration = Duration::from_secs(150);

/// Serves these APIs over the table.
pub async fn serve(apis: impl IntoIterator<Item = Api>) -> ExitCode {
    serve_beside(apis, |_, _| Router::new()).await
}

/// Serves the native API, and the OpenAPI document, which describes the scripts that are installed.
pub async fn serve_native() -> ExitCode {
    let apis = [api::v1::api(), api::admin::api(), api::readiness::api()];
    serve_beside(apis, api::document::mount).await
}

async fn serve_beside(
    apis: impl IntoIterator<Item = Api>,
    others: fn(&Service, &HttpConfig) -> Router,
) -> ExitCode {
    logging::run(async {
        let (config, service) = (settings::config()?, service().await?);
        let mounted = apis.into_iter().map(|api| api.mount(service.clone(), &config));
        http::listen(mounted.fold(others(&service, &config), Router::merge)).await
    })
    .await
}

/// Serves everything that needs no table.
pub async fn serve_site() -> ExitCode {
    logging::run(async { http::listen(api::site::mount(&settings::config()?)).await }).await
}

/// Writes the heartbeat and runs upkeep, for each event. What one run has no time for is left to the next.
pub async fn keep_up() -> ExitCode {
    logging::run(upkeep_on_each_event()).await
}

async fn upkeep_on_each_event() -> Result<(), Error> {
    let (expire_after, service) = (settings::expire_after()?, &service().await?);
    lambda_runtime::run(service_fn(|event: LambdaEvent<Value>| async move {
        let left = event.context.deadline().duration_since(SystemTime::now())?;
        let run = async {
            uptime::beat(service, HEARTBEAT_GRACE).await?;
            upkeep::run(service, expire_after).await
        };
        match tokio::time::timeout(left.saturating_sub(UPKEEP_MARGIN), run).await {
            Ok(finished) => finished?,
            Err(_) => tracing::info!("upkeep ran out of time, and will go on at its next run"),
        }
        Ok::<_, Error>(())
    }))
    .await
}

async fn service() -> Result<Service, Error> {
    let (table, clock) = (settings::table()?, Arc::new(SystemClock));
    let store = DynamoStore::new(&load_config().await?, &table, Claim::Outright, clock.clone());
    // This also pays for the TLS handshake before the first request. A function that gave up here
    // would leave its clients a bare 500; one that goes on answers 503 until the table opens.
    if let Err(error) = store.open().await {
        tracing::error!(table, %error, "cannot open the store yet");
    }
    Ok(Service::new(Arc::new(store), clock, games::games()))
}
