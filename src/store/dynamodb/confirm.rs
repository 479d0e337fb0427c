//! Confirming reads with `TransactGetItems`, the only read that never sees half of a commit.

use std::collections::{BTreeSet, HashMap};

use aws_sdk_dynamodb::operation::transact_get_items::TransactGetItemsError;
use aws_sdk_dynamodb::types::{Get, TransactGetItem};

use super::backoff::Backoff;
use super::failure::{Failure, Kind, Setback};
use super::row::Row;
use super::{Table, row};
use crate::store::{Expect, Key, MAX_COMMIT_BYTES, MAX_ITEM_BYTES, StoreError};

/// As many as fit a transaction's 4 MB, however large they are.
const ITEMS_AT_ONCE: usize = MAX_COMMIT_BYTES / MAX_ITEM_BYTES;

impl Table {
    /// Many reads take several transactions. That is enough: each finds no commit half made, and
    /// versions do not repeat, so items that are all unchanged were all current when this began.
    pub(super) async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        for reads in reads.chunks(ITEMS_AT_ONCE) {
            // DynamoDB refuses a transaction that names an item twice.
            let keys =
                Vec::from_iter(BTreeSet::from_iter(reads.iter().map(|(key, _)| key.clone())));
            let items = self.page(Some(self.rows_at_once(&keys).await?), None)?.items;
            let versions: HashMap<_, _> =
                items.iter().map(|item| (&item.key, item.version)).collect();
            for (key, expected) in reads {
                if Expect::from(versions.get(key).copied()) != *expected {
                    return Err(StoreError::Conflict(key.clone()));
                }
            }
        }
        Ok(())
    }

    /// The rows that exist.
    async fn rows_at_once(&self, keys: &[Key]) -> Result<Vec<Row>, StoreError> {
        let mut request = self.client.transact_get_items();
        for key in keys {
            key.check()?;
            let get = Get::builder().table_name(&self.name).set_key(Some(row::of_key(key)));
            let get = get.build().map_err(|error| StoreError::Refused(error.to_string()))?;
            request = request.transact_items(TransactGetItem::builder().get(get).build());
        }
        let mut backoff = Backoff::start();
        loop {
            let error = match request.clone().send().await {
                Ok(found) => {
                    let responses = found.responses.into_iter().flatten();
                    return Ok(responses.filter_map(|response| response.item).collect());
                }
                Err(error) => error,
            };
            let reasons = match error.as_service_error() {
                Some(TransactGetItemsError::TransactionCanceledException(cancelled)) => {
                    Some(cancelled.cancellation_reasons().to_vec())
                }
                _ => None,
            };
            match Setback::new(error.into(), reasons, keys) {
                Setback::Stale(key) | Setback::Contended(key) => {
                    return Err(StoreError::Conflict(key));
                }
                Setback::Failed(Failure { kind: Kind::Throttled, cause }) => {
                    backoff.wait(cause).await?
                }
                Setback::Failed(failure) => return Err(failure.into()),
            }
        }
    }
}
