//! Recognising a table as a store, marking a new one, and raising an older one's format.

use aws_sdk_dynamodb::error::ProvideErrorMetadata;
use aws_sdk_dynamodb::types::{AttributeValue, Select};

use super::failure::{Failure, Kind};
use super::{Table, row};
use crate::store::{FORMAT, Item, OLDEST_FORMAT, StoreError, Version, copy, format_marker};

/// When a table that bears no mark may be made a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It could be anybody's, so it must be empty.
    IfEmpty,
    /// It was made for this purpose. Not looking spares the caller the right to scan it.
    Outright,
    /// Never, and nothing else is written either, so an older format keeps its number.
    ReadOnly,
}

/// Why a table cannot serve as the store.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("there is no such table in the region {0}")]
    NoTable(String),
    #[error(
        "its key schema is wrong: it needs the partition key pk and the sort key sk, both strings"
    )]
    WrongKeys,
    #[error("it holds other data, and is not a gridhall store")]
    Foreign,
    #[error(
        "it has format {0}, and this gridhall knows only formats {OLDEST_FORMAT} to {FORMAT}; upgrade gridhall"
    )]
    OtherFormat(u32),
    #[error("{}", copy::UNFINISHED)]
    UnfinishedCopy,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Table {
    pub(super) async fn recognise(&self, claim: Claim) -> Result<(), OpenError> {
        let mut format = self.format().await?;
        if format.is_none() {
            if claim == Claim::Outright || self.is_empty().await? {
                if claim == Claim::ReadOnly {
                    return Ok(());
                }
                self.mark(None).await?;
            }
            // Whatever was seen, another process may have just marked the table and begun to fill it.
            format = self.format().await?;
        }
        let format = known(format)?;
        if self.row(&copy::unfinished()).await.map_err(StoreError::from)?.is_some() {
            return Err(OpenError::UnfinishedCopy);
        }
        if format < FORMAT && claim != Claim::ReadOnly {
            self.mark(Some(format)).await?;
            // A newer build may have come first.
            known(self.format().await?)?;
        }
        Ok(())
    }

    async fn format(&self) -> Result<Option<u32>, OpenError> {
        let parse = |row| row::into_item(row).ok()?.0.value.parse().ok();
        match self.row(&format_marker()).await {
            Ok(row) => row.map(|row| parse(row).ok_or(OpenError::Foreign)).transpose(),
            Err(Failure { kind: Kind::NoTable, .. }) => {
                let region = self.client.config().region();
                Err(OpenError::NoTable(region.map(ToString::to_string).unwrap_or_default()))
            }
            // The other way for this request to be invalid is a name that no table can have.
            Err(Failure { kind: Kind::Invalid, cause }) if cause.contains("schema") => {
                Err(OpenError::WrongKeys)
            }
            Err(failure) => Err(StoreError::from(failure).into()),
        }
    }

    async fn is_empty(&self) -> Result<bool, StoreError> {
        let scan = self.client.scan().table_name(&self.name).consistent_read(true);
        let found = scan.select(Select::Count).limit(1).send().await.map_err(Failure::from)?;
        Ok(found.count == 0 && found.last_evaluated_key.is_none())
    }

    /// Succeeds once the mark is no longer `old`, whoever changed it. Plain puts, unlike transactions,
    /// do not cancel each other, so of many processes that start together one is sure to win.
    async fn mark(&self, old: Option<u32>) -> Result<(), StoreError> {
        let (key, version, value) = (format_marker(), Version::fresh(), FORMAT.to_string());
        let put = (self.client.put_item().table_name(&self.name))
            .set_item(Some(row::of_item(Item { key, version, value, expires: None })));
        let put = match old {
            None => put.condition_expression("attribute_not_exists(pk)"),
            // `value` is a reserved word.
            Some(old) => put
                .condition_expression("#value = :old")
                .expression_attribute_names("#value", "value")
                .expression_attribute_values(":old", AttributeValue::S(old.to_string())),
        };
        match put.send().await {
            Err(error) if error.code() != Some("ConditionalCheckFailedException") => {
                Err(Failure::from(error).into())
            }
            _ => Ok(()),
        }
    }
}

fn known(format: Option<u32>) -> Result<u32, OpenError> {
    match format {
        Some(format @ OLDEST_FORMAT..=FORMAT) => Ok(format),
        Some(other) => Err(OpenError::OtherFormat(other)),
        None => Err(OpenError::Foreign),
    }
}
