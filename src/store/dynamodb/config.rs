//! Finding AWS, and how long to wait for it.

use std::time::Duration;

use aws_config::timeout::TimeoutConfig;
use aws_config::{BehaviorVersion, SdkConfig};
use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::config::{Builder, ProvideCredentials};

use super::failure::one_line;

const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(3);
/// How long an operation is retried. A function must answer 503 long before its own 29 s are up,
/// and DynamoDB recovers a stalled transaction only for a retry that comes 5 s after it.
pub(super) const PATIENCE: Duration = Duration::from_secs(6);

/// What the SDK's standard configuration lacks.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("no AWS region is set; set AWS_REGION, or `region` in the AWS profile")]
    NoRegion,
    #[error("no AWS credentials were found; set AWS_PROFILE, or sign in with the AWS CLI ({0})")]
    NoCredentials(String),
}

/// Reads the SDK's standard configuration: the environment, the profile, then the host's role.
pub async fn load_config() -> Result<SdkConfig, ConfigError> {
    let config = aws_config::load_defaults(BehaviorVersion::latest()).await;
    config.region().ok_or(ConfigError::NoRegion)?;
    // Asked for here, because within a request a long search would look like a timeout.
    if let Some(provider) = config.credentials_provider()
        && let Err(error) = provider.provide_credentials().await
    {
        return Err(ConfigError::NoCredentials(one_line(&error)));
    }
    Ok(config)
}

pub(super) fn client(config: &SdkConfig) -> Client {
    let timeouts = TimeoutConfig::builder()
        .operation_attempt_timeout(ATTEMPT_TIMEOUT)
        .operation_timeout(PATIENCE);
    Client::from_conf(Builder::from(config).timeout_config(timeouts.build()).build())
}
