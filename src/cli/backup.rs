//! `gridhall backup`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use indicatif::{HumanBytes, ProgressBar};
use tokio_util::sync::CancellationToken;

use super::location::Location;
use super::settings::Trimmed;
use super::{Failure, progress_bar, shutdown};
use crate::store::sqlite::permissions::{Access, require};
use crate::store::sqlite::{Backup, side_file};

/// How the name of the folder begins in which a backup is written. The backup's own name follows,
/// and then a tilde.
pub(super) const UNFINISHED: &str = ".gridhall-unfinished-";

#[derive(Args)]
pub(super) struct Options {
    /// The SQLite file to back up. A server may be using it
    #[arg(long, env = "GRIDHALL_STORE", value_name = "FILE", default_value = "gridhall.db",
          value_parser = Trimmed(Location::from_str))]
    store: Location,

    /// The file to make. It must not exist
    target: PathBuf,
}

pub(super) async fn run(Options { store, target }: Options) -> Result<ExitCode, Failure> {
    let Location::File(source) = &store else {
        return Err(Failure(
            "backup is for SQLite files; `gridhall copy` saves a table to a file".into(),
        ));
    };
    let backup = Backup::of(source).map_err(Failure::to(format!("open the store {store}")))?;
    let bar = progress_bar(backup.bytes().ok(), "{bytes}");
    let shutdown = shutdown::on_signal().map_err(Failure::to("watch for signals"))?;
    let written = write(backup, &target, &bar, &shutdown).await;
    bar.finish_and_clear();
    let bytes = written.map_err(Failure::to(format!("back up to {}", target.display())))?;
    println!("backed up {store} to {} ({})", target.display(), HumanBytes(bytes));
    Ok(ExitCode::SUCCESS)
}

/// Writes under another name first, so that a file with the target's name is always whole.
pub(super) async fn write(
    backup: Backup,
    target: &Path,
    bar: &ProgressBar,
    shutdown: &CancellationToken,
) -> io::Result<u64> {
    // SQLite would apply a log left by an earlier file of this name to the new one.
    if let Some(taken) = [target.into(), side_file(target, "-wal")]
        .iter()
        .find(|path| path.symlink_metadata().is_ok())
    {
        return Err(io::Error::other(format!("{} already exists", taken.display())));
    }
    let target = std::path::absolute(target)?;
    let folder = target.parent().unwrap_or(&target);
    require(folder, Access::Write)?;
    // Syncing a folder takes opening it.
    require(folder, Access::Read)?;
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let name = format!("{UNFINISHED}{}~", target.file_name().unwrap_or_default().display());
    let scratch = tempfile::Builder::new().prefix(&name).tempdir_in(folder)?;
    let partial = tempfile::NamedTempFile::new_in(&scratch)?;

    let (path, (done, mut writing)) = (partial.path().to_owned(), tokio::sync::oneshot::channel());
    let file = partial.as_file().try_clone()?;
    // Not the runtime's thread, which an interrupted run would have to wait for.
    std::thread::spawn(move || {
        done.send(backup.write_into(&path).map_err(io::Error::other).and_then(|()| file.sync_all()))
    });
    let mut ticks = tokio::time::interval(Duration::from_millis(100));
    loop {
        tokio::select! {
            written = &mut writing => break written.map_err(io::Error::other)??,
            () = shutdown.cancelled() => return Err(io::Error::other("interrupted")),
            _ = ticks.tick() => bar.set_position(partial.as_file().metadata()?.len()),
        }
    }
    let whole = partial.persist_noclobber(&target)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(whole.metadata()?.len())
}
