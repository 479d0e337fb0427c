//! Recognising a table as a store, and marking a new one.

use aws_sdk_dynamodb::error::ProvideErrorMetadata;
use aws_sdk_dynamodb::types::Select;

use super::failure::{Failure, Kind};
use super::{Table, row};
use crate::store::{FORMAT, Item, Key, StoreError, Version, copy};

/// When a table that bears no mark may be made a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It could be anybody's, so it must be empty.
    IfEmpty,
    /// It was made for this purpose. Not looking spares the caller the right to scan it.
    Outright,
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
    #[error("it has format {0}, and this gridhall knows only format {FORMAT}; upgrade gridhall")]
    OtherFormat(u32),
    #[error("{}", copy::UNFINISHED)]
    UnfinishedCopy,
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// The key of the item whose value is the table's format.
pub(super) fn marker() -> Key {
    Key::new("gridhall", "format")
}

impl Table {
    pub(super) async fn recognise(&self, claim: Claim) -> Result<(), OpenError> {
        let mut format = self.format().await?;
        if format.is_none() {
            if claim == Claim::Outright || self.is_empty().await? {
                self.mark().await?;
            }
            // Whatever was seen, another process may have just marked the table and begun to fill it.
            format = self.format().await?;
        }
        match format {
            Some(FORMAT) => match self.row(&copy::unfinished()).await.map_err(StoreError::from)? {
                Some(_) => Err(OpenError::UnfinishedCopy),
                None => Ok(()),
            },
            Some(other) => Err(OpenError::OtherFormat(other)),
            None => Err(OpenError::Foreign),
        }
    }

    async fn format(&self) -> Result<Option<u32>, OpenError> {
        let parse = |row| row::into_item(row).ok()?.value.parse().ok();
        match self.row(&marker()).await {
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

    /// Succeeds once there is a mark, whoever made it. Plain puts, unlike transactions, do not
    /// cancel each other, so of many processes that start together one is sure to win.
    async fn mark(&self) -> Result<(), StoreError> {
        let (version, value) = (Version::fresh(), FORMAT.to_string());
        let put = (self.client.put_item().table_name(&self.name))
            .set_item(Some(row::of_item(Item { key: marker(), version, value, expires: None })))
            .condition_expression("attribute_not_exists(pk)");
        match put.send().await {
            Err(error) if error.code() != Some("ConditionalCheckFailedException") => {
                Err(Failure::from(error).into())
            }
            _ => Ok(()),
        }
    }
}
