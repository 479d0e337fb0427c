//! Backups that a server makes by itself.
//!
//! Their names hold their times, so the schedule goes on across restarts, and no other file is touched.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{fs, io};

use clap::{Args, value_parser};
use indicatif::ProgressBar;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::location::Location;
use super::settings::{Optional, OrNone, Trimmed, interval};
use super::{Failure, backup};
use crate::store::sqlite::Backup;
use crate::store::sqlite::permissions::{Access, require};

/// With no colons, which some file systems refuse.
const TIME_IN_NAME: &str = "%Y-%m-%dT%H%M%SZ.db";
/// How soon a backup that has failed is tried again, and the clock is read again.
const LONGEST_PAUSE: Duration = Duration::from_secs(5 * 60);

#[derive(Args)]
#[group(id = "backups")]
pub(super) struct Options {
    /// Back the SQLite store up into this folder while serving
    #[arg(long, env = "GRIDHALL_BACKUP_DIR", value_name = "DIR", default_value = "none",
          value_parser = Trimmed(OrNone(PathBuf::from_str)))]
    backup_dir: Optional<PathBuf>,

    /// How often to do that, such as 30m, 6h or 1d [default: 1d]
    #[arg(long, env = "GRIDHALL_BACKUP_EVERY", value_name = "TIME", value_parser = Trimmed(interval))]
    backup_every: Option<Duration>,

    /// How many of those backups to keep [default: 7]
    #[arg(long, env = "GRIDHALL_BACKUP_KEEP", value_name = "COUNT",
          value_parser = Trimmed(value_parser!(u16).range(1..)))]
    backup_keep: Option<u16>,
}

pub(super) struct Backups {
    store: PathBuf,
    folder: PathBuf,
    /// How each name begins, so that several stores can share a folder.
    prefix: String,
    every: Duration,
    keep: usize,
}

impl Options {
    /// Makes the folder, and fails now if no backup could be made.
    pub(super) fn prepare(&self, store: &Location) -> Result<Option<Backups>, Failure> {
        let Some(folder) = self.backup_dir.0.clone() else {
            if self.backup_every.is_some() || self.backup_keep.is_some() {
                return Err(Failure("--backup-every and --backup-keep need --backup-dir".into()));
            }
            return Ok(None);
        };
        let Location::File(store) = store else {
            return Err(Failure(
                "--backup-dir is for SQLite; a table has point-in-time recovery".into(),
            ));
        };
        let made = fs::create_dir_all(&folder).and_then(|()| require(&folder, Access::Write));
        made.map_err(Failure::to(format!("use {} (--backup-dir)", folder.display())))?;
        Ok(Some(Backups {
            prefix: format!("{}-", store.file_stem().unwrap_or_default().to_string_lossy()),
            store: store.clone(),
            folder,
            every: self.backup_every.unwrap_or(crate::time::DAY),
            keep: self.backup_keep.unwrap_or(7).into(),
        }))
    }
}

impl Backups {
    /// Goes on until asked to stop. A failure is logged, and deletes no older backup.
    pub(super) async fn run(self, shutdown: CancellationToken) {
        loop {
            let pause = self.keep_up(&shutdown).await.unwrap_or_else(|error| {
                if !shutdown.is_cancelled() {
                    tracing::error!(folder = %self.folder.display(), %error, "a backup failed, and will be tried again");
                    metrics::counter!("gridhall_backups_total", "outcome" => "failed").increment(1);
                }
                self.every
            });
            if shutdown.run_until_cancelled(sleep(pause.min(LONGEST_PAUSE))).await.is_none() {
                return;
            }
        }
    }

    /// Makes a backup if one is due, and gives the time until the next is.
    async fn keep_up(&self, shutdown: &CancellationToken) -> io::Result<Duration> {
        fs::create_dir_all(&self.folder)?;
        self.remove_unfinished()?;
        let (now, mut earlier) = (Timestamp::now(), self.list()?);
        let age = earlier.last().map(|(made_at, _)| now.duration_since(*made_at).unsigned_abs());
        if let Some(wait) = age.and_then(|age| self.every.checked_sub(age)) {
            return Ok(wait);
        }
        let target = self.folder.join(format!("{}{}", self.prefix, now.strftime(TIME_IN_NAME)));
        let backup = Backup::of_served(&self.store).map_err(io::Error::other)?;
        let bytes = backup::write(backup, &target, &ProgressBar::hidden(), shutdown).await?;
        tracing::info!(file = %target.display(), bytes, "a backup was made");
        metrics::counter!("gridhall_backups_total", "outcome" => "made").increment(1);
        earlier.truncate((earlier.len() + 1).saturating_sub(self.keep));
        earlier.into_iter().try_for_each(|(_, file)| fs::remove_file(file))?;
        Ok(Duration::ZERO)
    }

    /// This store's backups, oldest first. One from the future is left alone, or it would stop them all.
    fn list(&self) -> io::Result<Vec<(Timestamp, PathBuf)>> {
        let mut found = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            found.extend(
                self.made_at(&entry.file_name().to_string_lossy()).map(|time| (time, entry.path())),
            );
        }
        found.sort();
        Ok(found)
    }

    fn made_at(&self, name: &str) -> Option<Timestamp> {
        let time = DateTime::strptime(TIME_IN_NAME, name.strip_prefix(&self.prefix)?).ok()?;
        TimeZone::UTC.to_timestamp(time).ok().filter(|time| *time <= Timestamp::now())
    }

    /// Clears up after a kill.
    fn remove_unfinished(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            let of = name
                .to_str()
                .and_then(|name| name.strip_prefix(backup::UNFINISHED)?.rsplit_once('~'));
            if of.is_some_and(|(backup, _)| self.made_at(backup).is_some()) {
                fs::remove_dir_all(path)?;
            }
        }
        Ok(())
    }
}
