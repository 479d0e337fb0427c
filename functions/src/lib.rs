//! The Lambda host: what the binaries in `bin/` share. `template.yaml` deploys them.

mod event;
mod games;
mod gateway;
mod http;
mod logging;
mod settings;
mod socket;
mod upkeep;

use std::process::ExitCode;
use std::sync::Arc;

use aws_config::SdkConfig;
use axum::Router;
use gridhall::internal::api::{self, Api};
use gridhall::internal::service::sockets::Relay;
use gridhall::internal::service::{HostConfig, Service};
use gridhall::internal::store::dynamodb::{Claim, DynamoStore, load_config};
use gridhall::internal::time::SystemClock;
use lambda_http::Error;

use self::gateway::ApiGateway;

/// Serves a classic protocol over the table.
pub async fn serve(api: Api) -> ExitCode {
    logging::run(async {
        let (config, table) = (settings::config()?, settings::table()?);
        let service = service(
            &load_config().await?,
            &table,
            HostConfig { allowance: settings::allowance()?, ..HostConfig::default() },
        )
        .await;
        http::listen(api.mount(service, &config), None).await
    })
    .await
}

/// Serves the native API, and the OpenAPI document, which describes the scripts that are installed.
pub async fn serve_native() -> ExitCode {
    logging::run(async {
        let (config, (service, relay)) = (settings::config()?, native_service().await?);
        let apis =
            [api::v1::api(), api::admin::api(), api::admin::scripts_api(), api::readiness::api()];
        let mounted = apis.into_iter().map(|api| api.mount(service.clone(), &config));
        let routes = mounted.fold(api::document::mount(&service, &config), Router::merge);
        http::listen(routes, Some(Arc::new(relay))).await
    })
    .await
}

/// Serves everything that needs no table.
pub async fn serve_site() -> ExitCode {
    logging::run(async { http::listen(api::site::mount(&settings::config()?), None).await }).await
}

/// Answers the WebSocket's messages.
pub async fn serve_sockets() -> ExitCode {
    logging::run(async {
        let (service, relay) = native_service().await?;
        socket::listen(&service, &relay).await
    })
    .await
}

/// Does what is due, for each event. What one run has no time for is left to the next.
pub async fn keep_up() -> ExitCode {
    logging::run(async {
        let (expire_after, receiver) = (settings::expire_after()?, settings::webhook()?);
        let (service, relay) = native_service().await?;
        upkeep::listen(&service, &relay, receiver, expire_after).await
    })
    .await
}

/// A service that can change native games, and so has to tell sockets and the webhook of it.
async fn native_service() -> Result<(Service, Relay), Error> {
    let (table, host) = (settings::table()?, settings::host()?);
    let socket_url = settings::socket_url()?.ok_or("GRIDHALL_SOCKET_URL is not set")?;
    let aws = load_config().await?;
    let gateway = Arc::new(ApiGateway::new((&aws).into(), &socket_url));
    let host = HostConfig { gateway: Some(gateway.clone()), ..host };
    let service = service(&aws, &table, host).await;
    let relay = api::socket::gateway::relay(&service, gateway);
    Ok((service, relay))
}

async fn service(aws: &SdkConfig, table: &str, host: HostConfig) -> Service {
    let clock = Arc::new(SystemClock);
    let store = DynamoStore::new(aws, table, Claim::Outright, clock.clone());
    // This also pays for the TLS handshake before the first request. A function that gave up here
    // would leave its clients a bare 500; one that goes on answers 503 until the table opens.
    if let Err(error) = store.open().await {
        tracing::error!(table, %error, "cannot open the store yet");
    }
    Service::new(Arc::new(store), clock, games::games(), host)
}
