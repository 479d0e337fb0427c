//! `gridhall copy`.

use std::process::ExitCode;

use clap::Args;

use super::location::Location;
use super::{Failure, progress_bar};
use crate::store::copy;

#[derive(Args)]
pub(super) struct Options {
    /// A SQLite file, which a server may be using, or dynamodb://TABLE, which nothing may write to meanwhile
    source: Location,

    /// A SQLite file or dynamodb://TABLE. It must be empty; a missing file is made
    target: Location,
}

pub(super) async fn run(Options { source, target }: Options) -> Result<ExitCode, Failure> {
    let task = format!("copy {source} to {target}");
    // Look first, since opening a store for writing raises its format.
    if let Ok((existing, _)) = target.open_read_only().await {
        copy::ensure_empty(&*existing).await.map_err(Failure::to(&task))?;
    }
    let (from, length) = source.open_read_only().await?;
    let to = target.open().await?;
    let bar = progress_bar(length, "{human_pos} items");
    let copied = copy::copy(&*from, &*to, |items| bar.inc(items as u64)).await;
    bar.finish_and_clear();
    let items = copied.map_err(Failure::to(task))?;
    println!("copied {items} items from {source} to {target}");
    Ok(ExitCode::SUCCESS)
}
