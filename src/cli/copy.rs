//! `gridhall copy`.

use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;

use super::location::Location;
use super::{Failure, progress_bar};
use crate::store::sqlite::Snapshot;
use crate::store::{Store, copy};
use crate::time::SystemClock;

#[derive(Args)]
pub(super) struct Options {
    /// A SQLite file, which a server may be using, or dynamodb://TABLE, which nothing may write to meanwhile
    source: Location,

    /// A SQLite file or dynamodb://TABLE. It must be empty; a missing file is made
    target: Location,
}

pub(super) async fn run(Options { source, target }: Options) -> Result<ExitCode, Failure> {
    let task = format!("copy {source} to {target}");
    // Look first, since opening a file for writing changes its header.
    if let Location::File(path) = &target
        && let Ok(existing) = Snapshot::open(path, Arc::new(SystemClock))
    {
        copy::ensure_empty(&existing).await.map_err(Failure::to(&task))?;
    }
    let (from, length): (Arc<dyn Store>, _) = match &source {
        Location::File(path) => {
            let snapshot = Snapshot::open(path, Arc::new(SystemClock))
                .map_err(Failure::to(format!("open the store {source}")))?;
            let length = snapshot.length().await.ok();
            (Arc::new(snapshot), length)
        }
        Location::Table(_) => (source.open().await?, None),
    };
    let to = target.open().await?;
    let bar = progress_bar(length, "{human_pos} items");
    let copied = copy::copy(&*from, &*to, |items| bar.inc(items as u64)).await;
    bar.finish_and_clear();
    let items = copied.map_err(Failure::to(task))?;
    println!("copied {items} items from {source} to {target}");
    Ok(ExitCode::SUCCESS)
}
