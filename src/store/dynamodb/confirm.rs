//! Confirming reads with `TransactGetItems`, the only read that never sees half of a commit.

use aws_sdk_dynamodb::operation::transact_get_items::TransactGetItemsError;
use aws_sdk_dynamodb::types::{Get, TransactGetItem};

use super::failure::Failure;
use super::{Table, row};
use crate::store::{Expect, Key, StoreError};

impl Table {
    pub(super) async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        let mut request = self.client.transact_get_items();
        for (key, _) in reads {
            let get = Get::builder().table_name(&self.name).set_key(Some(row::of_key(key)));
            let get = get.build().map_err(|error| StoreError::Refused(error.to_string()))?;
            request = request.transact_items(TransactGetItem::builder().get(get).build());
        }
        let found = request.send().await.map_err(|error| match error.as_service_error() {
            // There is one reason for each read, in order.
            Some(TransactGetItemsError::TransactionCanceledException(cancelled)) => {
                let mut reasons = cancelled.cancellation_reasons().iter().zip(reads);
                match reasons.find(|(reason, _)| reason.code() == Some("TransactionConflict")) {
                    Some((_, (key, _))) => StoreError::Conflict(key.clone()),
                    None => Failure::from(error).into(),
                }
            }
            _ => Failure::from(error).into(),
        })?;
        for ((key, expected), response) in reads.iter().zip(found.responses.unwrap_or_default()) {
            let item = response.item.map(row::into_item).transpose()?;
            let version = item.filter(|item| self.is_live(item)).map(|item| item.version);
            if Expect::from(version) != *expected {
                return Err(StoreError::Conflict(key.clone()));
            }
        }
        Ok(())
    }
}
