//! Where a store is, as the user writes it.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::Failure;
use crate::store::Store;
use crate::store::sqlite::{Snapshot, SqliteStore};
use crate::time::SystemClock;

#[derive(Clone, Debug)]
pub(super) enum Location {
    File(PathBuf),
    Table(String),
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once("://") {
            Some(("dynamodb", table)) if !table.is_empty() => Ok(Self::Table(table.into())),
            None if text == ":memory:" => Err("a store is always on disk; name a temporary file"),
            None if !text.is_empty() => Ok(Self::File(text.into())),
            _ => Err("a store is a file's path, or dynamodb://TABLE"),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Table(table) => write!(f, "dynamodb://{table}"),
        }
    }
}

impl Location {
    pub(super) async fn open(&self) -> Result<Arc<dyn Store>, Failure> {
        let task = format!("open the store {self}");
        match self {
            Self::File(path) => Ok(Arc::new(
                SqliteStore::open(path, Arc::new(SystemClock)).map_err(Failure::to(task))?,
            )),
            Self::Table(name) => open_table(name, &task, false).await,
        }
    }

    /// Opens the store without changing it, and gives about how many items it has, if that is known.
    pub(super) async fn open_read_only(&self) -> Result<(Arc<dyn Store>, Option<u64>), Failure> {
        let task = format!("open the store {self}");
        match self {
            Self::File(path) => {
                let snapshot =
                    Snapshot::open(path, Arc::new(SystemClock)).map_err(Failure::to(task))?;
                let length = snapshot.length().await.ok();
                Ok((Arc::new(snapshot), length))
            }
            Self::Table(name) => Ok((open_table(name, &task, true).await?, None)),
        }
    }
}

#[cfg(feature = "dynamodb")]
async fn open_table(name: &str, task: &str, read_only: bool) -> Result<Arc<dyn Store>, Failure> {
    use crate::store::dynamodb::{Claim, DynamoStore, load_config};

    let config = load_config().await.map_err(Failure::to(task))?;
    let claim = if read_only { Claim::ReadOnly } else { Claim::IfEmpty };
    let store = DynamoStore::new(&config, name, claim, Arc::new(SystemClock));
    store.open().await.map_err(Failure::to(task))?;
    Ok(Arc::new(store))
}

#[cfg(not(feature = "dynamodb"))]
async fn open_table(_: &str, task: &str, _: bool) -> Result<Arc<dyn Store>, Failure> {
    Err(Failure::to(task)(
        "this build has no DynamoDB support; build gridhall with `--features dynamodb`",
    ))
}
