//! The SDK's errors, sorted by what can be done about them.

use std::error::Error;
use std::iter::successors;

use aws_sdk_dynamodb::error::{ProvideErrorMetadata, SdkError};
use aws_sdk_dynamodb::types::CancellationReason;

use crate::store::{Key, StoreError};

/// A request that did not succeed.
#[derive(Debug)]
pub(super) struct Failure {
    pub(super) kind: Kind,
    pub(super) cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// No verdict came back, so a write may have been made, or may be yet.
    InDoubt,
    Throttled,
    NoTable,
    Invalid,
    /// Anything else that DynamoDB turned down, such as for want of a permission.
    Denied,
}

impl<E: Error + ProvideErrorMetadata + 'static> From<SdkError<E>> for Failure {
    fn from(error: SdkError<E>) -> Self {
        let turned_down = error.raw_response().is_some_and(|raw| raw.status().is_client_error());
        let Some(code) = error.code() else {
            return Self { kind: Kind::InDoubt, cause: one_line(&error) };
        };
        let kind = match code {
            "ProvisionedThroughputExceededException"
            | "RequestLimitExceeded"
            | "ThrottlingException" => Kind::Throttled,
            "ResourceNotFoundException" => Kind::NoTable,
            "ValidationException" => Kind::Invalid,
            "TransactionInProgressException" => Kind::InDoubt,
            _ if turned_down => Kind::Denied,
            _ => Kind::InDoubt,
        };
        Self { kind, cause: format!("{code}: {}", error.message().unwrap_or("no message")) }
    }
}

impl From<Failure> for StoreError {
    fn from(Failure { kind, cause }: Failure) -> Self {
        match kind {
            Kind::Invalid => Self::Refused(cause),
            Kind::InDoubt | Kind::Throttled | Kind::NoTable | Kind::Denied => {
                Self::Unavailable(cause)
            }
        }
    }
}

/// Why one attempt at a transaction did not end in success.
pub(super) enum Setback {
    /// The item was not as expected.
    Stale(Key),
    /// Another transaction held the item.
    Contended(Key),
    Failed(Failure),
}

impl Setback {
    /// A transaction that was cancelled has one reason for each of its keys, in order.
    pub(super) fn new(
        failure: Failure,
        reasons: Option<Vec<CancellationReason>>,
        keys: &[Key],
    ) -> Self {
        let Some(reasons) = reasons else { return Self::Failed(failure) };
        let blamed = |code| {
            let mut reasons = reasons.iter().zip(keys);
            reasons.find(|(reason, _)| reason.code() == Some(code)).map(|(_, key)| key.clone())
        };
        let stale = blamed("ConditionalCheckFailed").map(Self::Stale);
        let contended = blamed("TransactionConflict").map(Self::Contended);
        let throttled = blamed("ThrottlingError").or(blamed("ProvisionedThroughputExceeded"));
        let kind = if throttled.is_some() { Kind::Throttled } else { Kind::Invalid };
        stale.or(contended).unwrap_or(Self::Failed(Failure { kind, ..failure }))
    }
}

/// An error with its causes. Alone, one of the SDK's says no more than "dispatch failure".
pub(super) fn one_line(error: &(dyn Error + 'static)) -> String {
    let causes: Vec<_> =
        successors(Some(error), |&error| error.source()).map(ToString::to_string).collect();
    causes.join(": ").split_whitespace().collect::<Vec<_>>().join(" ")
}
