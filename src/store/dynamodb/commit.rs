//! A commit as one transaction, sent until its fate is known.
//!
//! Even a lone put is a transaction, at twice the price. Sent again after a lost reply, a plain
//! conditional put fails against its own success, and once a second writer has followed it nothing
//! tells that from a lost race. A transaction sent again with the same token just succeeds.

use aws_sdk_dynamodb::config::Builder;
use aws_sdk_dynamodb::config::retry::RetryConfig;
use aws_sdk_dynamodb::error::BuildError;
use aws_sdk_dynamodb::operation::transact_write_items::TransactWriteItemsError;
use aws_sdk_dynamodb::types::{ConditionCheck, Delete, Put, TransactWriteItem};

use super::Table;
use super::backoff::Backoff;
use super::failure::{Failure, Kind, Setback};
use super::row::{self, Row};
use crate::store::{Commit, Expect, Item, StoreError, Version, Write};

impl Table {
    pub(super) async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        let keys: Vec<_> = commit.writes().iter().map(|write| write.key().clone()).collect();
        let actions = (commit.into_writes().into_iter().map(|write| self.action(write)))
            .collect::<Result<_, _>>()
            .map_err(|error| StoreError::Refused(error.to_string()))?;
        let request = (self.client.transact_write_items().set_transact_items(Some(actions)))
            .client_request_token(hex::encode(rand::random::<[u8; 16]>()));

        let mut backoff = Backoff::start();
        // `Conflict` makes the caller apply its change again, so it may be said only while it is
        // certain that no attempt was made or still can be.
        let mut in_doubt = false;
        loop {
            // The SDK's own retries would hide an attempt that went unanswered.
            let once = Builder::new().retry_config(RetryConfig::disabled());
            let Err(error) = request.clone().customize().config_override(once).send().await else {
                return Ok(());
            };
            let reasons = match error.as_service_error() {
                Some(TransactWriteItemsError::TransactionCanceledException(cancelled)) => {
                    Some(cancelled.cancellation_reasons().to_vec())
                }
                _ => None,
            };
            let cause = match Setback::new(error.into(), reasons, &keys) {
                Setback::Stale(key) | Setback::Contended(key) if !in_doubt => {
                    return Err(StoreError::Conflict(key));
                }
                Setback::Stale(_) => {
                    let cause = "a commit went unanswered, and its items have changed since";
                    return Err(StoreError::Unavailable(cause.into()));
                }
                Setback::Contended(_) => "a commit went unanswered, and its items are busy".into(),
                Setback::Failed(Failure { kind: Kind::Throttled, cause }) => cause,
                Setback::Failed(Failure { kind: Kind::InDoubt, cause }) => {
                    in_doubt = true;
                    cause
                }
                Setback::Failed(failure) => return Err(failure.into()),
            };
            backoff.wait(cause).await?;
        }
    }

    fn action(&self, write: Write) -> Result<TransactWriteItem, BuildError> {
        let (condition, values) = write.expect().map(|expect| self.condition(expect)).unzip();
        let action = TransactWriteItem::builder();
        let action = match write {
            Write::Put { key, value, expires, .. } => {
                let item = Item { key, version: Version::fresh(), value, expires };
                let put = (Put::builder().table_name(&self.name))
                    .set_item(Some(row::of_item(item)))
                    .set_condition_expression(condition)
                    .set_expression_attribute_values(values);
                action.put(put.build()?)
            }
            Write::Delete { key, .. } => {
                let delete = (Delete::builder().table_name(&self.name))
                    .set_key(Some(row::of_key(&key)))
                    .set_condition_expression(condition)
                    .set_expression_attribute_values(values);
                action.delete(delete.build()?)
            }
            Write::Check { key, .. } => {
                let check = (ConditionCheck::builder().table_name(&self.name))
                    .set_key(Some(row::of_key(&key)))
                    .set_condition_expression(condition)
                    .set_expression_attribute_values(values);
                action.condition_check(check.build()?)
            }
        };
        Ok(action.build())
    }

    /// An expression and its values. An expired item counts as absent.
    fn condition(&self, expect: Expect) -> (String, Row) {
        let now = (":now".into(), row::number(self.clock.now().unix_seconds()));
        match expect {
            Expect::Absent => ("attribute_not_exists(pk) OR expires <= :now".into(), [now].into()),
            Expect::Version(version) => (
                "version = :version AND (attribute_not_exists(expires) OR expires > :now)".into(),
                [now, (":version".into(), row::number(version.0))].into(),
            ),
        }
    }
}
