//! The store in a DynamoDB table.

mod backoff;
mod commit;
mod config;
mod confirm;
mod failure;
mod format;
mod row;

use std::sync::Arc;

use async_trait::async_trait;
use aws_config::SdkConfig;
use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::types::AttributeValue;
use tokio::sync::OnceCell;

pub use self::config::{ConfigError, load_config};
use self::failure::Failure;
pub use self::format::{Claim, OpenError};
use self::row::Row;
use super::{Commit, Expect, Item, Key, Order, Page, Range, Store, StoreError, format_marker};
use crate::time::Clock;

/// A table whose keys are the strings `pk` and `sk`. Any number of processes may share it.
pub struct DynamoStore {
    table: Table,
    claim: Claim,
    recognised: OnceCell<()>,
}

/// A table that may or may not be a store.
struct Table {
    client: Client,
    name: String,
    clock: Arc<dyn Clock>,
}

impl DynamoStore {
    /// Makes no request, so a process can start while DynamoDB is away.
    pub fn new(config: &SdkConfig, table: &str, claim: Claim, clock: Arc<dyn Clock>) -> Self {
        let table = Table { client: config::client(config), name: table.into(), clock };
        Self { table, claim, recognised: OnceCell::new() }
    }

    /// Makes sure that the table is a store of this format, or raises it to that. Until that has
    /// succeeded once, every operation tries it first.
    pub async fn open(&self) -> Result<(), OpenError> {
        self.recognised.get_or_try_init(|| self.table.recognise(self.claim)).await.copied()
    }

    async fn table(&self) -> Result<&Table, StoreError> {
        match self.open().await {
            Ok(()) => Ok(&self.table),
            Err(OpenError::Store(error)) => Err(error),
            Err(error) => Err(StoreError::Unavailable(format!("{}: {error}", self.table.name))),
        }
    }
}

#[async_trait]
impl Store for DynamoStore {
    async fn get(&self, key: &Key) -> Result<Option<Item>, StoreError> {
        key.check()?;
        let table = self.table().await?;
        let found = table.row(key).await?.map(row::into_item).transpose()?;
        match found.filter(|(item, _)| table.is_live(item)) {
            Some((_, Some(attribute))) => Err(StoreError::Corrupt(format!(
                "in the item {key}, `{attribute}` is missing or of the wrong type"
            ))),
            found => Ok(found.map(|(item, _)| item)),
        }
    }

    async fn range(&self, range: &Range) -> Result<Page, StoreError> {
        range.check()?;
        let table = self.table().await?;
        let start = range.after.as_ref().map(|sk| row::of_key(&Key::new(&range.pk, sk)));
        let query = (table.client.query().table_name(&table.name).consistent_read(true))
            .expression_attribute_values(":pk", AttributeValue::S(range.pk.clone()))
            .scan_index_forward(range.order == Order::Ascending)
            .set_limit(range.limit.get().try_into().ok())
            .set_exclusive_start_key(start);
        // DynamoDB refuses an empty string in a key condition.
        let query = if range.prefix.is_empty() {
            query.key_condition_expression("pk = :pk")
        } else {
            query
                .key_condition_expression("pk = :pk AND begins_with(sk, :prefix)")
                .expression_attribute_values(":prefix", AttributeValue::S(range.prefix.clone()))
        };
        let found = query.send().await.map_err(Failure::from)?;
        table.page(found.items, found.last_evaluated_key)
    }

    async fn scan(&self, after: Option<&Key>) -> Result<Page, StoreError> {
        let table = self.table().await?;
        let scan = (table.client.scan().table_name(&table.name).consistent_read(true))
            .set_exclusive_start_key(after.map(row::of_key));
        let found = scan.send().await.map_err(Failure::from)?;
        let mut page = table.page(found.items, found.last_evaluated_key)?;
        let marker = format_marker();
        page.items.retain(|item| item.key != marker);
        Ok(page)
    }

    async fn confirm(&self, reads: &[(Key, Expect)]) -> Result<(), StoreError> {
        self.table().await?.confirm(reads).await
    }

    async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        if self.claim == Claim::ReadOnly {
            return Err(StoreError::Refused("the table was opened for reading".into()));
        }
        self.table().await?.commit(commit).await
    }

    fn is_shared(&self) -> bool {
        true
    }
}

impl Table {
    async fn row(&self, key: &Key) -> Result<Option<Row>, Failure> {
        let get = self.client.get_item().table_name(&self.name).consistent_read(true);
        Ok(get.set_key(Some(row::of_key(key))).send().await?.item)
    }

    /// DynamoDB may take days to remove an item that has expired.
    fn is_live(&self, item: &Item) -> bool {
        item.expires.is_none_or(|expires| expires > self.clock.now().unix_seconds())
    }

    fn page(&self, rows: Option<Vec<Row>>, last: Option<Row>) -> Result<Page, StoreError> {
        let items = rows.into_iter().flatten().map(|row| Ok(row::into_item(row)?.0));
        let mut items: Vec<_> = items.collect::<Result<_, StoreError>>()?;
        items.retain(|item| self.is_live(item));
        Ok(Page { items, next: last.map(row::into_key).transpose()? })
    }
}
