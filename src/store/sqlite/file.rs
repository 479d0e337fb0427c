//! Recognising, making and locking the file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::store::{FORMAT, Key, copy};

/// "grid" in ASCII, kept in the file's header.
const APPLICATION_ID: i32 = 0x6772_6964;

/// Versions count up, so with them new entries of the index fall on one page and not on hundreds.
const SCHEMA: &str = "
    CREATE TABLE items (
        pk      TEXT    NOT NULL,
        sk      TEXT    NOT NULL,
        version INTEGER NOT NULL,
        expires INTEGER,
        value   TEXT    NOT NULL,
        PRIMARY KEY (pk, sk)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX items_by_expiry ON items (expires, version) WHERE expires IS NOT NULL;";

/// Why a file cannot serve as the store.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is not a gridhall store")]
    Foreign,
    #[error("it has format {0}, and this gridhall knows only format {FORMAT}; upgrade gridhall")]
    OtherFormat(u32),
    #[error("another gridhall process is serving it")]
    InUse,
    #[error("{}", copy::UNFINISHED)]
    UnfinishedCopy,
    #[error("it is read-only")]
    ReadOnly,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Pool(#[from] r2d2::Error),
}

/// Gives the writer's connection, and the lock that keeps other processes from serving the file.
pub(super) fn open_for_writing(path: &Path) -> Result<(Connection, File), OpenError> {
    // Look first, so that not even a lock file appears beside somebody else's data.
    if has_content(path)? {
        recognise(path)?;
    } else {
        create_private(path)?;
    }
    // The real path, so that two names for one file share a lock.
    let path = fs::canonicalize(path)?;
    let lock = lock(&path)?;
    let connection = Connection::open(&path)?;
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        return Err(OpenError::ReadOnly);
    }
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain fsync stops at the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    if !has_content(&path)? {
        connection.execute_batch(&format!(
            "BEGIN IMMEDIATE; {SCHEMA}
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        ))?;
    }
    connection.pragma_update(None, "journal_mode", "WAL")?;
    Ok((connection, lock))
}

fn has_content(path: &Path) -> Result<bool, OpenError> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(OpenError::Folder),
        Ok(found) if found.is_file() => Ok(found.len() > 0),
        Ok(_) => Err(OpenError::Foreign),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// The file holds password hashes and unopened mines, so only its owner may read it.
/// SQLite gives its side files the same mode.
fn create_private(path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

/// A read-only connection to the file, if it is a whole store of this format.
pub(super) fn recognise(path: &Path) -> Result<Connection, OpenError> {
    if !has_content(path)? {
        return Err(fs::metadata(path).map_or_else(OpenError::Io, |_| OpenError::Foreign));
    }
    // The real path, since SQLite gives names such as `:memory:` a meaning.
    let connection =
        Connection::open_with_flags(fs::canonicalize(path)?, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let header = connection.query_row(
        "SELECT * FROM pragma_application_id, pragma_user_version",
        [],
        |row| Ok((row.get::<_, i32>(0)?, row.get::<_, i32>(1)?.cast_unsigned())),
    );
    match header {
        Ok((APPLICATION_ID, FORMAT)) => {}
        Ok((APPLICATION_ID, format)) => return Err(OpenError::OtherFormat(format)),
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
            return Err(error.into());
        }
        Ok(_) | Err(_) => return Err(OpenError::Foreign),
    }
    let Key { pk, sk } = copy::unfinished();
    let is_unfinished =
        connection.prepare("SELECT 1 FROM items WHERE pk = ?1 AND sk = ?2")?.exists([pk, sk])?;
    if is_unfinished { Err(OpenError::UnfinishedCopy) } else { Ok(connection) }
}

/// Locks a side file: a second descriptor on the database itself would disturb SQLite's own locks.
fn lock(path: &Path) -> Result<File, OpenError> {
    let lock = File::options().append(true).create(true).open(side_file(path, "-lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// The name of a file that lies beside a store, such as its log.
pub fn side_file(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
